import type { GameInfo, Tournament } from "@hilltop/contract";
import { Fragment } from "react";
import { Link } from "react-router";
import { useGet } from "../api.ts";
import { count, formatNumber } from "../format.ts";
import { optionFields } from "../host/setting-fields.ts";
import { takes, useLanguages } from "../languages.ts";
import { nameOf } from "../plain-words.ts";
import { SITE_URL } from "../root.ts";
import { Card, Code } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Loaded } from "../ui/states.tsx";
import { useGame } from "./game.tsx";
import { HowItWorks } from "./how-it-works.tsx";
import { useArena } from "./layout.tsx";

type Play = Tournament["settings"];

const LONGEST_VALUE = 60;

export function RulesTab() {
  const [{ arena, path, enterPath }, game] = [useArena(), useGame()];
  const [role] = arena.roles;
  return (
    <div className="with-aside">
      <div className="card">
        <Rules />
      </div>
      <div className="stack wrapped">
        <Loaded query={useLiveTournament()}>
          {({ settings }) => (
            <>
              <HowItWorks {...settings} />
              <Card title="In this arena">
                <Terms {...settings} />
              </Card>
            </>
          )}
        </Loaded>
        <Card title="How to enter">
          <p>
            <Link to={enterPath}>Write a bot in the editor</Link>, try it, and submit it.{" "}
            <Link to="/manual/first-bot">My first bot</Link> shows how. Or work on your own machine:
          </p>
          <Code label="Commands">
            {`hilltop new ${game.id} --role ${role} --language js\nhilltop login ${SITE_URL}\nhilltop submit ${arena.slug} FOLDER --role ${role}`}
          </Code>
          <p>
            Or send a file or a zip, with a token from <Link to="/account">your account</Link>:
          </p>
          <Code label="With curl">
            {`curl ${SITE_URL}/v1${path}/bots \\\n  --oauth2-bearer "$TOKEN" \\\n  -F name=Mine -F role=${role} -F file=@bot.py`}
          </Code>
        </Card>
        <Checking />
      </div>
    </div>
  );
}

function Checking() {
  const [{ arena }, clock] = [useArena(), useLiveTournament().data?.settings.clock];
  const later = arena.settings.publicSources
    ? "Anyone can once they are final."
    : "Others can't, since sources are private.";
  return (
    <Card title="Checking the results">
      <p>
        {arena.verifiableBy === "anyone"
          ? "Anyone can check these results."
          : `Staff can check these results now. ${later}`}{" "}
        This plays the matches again on your machine, and works out the boards:
      </p>
      <Code label="Command">{`hilltop verify ${arena.slug} --url ${SITE_URL}`}</Code>
      <p>
        {clock === "counted"
          ? "Work is counted here, so every machine plays the same games."
          : "This arena measures CPU time, so a bot that reads its clock may play otherwise."}
      </p>
    </Card>
  );
}

const useLiveTournament = () => useGet<Tournament>(`/tournaments/${useArena().arena.liveTournamentId}`);

/** The game's text describes its usual options, so those that the arena has changed come first. */
export function Rules() {
  const game = useGame();
  const usual = (game.defaults.options ?? {}) as Play["options"];
  const changed = Object.entries(useLiveTournament().data?.settings.options ?? {}).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name]),
  );
  return (
    <>
      {changed.length > 0 && (
        <p className="notice busy">
          This arena differs from the text below.
          {changed.map(
            ([name, value]) =>
              ` ${optionName(game, name)}: ${describe(value)}${name in usual ? `, not ${describe(usual[name])}` : ""}.`,
          )}
        </p>
      )}
      <Markdown>{game.rules}</Markdown>
    </>
  );
}

const optionName = (game: GameInfo, name: string): string =>
  optionFields(game).find(({ path }) => path === `options.${name}`)?.label ?? nameOf(name);

function describe(value: unknown): string {
  if (typeof value === "number") return formatNumber(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value) && value.length === 2 && value.every((each) => typeof each === "number"))
    return value.join(", ");
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (Array.isArray(value) && value.length === 0) return "none";
  if (text.length <= LONGEST_VALUE) return text;
  return Array.isArray(value) ? count(value.length, "item") : `${text.slice(0, LONGEST_VALUE)}…`;
}

function Terms({ gamesPerMatch, moveCpuMs, gameCpuMs, clock, memoryMb, onFault, options }: Play) {
  const [{ arena }, game] = [useArena(), useGame()];
  const { maxBotsPerUser, publicSources, finalRun } = arena.settings;
  const languages = useLanguages()?.filter(
    (language) => language.available && game.languages.includes(language.id) && takes(arena, language),
  );
  const time = clock === "counted" ? "Counted time" : "CPU time";
  const terms = [
    ...Object.entries(options).map(([name, value]) => [optionName(game, name), describe(value)]),
    ["Games a match", gamesPerMatch],
    [
      "Final run",
      finalRun && `${count(finalRun.gamesPerMatch ?? gamesPerMatch, "game")} a match, on a fresh seed`,
    ],
    [`${time} a move`, `${moveCpuMs} ms`],
    [`${time} a game`, gameCpuMs && `${gameCpuMs} ms`],
    ["Memory", `${memoryMb} MB`],
    [
      "A fault",
      onFault === "forfeit" || game.fatalFaults.length === 0
        ? "costs that game"
        : arena.traits.hasBracket
          ? "loses the series"
          : "disqualifies",
    ],
    ["Your bots", `${maxBotsPerUser} a role`],
    ["Sources", publicSources ? "public" : "private"],
    ["Languages", languages?.map(({ title }) => title).join(", ")],
  ];
  return (
    <dl className="facts">
      {[...terms.entries()].map(
        ([index, [name, value]]) =>
          value && (
            <Fragment key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
