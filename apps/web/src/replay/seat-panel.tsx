import type { PlayedGame, Turn } from "@hilltop/contract";
import { useEffect, useRef } from "react";
import { formatNumber } from "../format.ts";
import { Code } from "../ui/card.tsx";
import { dotOf } from "./colours.ts";
import { FAULT_NAMES } from "./fault-names.ts";
import type { Playback } from "./playback.ts";

export type ViewedSeat = Pick<
  PlayedGame["seats"][number],
  "name" | "role" | "team" | "score" | "fault" | "log" | "turns"
>;

export function SeatPanel({
  seat,
  index,
  playback,
}: {
  seat: ViewedSeat;
  index: number;
  playback: Playback;
}) {
  const { name, role, team = null, score, fault, log, turns } = seat;
  // A turn shows with the move that it led to. One that led to none shows where the game stopped.
  const isFailing = (turn: Turn): boolean => turn.move === fault?.move || playback.move === playback.length;
  const current =
    turns?.findLastIndex(
      (turn) => turn.move < playback.move || (turn.move === playback.move && isFailing(turn)),
    ) ?? -1;
  return (
    <div className="card">
      <header>
        <h2 className="dot" style={dotOf(index)}>
          {name}{" "}
          <span className="muted small">
            seat {index + 1} · {role}
            {team !== null && ` · team ${team}`}
          </span>
        </h2>
        <strong className="number">{formatNumber(score)}</strong>
      </header>
      {fault && (
        <div className="notice bad stack">
          <p>
            <strong>{FAULT_NAMES[fault.kind]}.</strong> {fault.message}
          </p>
          {fault.stack && <Code label={`Stack of seat ${index + 1}`}>{fault.stack}</Code>}
          {playback.move !== fault.move && (
            <button type="button" onClick={() => playback.seek(fault.move)}>
              Go to the fault
            </button>
          )}
        </div>
      )}
      {turns && turns.length > 1 && <CpuTimes turns={turns} current={current} />}
      {turns && log && (
        <Log
          label={`Log of seat ${index + 1}`}
          log={log}
          from={turns[current - 1]?.logEnd ?? 0}
          to={turns[current]?.logEnd ?? 0}
        />
      )}
      {log === "" && <p className="muted small">It logged nothing.</p>}
    </div>
  );
}

function CpuTimes({ turns, current }: { turns: Turn[]; current: number }) {
  const most = turns.reduce((longest, { cpuMs }) => Math.max(longest, cpuMs), 0.01);
  const bar = ({ cpuMs }: Turn, index: number): string =>
    `M${index + 0.1} 1v${-Math.max(0.04, cpuMs / most)}h.8V1z`;
  const now = turns[current];
  return (
    <div>
      <p className="muted small">
        CPU time:{" "}
        {now && (
          <>
            <strong>{formatNumber(now.cpuMs)} ms</strong> for this move,{" "}
          </>
        )}
        {formatNumber(most)} ms at most
      </p>
      <svg className="cpu" viewBox={`0 0 ${turns.length} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={turns.map(bar).join("")} />
        {now && <path className="current" d={bar(now, current)} />}
      </svg>
    </div>
  );
}

/** The log so far, with this turn's part marked. */
function Log({ label, log, from, to }: { label: string; log: string; from: number; to: number }) {
  const mark = useRef<HTMLElement>(null);
  useEffect(() => {
    if (to > 0) mark.current?.closest(".scroll")?.scrollTo(0, Number.MAX_SAFE_INTEGER);
  }, [to]);
  return (
    <div className="log">
      <Code label={label}>
        {log.slice(0, from)}
        <mark ref={mark}>{log.slice(from, to)}</mark>
      </Code>
    </div>
  );
}
