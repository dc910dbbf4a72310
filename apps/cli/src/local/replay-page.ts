import { hash } from "node:crypto";
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cachedFile } from "@hilltop/sandbox/bundle";
import { build, type Plugin } from "esbuild";
import react from "react/package.json" with { type: "json" };
import { userPath } from "./files.ts";

const WEB = fileURLToPath(new URL("../../../web/src/", import.meta.url));
/** The modules of other workspaces that the viewer runs. An installed Hilltop has no links for esbuild to find them by. */
const SHARED = Object.fromEntries(
  ["games/marks", "contract/colours", "contract/plain-values", "contract/results", "contract/tables"].map(
    (name) => [`@hilltop/${name}`, fileURLToPath(import.meta.resolve(`@hilltop/${name}`))],
  ),
);

/** A drawing may come from a server, so it gets to import nothing from this machine. */
const drawingPlugin = (contents: string): Plugin => ({
  name: "drawing",
  setup(build) {
    build.onResolve({ filter: /^/, namespace: "drawing" }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /^drawing$/ }, ({ path }) => ({ path, namespace: "drawing" }));
    build.onLoad({ filter: /^/, namespace: "drawing" }, () => ({ contents }));
  },
});

interface Viewer {
  script: string;
  style: string;
}

/** Bundling takes longer than a quick game, so the result is kept under a name that follows from all that goes into it. */
async function viewerFor(drawing = "export const draw = undefined;"): Promise<Viewer> {
  const sources = globSync("**/*.*", { cwd: WEB })
    .sort()
    .map((path) => join(WEB, path));
  const texts = [...sources, ...Object.values(SHARED), import.meta.filename].map((path) =>
    readFileSync(path, "utf8"),
  );
  const name = `${hash("sha256", JSON.stringify([drawing, react.version, texts])).slice(0, 32)}.viewer`;
  const file = await cachedFile(name, async () => Buffer.from(JSON.stringify(await bundleViewer(drawing))));
  return JSON.parse(readFileSync(file, "utf8"));
}

async function bundleViewer(drawing: string): Promise<Viewer> {
  const contents = `
    import { showGames } from "./standalone.tsx";
    import { draw } from "drawing";
    const games = JSON.parse(document.getElementById("games").textContent);
    showGames(document.getElementById("root"), { games, draw });`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: WEB },
    plugins: [drawingPlugin(drawing)],
    alias: SHARED,
    outfile: "viewer.js",
    write: false,
    bundle: true,
    minify: true,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "silent",
  });
  const textOf = (extension: string) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return { script: textOf(".js"), style: textOf(".css") };
}

/** Writes the page, unless `file` is false, and returns its path. `drawing` is the text of a module that exports `draw`. */
export async function saveReplay(
  file: string | false,
  drawing: string | undefined,
  games: readonly object[],
) {
  if (file === false) return null;
  const path = userPath(file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, await replayPage(drawing, games));
  return path;
}

/** One page that needs no server. Bots' text is only in its JSON, where no `<` is left to end the element. */
async function replayPage(drawing: string | undefined, games: readonly object[]): Promise<string> {
  const { script, style } = await viewerFor(drawing);
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${hash("sha256", script, "base64")}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hilltop replay</title>
<style>${style}</style>
</head>
<body>
<div id="root"></div>
<script type="application/json" id="games">${JSON.stringify(games).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
