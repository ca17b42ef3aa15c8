import { memoized } from '../../krm';

/** Leaves room for a prefix and a suffix in a name of 63 characters. */
const MAX_NAME_LENGTH = 30;

/** Words to build with in place of secret values. They are counted, since a digest would let a value be guessed. */
export class StandIns {
  private readonly numbersFor = memoized<string, Map<string, number>>(() => new Map());

  wordFor(name: string, secret: string): string {
    const parts = name.slice(0, MAX_NAME_LENGTH).match(/[a-z\d]+/gi) ?? [];
    const stem = ['secret', ...parts].join('-').toLowerCase();
    const numbers = this.numbersFor(stem);
    const number = numbers.get(secret) ?? numbers.size + 1;
    numbers.set(secret, number);
    return `${stem}-${number}`;
  }
}
