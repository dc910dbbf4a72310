import type { Turn } from "@hilltop/contract";
import type { Colour } from "@hilltop/games/drawing";
import { withoutMarks } from "@hilltop/games/marks";
import { useEffect, useMemo, useRef } from "react";
import { formatNumber } from "../format.ts";
import { Code } from "../ui/card.tsx";
import { dotOf } from "./colours.ts";
import { FAULT_NAMES } from "./fault-names.ts";
import type { ViewedSeat } from "./film.ts";
import { turnAt } from "./overlays.ts";
import type { Playback } from "./playback.ts";

interface Props {
  seat: ViewedSeat;
  index: number;
  colour: Colour | undefined;
  playback: Playback;
  /** How the seat stands at this move, in words, if the drawing knows. */
  standing: string | undefined;
}

export function SeatPanel({ seat, index, colour, playback, standing }: Props) {
  const { name, role, team = null, score, fault, log, turns } = seat;
  const { index: current, from, to } = turnAt(seat, playback);
  const hasText = useMemo(() => !!log && withoutMarks(log) !== "", [log]);
  return (
    <div className="card">
      <header>
        <h2 className="dot" style={dotOf(colour)}>
          {name}{" "}
          <span className="muted small">
            seat {index + 1} · {role}
            {team !== null && ` · team ${team}`}
          </span>
        </h2>
        <strong className="small figure">
          {playback.move === playback.length ? `Final score ${formatNumber(score)}` : standing}
        </strong>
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
      {turns && log && hasText && <Log label={`Log of seat ${index + 1}`} log={log} from={from} to={to} />}
      {log === "" && <p className="muted small">It logged nothing.</p>}
    </div>
  );
}

const barOf = ({ cpuMs }: Turn, index: number, most: number): string =>
  `M${index + 0.1} 1v${-Math.max(0.04, cpuMs / most)}h.8V1z`;

function CpuTimes({ turns, current }: { turns: Turn[]; current: number }) {
  const { most, bars } = useMemo(() => {
    const most = turns.reduce((longest, { cpuMs }) => Math.max(longest, cpuMs), 0.01);
    return { most, bars: turns.map((turn, index) => barOf(turn, index, most)).join("") };
  }, [turns]);
  const now = turns[current];
  return (
    <div>
      <p className="muted small">
        Time charged:{" "}
        {now && (
          <>
            <strong>{formatNumber(now.cpuMs)} ms</strong> now,{" "}
          </>
        )}
        {formatNumber(most)} ms at most
      </p>
      <svg className="cpu" viewBox={`0 0 ${turns.length} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={bars} />
        {now && <path className="current" d={barOf(now, current, most)} />}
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
        {withoutMarks(log.slice(0, from))}
        <mark ref={mark}>{withoutMarks(log.slice(from, to))}</mark>
      </Code>
    </div>
  );
}
