import type { ReactNode } from "react";
import { type Playback, SPEEDS } from "./playback.ts";

const ICONS = {
  Start: "M3 3h2v10H3zM13 3v10L6 8z",
  Back: "M10.5 3 12 4.4 8.3 8 12 11.6 10.5 13 5.4 8z",
  Play: "M4 2v12l10-6z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Forward: "M5.5 3 4 4.4 7.7 8 4 11.6 5.5 13 10.6 8z",
  End: "M11 3h2v10h-2zM3 3v10l7-5z",
  "Zoom in": "M7 3h2v4h4v2H9v4H7V9H3V7h4z",
  "Zoom out": "M3 7h10v2H3z",
  "Full screen": "M2 2h5v2H4v3H2zM14 2v5h-2V4H9V2zM2 14V9h2v3h3v2zM14 14H9v-2h3V9h2z",
};

export function IconButton({
  name,
  onClick,
  className,
}: {
  name: keyof typeof ICONS;
  onClick(): void;
  className?: string;
}) {
  return (
    <button type="button" className={className} aria-label={name} title={name} onClick={onClick}>
      <svg viewBox="0 0 16 16" width={16} height={16} aria-hidden="true">
        <path d={ICONS[name]} fill="currentColor" />
      </svg>
    </button>
  );
}

export function Controls({ playback, children }: { playback: Playback; children: ReactNode }) {
  const { move, length, isPlaying, speed, seek, toggle, setSpeed } = playback;
  return (
    <>
      <div className="row">
        <input
          className="grow"
          type="range"
          aria-label="Move"
          min={0}
          max={length}
          value={move}
          onChange={({ target }) => seek(Number(target.value))}
        />
        <span className="number counter">
          {move} / {length}
        </span>
      </div>
      <div className="row">
        <IconButton name="Start" onClick={() => seek(0)} />
        <IconButton name="Back" onClick={() => seek(move - 1)} />
        <IconButton name={isPlaying ? "Pause" : "Play"} onClick={toggle} className="primary" />
        <IconButton name="Forward" onClick={() => seek(move + 1)} />
        <IconButton name="End" onClick={() => seek(length)} />
        <select aria-label="Speed" value={speed} onChange={({ target }) => setSpeed(Number(target.value))}>
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
        <span className="grow" />
        {children}
      </div>
    </>
  );
}
