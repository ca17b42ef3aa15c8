/** Small pieces of messages. */
import { distance } from 'fastest-levenshtein';
import { unicodeEscape } from '../yaml';

/** As in "1 object" and "2 objects", or with both forms given, "1 copy" and "2 copies". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** The first few names, and how many more there are. */
export function some(names: readonly string[], shown = 5): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '');
}

/** Comparing takes time in proportion to the length, and no choice is this long. */
const MAX_COMPARED_LENGTH = 100;
/** A choice that is this many edits away is near, however short the word. */
const NEAR = 2;
/** From this length on, a word that is part of a choice, or holds one, is near it too. */
const MIN_OVERLAP = 3;

/** A sentence, with a space before it, that offers the nearest choice; '' if none is near. */
export function suggestion(word: string, choices: readonly string[]): string {
  const typed = word.toLowerCase().slice(0, MAX_COMPARED_LENGTH);
  const scored = choices.map((choice) => {
    const lower = choice.toLowerCase();
    const overlaps =
      Math.min(typed.length, lower.length) >= MIN_OVERLAP && (lower.includes(typed) || typed.includes(lower));
    return { choice, score: Math.min(distance(typed, lower), overlaps ? NEAR : Infinity) };
  });
  const [best] = scored.sort((a, b) => a.score - b.score);
  return best && best.score <= Math.max(NEAR, typed.length / 2) ? ` Did you mean "${best.choice}"?` : '';
}

/** Whether a word is one of the choices with a slip or two, or with some of its words left out. */
export function isSlipOf(word: string, choices: readonly string[]): boolean {
  const typed = word.toLowerCase().slice(0, MAX_COMPARED_LENGTH);
  const isPartOf = (choice: string): boolean => typed.length >= MIN_OVERLAP && choice.includes(typed);
  return choices.some((choice) => isPartOf(choice) || distance(typed, choice) <= NEAR);
}

/** Control characters, line and paragraph separators, and the characters that override the direction of text. */
const UNSAFE_TO_PRINT = /[^ -~\xa0-\u2027\u202f-\u2065\u206a-\uffff]/g;

/** Shows such characters as escapes, so that a name cannot start a line or drive a terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE_TO_PRINT, unicodeEscape);
}

/** A command line that a POSIX shell splits into exactly these words. */
export function shellCommand(words: readonly string[]): string {
  return words.map((word) => (/^[\w./=:@,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** Orders text by code unit, which unlike the locale's order is the same on every machine. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
