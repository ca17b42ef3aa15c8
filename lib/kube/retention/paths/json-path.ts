/** JSONPath, with `$.` optional and `[]` for `[*]`. */
import type * as JsonP3 from 'json-p3';
import { once } from '../../../krm';
import { type Json, MAX_DEPTH, type Node, type Path, toJson } from '../../../yaml';
import { messages } from '../../messages';
import { withIndexedFilters } from './indexed-filter';
import { describeMistake, type Mistake, type PathReader, type Stop, type Written } from './path-reader';

/** The library sets itself up when loaded, which runs without user paths need not wait for. */
const library = once(() => require('json-p3') as typeof JsonP3);

const environment = once(() => new (library().JSONPathEnvironment)({ maxRecursionDepth: MAX_DEPTH + 2 }));

type Segment = JsonP3.JSONPathQuery['segments'][number];

const plainValues = new WeakMap<Node, Json>();

function plain(root: Node): Json {
  const value = plainValues.get(root) ?? toJson(root);
  plainValues.set(root, value);
  return value;
}

const STRING_OR_EMPTY_BRACKETS = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\[\]/g;

/** Turns `webhooks[].name` into `$.webhooks[*].name`, with a way back from an offset in that to one in the text. */
function toStandardJsonPath(text: string): { standard: string; offsetInText: (offset: number) => number } {
  let prefix = '$.';
  if (text.startsWith('$')) prefix = '';
  else if (/^[.[]/.test(text)) prefix = '$';

  const addedStars: number[] = [];
  const withStars = text.replace(STRING_OR_EMPTY_BRACKETS, (token, offset: number) => {
    if (token !== '[]') return token;
    addedStars.push(offset + addedStars.length + 1);
    return '[*]';
  });
  return {
    standard: prefix + withStars,
    offsetInText(offset) {
      const afterPrefix = Math.max(0, offset - prefix.length);
      return afterPrefix - addedStars.filter((star) => star < afterPrefix).length;
    },
  };
}

/** The keys that a segment names; none if it has a wildcard, a filter or a position. */
function namesIn({ selectors }: Segment): string[] {
  const { NameSelector } = library().jsonpath.selectors;
  return selectors.every((each) => each instanceof NameSelector) ? selectors.map(({ name }) => name) : [];
}

/** Follows keys without asking whether they are there, and leaves every other segment to `locate`. */
function stopsOf(segments: readonly Segment[], locate: (segments: Segment[]) => Path[]): Stop[] {
  const onTheWay: Path[] = [];
  let paths: Path[] = [[]];
  for (const [depth, segment] of segments.entries()) {
    const names = namesIn(segment);
    const isDescent = segment.token.kind === library().TokenKind.DDOT;
    if (names.length > 0 && !isDescent) {
      paths = paths.flatMap((path) => names.map((name) => [...path, name]));
      continue;
    }
    // `data..env` is also how the API server prints the key `.env`: an empty key and `env`, with a dot between.
    const asPrinted = paths.flatMap((path) => names.map((name) => [...path, '', name]));
    for (const path of paths.concat(asPrinted)) onTheWay.push(path);
    paths = locate(segments.slice(0, depth + 1));
  }
  return [...onTheWay.map((path) => ({ path, isEnd: false })), ...paths.map((path) => ({ path, isEnd: true }))];
}

export function compileJsonPath(written: Written): PathReader | Mistake {
  const { JSONPathError, JSONPathQuery, jsonpath } = library();
  const { standard, offsetInText } = toStandardJsonPath(written.path);
  const toMistake = (error: unknown): Mistake => {
    if (!(error instanceof JSONPathError)) throw error;
    // The library ends a syntax error with an excerpt of the path that it was given, which is not the user's.
    const reason =
      error instanceof jsonpath.JSONPathSyntaxError
        ? error.message.replace(/ \('.*$/s, '')
        : 'cannot be evaluated from here';
    return { offset: offsetInText(error.token.index), reason };
  };
  const locate = (segments: Segment[], root: Node): Path[] => {
    try {
      return new JSONPathQuery(environment(), segments).query(plain(root)).locations();
    } catch (error) {
      throw messages.failure('path-malformed', describeMistake(written, toMistake(error)));
    }
  };

  let segments: Segment[];
  try {
    ({ segments } = withIndexedFilters(library(), environment().compile(standard)));
  } catch (error) {
    return toMistake(error);
  }
  const { IndexSelector, SliceSelector } = jsonpath.selectors;
  const lastSelectors = segments.at(-1)?.selectors ?? [];
  if (lastSelectors.some((selector) => selector instanceof IndexSelector || selector instanceof SliceSelector)) {
    throw messages.failure('path-by-position', written);
  }
  return {
    find: (root) => locate(segments, root),
    stops: (root) => stopsOf(segments, (start) => locate(start, root)),
  };
}
