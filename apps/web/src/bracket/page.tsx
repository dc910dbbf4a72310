import type { Bracket, BracketRound, Pairing } from "@hilltop/contract";
import { describePairing } from "@hilltop/contract/pairings";
import { useRef } from "react";
import { Link } from "react-router";
import { request, useGet } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { count } from "../format.ts";
import { IconButton } from "../replay/controls.tsx";
import { storedText } from "../stored.ts";
import { Badge } from "../ui/badge.tsx";
import { Scroll } from "../ui/card.tsx";
import { Embed } from "../ui/embed.tsx";
import { ActionButton } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

export const useBracket = () => useGet<Bracket>(`${useArena().path}/bracket`);

export function BracketTab() {
  const { arena } = useArena();
  return (
    <Loaded query={useBracket()}>
      {(bracket) =>
        bracket.rounds.length > 0 || bracket.next || bracket.champion ? (
          <Rounds {...bracket} />
        ) : (
          <Empty>{arena.waitingFor ?? "No round can be shown yet."}</Empty>
        )
      }
    </Loaded>
  );
}

function Rounds({ format, rounds, next, revealed, champion }: Bracket) {
  const { arena, path } = useArena();
  const root = useRef<HTMLDivElement>(null);
  // Someone who wants to watch first uncovers the rounds at their own pace.
  const covered = storedText(`hilltop.uncovered.${arena.slug}`);
  const known = Number(covered.use() ?? Infinity);
  const shown = [...rounds, ...(next ? [next] : [])].slice(0, known + 1);
  const isPlayed = (round?: BracketRound) => round?.pairings.every(({ decidedBy }) => decidedBy);
  const toReveal =
    arena.holdsRounds &&
    !arena.rerunId &&
    arena.you.access === "host" &&
    isPlayed(rounds[revealed]) &&
    rounds[revealed];
  return (
    <div className="bracket stack" ref={root}>
      {arena.rerunId && (
        <p className="notice busy">
          A new draw is to replace this bracket{!arena.closed && ", once the arena has closed again"}.
        </p>
      )}
      <div className="row">
        <label className="tick grow">
          <input
            type="checkbox"
            checked={known < Infinity}
            onChange={({ target }) => covered.set(target.checked ? "0" : null)}
          />{" "}
          Hide results until I ask
        </label>
        {toReveal && (
          <ActionButton key={revealed} act={() => request("POST", `${path}/reveal`, { round: revealed + 1 })}>
            {`Reveal: ${toReveal.name}`}
          </ActionButton>
        )}
        <Embed arena={arena} path={`${path}/bracket`} />
        {document.fullscreenEnabled && (
          <IconButton
            name="Full screen"
            onClick={() =>
              document.fullscreenElement ? document.exitFullscreen() : root.current?.requestFullscreen()
            }
          />
        )}
      </div>
      <div role="status">
        {champion && known >= rounds.length && (
          <p className="champion">
            <small>Champion</small>
            <Link to={`/bots/${champion.botId}`}>{champion.name}</Link>
            <small>by {champion.author}</small>
          </p>
        )}
      </div>
      <Scroll label="Rounds" className={`rounds ${format}`}>
        {[...shown.entries()].map(([index, round]) => (
          <section key={index} aria-label={round.name}>
            <h2>
              {round.name} {arena.holdsRounds && index >= revealed && <Badge>not revealed</Badge>}
            </h2>
            {index === known && isPlayed(round) && (
              <button type="button" onClick={() => covered.set(`${known + 1}`)}>
                Show these results
              </button>
            )}
            <ol className="plain">
              {[...round.pairings.entries()].map(([place, pairing]) => (
                <Series
                  key={place}
                  pairing={pairing}
                  showsResult={index < known && !!pairing.decidedBy}
                  watchPath={`${path}/bracket/${index + 1}/${place + 1}`}
                  pointsOf={
                    format === "swiss" ? (botId) => pointsIn(rounds.slice(0, index), botId) : undefined
                  }
                />
              ))}
            </ol>
          </section>
        ))}
      </Scroll>
    </div>
  );
}

const pointsIn = (rounds: readonly BracketRound[], botId: string): number =>
  rounds
    .flatMap(({ pairings }) => pairings.filter(({ bots }) => bots.some((bot) => bot.botId === botId)))
    .reduce((points, { winner }) => points + (winner === null ? 0.5 : Number(winner === botId)), 0);

interface SeriesProps {
  pairing: Pairing;
  showsResult: boolean;
  watchPath: string;
  /** In Swiss, a bot's points before this round. */
  pointsOf: ((botId: string) => number) | undefined;
}

function Series({ pairing, showsResult, watchPath, pointsOf }: SeriesProps) {
  const { bots, winner, decidedBy, matches } = pairing;
  return (
    <li className={bots.length === 1 ? "series bye" : "series"}>
      {bots.map(({ botId, name, author, seed, wins, left }) => (
        <div key={botId} className={showsResult && winner ? (botId === winner ? "won" : "lost") : undefined}>
          <abbr title={`Seed ${seed}`}>{seed}</abbr>
          <span className="grow">
            <Link to={`/bots/${botId}`}>{name}</Link>
            <small>
              {author}
              {left && <strong> · {left}, and takes no place</strong>}
              {pointsOf && ` · had ${count(pointsOf(botId), "point")}`}
            </small>
          </span>
          {bots.length === 1 ? <small>bye</small> : showsResult && <strong>{wins}</strong>}
        </div>
      ))}
      {showsResult && decidedBy !== "bye" && (
        <small className={decidedBy === "games" ? "unseen" : ""}>{describePairing(pairing)}</small>
      )}
      {decidedBy && matches.length > 0 && (
        <Link to={watchPath} aria-label={`Watch ${bots.map(({ name }) => name).join(" v ")}`}>
          Watch
        </Link>
      )}
    </li>
  );
}
