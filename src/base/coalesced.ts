/** Runs `look` one at a time. Each caller gets a run that began after its call, and those who wait share one. */
export function coalesced<Result>(look: () => Promise<Result>): () => Promise<Result> {
  let latest: Promise<unknown> = Promise.resolve();
  let waiting: Promise<Result> | undefined;
  const begin = () => {
    waiting = undefined;
    return look();
  };
  return () => {
    waiting ??= latest.then(begin, begin);
    latest = waiting;
    return waiting;
  };
}
