/** Tells whether a patch would show something secret, as a change or as context. */
import type { StructuredPatchHunk } from 'diff';
import { isSecretFile, isSecretText, type Origin, secretPartsOf } from '../../lib/kube/secrets';
import type { Change } from '../../lib/repo';
import { duplicateKeys, type Node, Stream } from '../../lib/yaml';

/** Offsets in a text. The end is not part of it. */
interface Span {
  readonly start: number;
  readonly end: number;
}

/** As a hunk gives them: the first counts from 1. */
interface Lines {
  readonly first: number;
  readonly amount: number;
}

/** The rest of a line, and the comments below it, where a Secret's former values tend to stay. */
const CLOSING_COMMENTS = /(?:(?<!\n).*\r?\n)?(?:\s*#.*\r?\n)*/y;

const COMMENT = /#.*/g;

function spanOf({ source, at }: Node): Span {
  if (!source) return { start: 0, end: Infinity };
  CLOSING_COMMENTS.lastIndex = source.end(at);
  const comments = source.isCollection(at) ? (CLOSING_COMMENTS.exec(source.text)?.[0] ?? '') : '';
  return { start: source.start(at), end: source.end(at) + comments.length };
}

function spansOfLines(text: string, all: readonly Lines[]): Span[] {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const startOf = (line: number): number => lineStarts[line - 1] ?? text.length;
  return all.map(({ first, amount }) => ({ start: startOf(first), end: startOf(first + amount) }));
}

/** `shown` is in order. A long stream has a hunk for each object, so it is searched by halves. */
function overlapsAny(shown: readonly Span[], { start, end }: Span): boolean {
  let [low, high] = [0, shown.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((shown[middle]?.end ?? Infinity) <= start) low = middle + 1;
    else high = middle;
  }
  return (shown[low]?.start ?? Infinity) < end;
}

function hasSecretOn(lines: readonly Lines[], text: string | undefined, origin: Origin): boolean {
  if (text === undefined) return false;
  const documents = Stream.tryToRead(text)?.filledDocuments;
  if (!documents) return true;
  const shown = spansOfLines(text, lines);
  const isShown = (node: Node): boolean => overlapsAny(shown, spanOf(node));
  const touched = documents.filter(isShown);
  if (touched.some((document) => secretPartsOf(document, origin).some(({ node }) => isShown(node)))) return true;

  // Comments, and the values that a duplicate key overrules, are only in the text.
  const pieces = shown.map(({ start, end }) => text.slice(start, end));
  const hasDuplicates = touched.some((document) => duplicateKeys(document).length > 0);
  return pieces.flatMap((piece) => (hasDuplicates ? piece : (piece.match(COMMENT) ?? []))).some(isSecretText);
}

export function showsSecret({ before, after }: Change, hunks: readonly StructuredPatchHunk[], origin: Origin): boolean {
  if (isSecretFile(origin)) return true;
  const oldLines = hunks.map(({ oldStart, oldLines: amount }) => ({ first: oldStart, amount }));
  const newLines = hunks.map(({ newStart, newLines: amount }) => ({ first: newStart, amount }));
  return hasSecretOn(oldLines, before, origin) || hasSecretOn(newLines, after, origin);
}
