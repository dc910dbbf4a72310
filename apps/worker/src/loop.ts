export interface Loop {
  /** Runs the step now, or as soon as the current run ends. */
  wake(): void;
  stop(): Promise<void>;
}

/** Repeats a step, never two at once. A step that fails is reported, and runs again next time. */
export function startLoop(
  intervalMs: number,
  step: () => Promise<void>,
  onError: (error: Error) => void,
): Loop {
  let alarm = Promise.withResolvers<void>();
  let stopped = false;
  const finished = (async () => {
    while (!stopped) {
      alarm = Promise.withResolvers();
      await step().catch(onError);
      const timer = setTimeout(alarm.resolve, intervalMs);
      await alarm.promise;
      clearTimeout(timer);
    }
  })();
  return {
    wake: () => alarm.resolve(),
    stop() {
      stopped = true;
      alarm.resolve();
      return finished;
    },
  };
}
