/** Loads a function's module at its first call, so that a command pays only for the parts of a feature that it uses. */
export function lazy<Args extends unknown[], Result>(load: () => Promise<(...args: Args) => Result>) {
  return async (...args: Args): Promise<Awaited<Result>> => await (await load())(...args);
}
