import { readFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { decodeSource } from "@hilltop/upload/text";
import * as esbuild from "esbuild";
import type { Draw } from "../drawing.ts";

export const SDK = new URL("sdk.ts", import.meta.url);
export const PROGRAM_SDK = new URL("program.ts", import.meta.url);

/** Lets a module anywhere on the disk import "hilltop/game", in any encoding that an editor saves. */
export function gamePlugin(target: "node" | "browser"): esbuild.Plugin {
  return {
    name: "game",
    setup(build) {
      // In Node it must be the very module that we use, since errors are told apart by their class.
      build.onResolve({ filter: /^(hilltop\/game|zod)$/ }, ({ path }) => {
        if (target === "node")
          return { path: path === "zod" ? import.meta.resolve(path) : SDK.href, external: true };
        return { path: fileURLToPath(path === "zod" ? import.meta.resolve(path) : SDK) };
      });
      // Each importer gets a module of its own, which knows that importer's folder. A browser needs no referee.
      build.onResolve({ filter: /^hilltop\/game\/program$/ }, ({ resolveDir }) => ({
        path: resolveDir,
        namespace: "program",
      }));
      build.onResolve({ filter: /^/, namespace: "program" }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /^/, namespace: "program" }, ({ path }) => ({
        contents:
          target === "node"
            ? `import { programReferee as start } from ${JSON.stringify(PROGRAM_SDK)};
               export const programReferee = (argv, folder = ${JSON.stringify(path)}) => start(argv, folder);`
            : "export const programReferee = () => null;",
      }));
      build.onLoad({ filter: /\.m?[jt]s$/ }, async ({ path }) => {
        const url = JSON.stringify(target === "node" ? pathToFileURL(path) : "file:///");
        const contents = decodeSource(await readFile(path)).replaceAll("import.meta.url", url);
        return { contents, loader: extname(path).endsWith("ts") ? "ts" : "js" };
      });
    },
  };
}

async function bundle(module: URL, target: "node" | "browser"): Promise<string> {
  const path = fileURLToPath(module);
  const { outputFiles } = await esbuild.build({
    entryPoints: [path],
    absWorkingDir: dirname(path),
    plugins: [gamePlugin(target)],
    platform: target,
    bundle: true,
    format: "esm",
    target: "es2024",
    write: false,
    logLevel: "silent",
    ...(target === "node"
      ? { sourcemap: "inline", sourceRoot: new URL("./", module).href }
      : { minify: true }),
  });
  return outputFiles.map(({ text }) => text).join("");
}

export const bundleForBrowser = (module: URL): Promise<string> => bundle(module, "browser");

/** A URL from which any thread can import the module as it is now, whatever happens to its files later. */
export async function freezeModule(module: URL): Promise<URL> {
  return new URL(
    `data:text/javascript;base64,${Buffer.from(await bundle(module, "node")).toString("base64")}`,
  );
}

export async function importDrawing(module: URL): Promise<Draw> {
  return (await import(/* @vite-ignore */ (await freezeModule(module)).href)).draw;
}
