import type { Tournament } from "@hilltop/contract";
import Markdown, { type Components } from "react-markdown";
import { Link } from "react-router";
import remarkGfm from "remark-gfm";
import { useGet } from "../api.ts";
import { useLanguages } from "../languages.ts";
import { SITE_URL } from "../root.ts";
import { Card, Code, Scroll } from "../ui/card.tsx";
import { Loaded } from "../ui/states.tsx";
import { useArena } from "./layout.tsx";

/** The rules' top heading is left out, since the page has its own. */
const COMPONENTS: Components = {
  h1: "h2",
  h2: "h3",
  h3: "h4",
  pre: ({ children, node }) => (
    <Code label={`Example at line ${node?.position?.start.line}`}>{children}</Code>
  ),
  table: ({ children, node }) => (
    <Scroll label={`Table at line ${node?.position?.start.line}`}>
      <table>{children}</table>
    </Scroll>
  ),
};

export function RulesTab() {
  const { arena, game, path } = useArena();
  const live = useGet<Tournament>(`/tournaments/${arena.liveTournamentId}`);
  const languages = useLanguages()?.filter(
    ({ id, available }) => available && (arena.settings.languages ?? game.languages).includes(id),
  );
  const [role] = arena.roles;
  return (
    <div className="with-aside">
      <article className="card prose">
        <Markdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
          {game.rules}
        </Markdown>
      </article>
      <div className="stack wrapped">
        <Card title="How to enter">
          <p>
            <Link to={`${path}/enter`}>Write a bot in the editor</Link>, try it, and submit it. Or work on
            your own machine:
          </p>
          <Code label="Commands">
            {`hilltop new ${game.id} --role ${role} --language js\nhilltop login ${SITE_URL}\nhilltop submit ${arena.slug} FOLDER --role ${role}`}
          </Code>
          <p>Or send a file, or a zip:</p>
          <Code label="With curl">
            {`curl ${SITE_URL}/v1${path}/bots \\\n  -H "Authorization: Bearer $TOKEN" \\\n  -F name=Mine -F role=${role} -F file=@bot.py`}
          </Code>
        </Card>
        <Card title="In this arena">
          <Loaded query={live}>
            {({ settings }) => (
              <dl className="facts">
                <dt>Games a match</dt>
                <dd>{settings.gamesPerMatch}</dd>
                <dt>CPU time a move</dt>
                <dd>{settings.moveCpuMs} ms</dd>
                {settings.gameCpuMs !== null && (
                  <>
                    <dt>CPU time a game</dt>
                    <dd>{settings.gameCpuMs} ms</dd>
                  </>
                )}
                <dt>Memory</dt>
                <dd>{settings.memoryMb} MB</dd>
                <dt>A fault</dt>
                <dd>
                  {settings.onFault === "forfeit" || game.fatalFaults.length === 0
                    ? "costs that game"
                    : "disqualifies"}
                </dd>
                <dt>Your bots</dt>
                <dd>{arena.settings.maxBotsPerUser} a role</dd>
                <dt>Sources</dt>
                <dd>{arena.settings.publicSources ? "public" : "private"}</dd>
                <dt>Languages</dt>
                <dd>{languages?.map(({ title }) => title).join(", ")}</dd>
              </dl>
            )}
          </Loaded>
        </Card>
      </div>
    </div>
  );
}
