import { type RefObject, useEffect, useState } from "react";

export const SPEEDS = [0.5, 1, 2, 4, 8, 32];
const MOVES_PER_SECOND = 5;
const MIN_FRAME_MS = 25;

export interface Playback {
  move: number;
  length: number;
  isPlaying: boolean;
  speed: number;
  /** How long a piece may take to reach its new place. It is 0 after a jump, and at a speed that skips moves. */
  glideMs: number;
  /** Jumps to a move, and pauses there. */
  seek(move: number): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

/** Without `startAt` it plays from the start, unless the user prefers less motion. */
export function usePlayback(length: number, startAt: number | undefined): Playback {
  const clamp = (move: number): number => Math.max(0, Math.min(length, move));
  const [move, setMove] = useState(clamp(startAt ?? 0));
  const [wantsPlay, setWantsPlay] = useState(
    startAt === undefined && !matchMedia("(prefers-reduced-motion)").matches,
  );
  const [speed, setSpeed] = useState(1);
  const isPlaying = wantsPlay && move < length;
  const [hasJumped, setJumped] = useState(false);
  const moveMs = 1000 / (MOVES_PER_SECOND * speed);
  const stride = Math.ceil(MIN_FRAME_MS / moveMs);

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => {
      setJumped(false);
      setMove((now) => Math.min(length, now + stride));
    }, stride * moveMs);
    return () => clearInterval(timer);
  }, [isPlaying, moveMs, stride, length]);

  return {
    ...{ move, length, isPlaying, speed, setSpeed },
    glideMs: hasJumped || (isPlaying && stride > 1) ? 0 : moveMs,
    seek(target) {
      setWantsPlay(false);
      setJumped(Math.abs(target - move) > 1);
      setMove(clamp(target));
    },
    toggle() {
      setJumped(move === length);
      if (move === length) setMove(0);
      setWantsPlay(!isPlaying);
    },
  };
}

/** Listens within an element, or else on the whole page. */
export function usePlaybackKeys(playback: Playback, within: RefObject<HTMLElement | null> | undefined): void {
  useEffect(() => {
    const { move, length, speed, seek, toggle, setSpeed } = playback;
    const shift = (by: number) => () => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
    const actions: Record<string, () => void> = {
      " ": toggle,
      ArrowLeft: () => seek(move - 1),
      ArrowRight: () => seek(move + 1),
      Home: () => seek(0),
      End: () => seek(length),
      "+": shift(1),
      "-": shift(-1),
    };
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      // A list's own keys are Up, Down and Enter. A button has the focus only if the keyboard put it there.
      const ownsKey = `textarea, input:not([type=range], [type=checkbox])${event.key === " " ? ", button, summary, [type=checkbox]" : ""}`;
      if (
        !action ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        (event.target as Element).closest(ownsKey)
      )
        return;
      event.preventDefault();
      action();
    };
    const target = within?.current ?? document.body;
    target.addEventListener("keydown", onKey);
    return () => target.removeEventListener("keydown", onKey);
  });
}
