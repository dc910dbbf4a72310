import { hash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { type Game, gamePlugin } from "@hilltop/games";
import { build } from "esbuild";

const WEB = fileURLToPath(new URL("../../../web/src/", import.meta.url));

async function bundleViewer({ drawing }: Game): Promise<{ script: string; style: string }> {
  const contents = `
    import { showGames } from "./standalone.tsx";
    ${drawing ? `import { draw } from ${JSON.stringify(fileURLToPath(drawing))};` : "const draw = undefined;"}
    const games = JSON.parse(document.getElementById("games").textContent);
    showGames(document.getElementById("root"), { games, draw });`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: WEB },
    plugins: [gamePlugin("browser")],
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

/** One page that needs no server. Bots' text is only in its JSON, where no `<` is left to end the element. */
export async function replayPage(game: Game, games: readonly object[]): Promise<string> {
  const { script, style } = await bundleViewer(game);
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
