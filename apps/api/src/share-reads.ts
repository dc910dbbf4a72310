/**
 * Lets callers with one key share a read. Each gets one that began after its own call, so it is as fresh as its own
 * would be: those who come during a read wait together for the next.
 */
export function shareReads<Value>(read: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const lines = new Map<string, { last: Promise<Value>; hasBegun: boolean }>();
  return (key) => {
    const ahead = lines.get(key);
    if (ahead && !ahead.hasBegun) return ahead.last;
    const begin = (): Promise<Value> => {
      line.hasBegun = true;
      return read(key).finally(() => lines.get(key) === line && lines.delete(key));
    };
    const line = { last: (ahead?.last ?? Promise.resolve()).then(begin, begin), hasBegun: false };
    lines.set(key, line);
    return line.last;
  };
}
