/** Few steps have to wait for anything. With these, the runner is an ordinary call for all the others. */

export type Eventual<T> = T | Promise<T>;

/** Goes on at once with a value, and later with a promise. */
export function andThen<T, Next>(value: Eventual<T>, next: (value: T) => Eventual<Next>): Eventual<Next> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** `recover` gets what the work throws, whether at once or later. */
export function orElse<T>(work: () => Eventual<T>, recover: (thrown: unknown) => T): Eventual<T> {
  try {
    const value = work();
    return value instanceof Promise ? value.catch(recover) : value;
  } catch (thrown) {
    return recover(thrown);
  }
}
