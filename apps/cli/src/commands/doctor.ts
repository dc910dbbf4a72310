import { loadGames } from "@hilltop/games";
import { jailStatus, provenLanguages } from "@hilltop/sandbox";
import { readConfig } from "../config.ts";

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const [jail, languages, catalogue] = await Promise.all([
    jailStatus(),
    provenLanguages({ afresh: true }),
    loadGames(readConfig("HILLTOP_GAMES_DIR").HILLTOP_GAMES_DIR),
  ]);
  const [games, gameProblems] = [[...catalogue.games.keys()], catalogue.problems];
  const findings = { node: process.version, jail, languages, games, gameProblems };
  if (json) return console.log(JSON.stringify(findings, null, 2));
  console.log(`Node ${process.version} on ${process.platform}-${process.arch}\n`);
  for (const { id, available, hint, isBroken } of [{ id: "jail", isBroken: false, ...jail }, ...languages]) {
    console.log(
      `${id.padEnd(12)}${available ? "available" : `${isBroken ? "broken " : "missing"}    ${hint}`}`,
    );
  }
  console.log([`\nGames: ${games.join(", ")}`, ...gameProblems].join("\n"));
}
