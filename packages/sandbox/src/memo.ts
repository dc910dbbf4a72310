/** Runs `load` once for each key. A failure is forgotten, so the next call tries again. */
export function memoise<Value>(load: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const results = new Map<string, Promise<Value>>();
  return (key) => {
    let result = results.get(key);
    if (!result) {
      result = load(key);
      results.set(key, result);
      result.catch(() => results.delete(key));
    }
    return result;
  };
}
