/** JSONPath, with `$.` optional and `[]` for `[*]`. */
import type * as JsonP3 from 'json-p3';
import { once } from '../../../krm';
import { getIn, type Json, MAX_DEPTH, type Node, toJson } from '../../../yaml';
import { messages } from '../../messages';
import { candidateFinder } from './equality-filter';
import type { ParseError, PathSource, Segment } from './segment';

/** The library sets itself up when loaded, which runs without user paths need not wait for. */
const library = once(() => require('json-p3') as typeof JsonP3);

const environment = once(() => new (library().JSONPathEnvironment)({ maxRecursionDepth: MAX_DEPTH + 2 }));

type JsonPathSegment = JsonP3.JSONPathQuery['segments'][number];

const plainValues = new WeakMap<Node, Json>();

function plain(node: Node): Json {
  const value = plainValues.get(node) ?? toJson(node);
  plainValues.set(node, value);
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

/** Lets the library follow a wildcard, a filter, a position or a descent. */
function followerOf(segment: JsonPathSegment, isDescent: boolean): Segment['follow'] {
  const { JSONPathNode, jsonpath } = library();
  const [selector, another] = segment.selectors;
  const isOneFilter = selector instanceof jsonpath.selectors.FilterSelector && !another && !isDescent;
  const filter = isOneFilter ? selector.expression : undefined;
  const candidatesIn = filter && candidateFinder(library(), filter.expression);
  return (from, root) => {
    const node = getIn(root, from);
    if (!node) return [];
    const value = plain(node);
    const rootValue = plain(root);
    if (!candidatesIn || !Array.isArray(value)) {
      return segment.resolve([new JSONPathNode(value, [...from], rootValue)]).map(({ location }) => location);
    }
    return candidatesIn(value)
      .filter((at) => filter.evaluate({ environment: environment(), currentValue: value[at], rootValue }))
      .map((at) => [...from, at]);
  };
}

function toSegment(segment: JsonPathSegment): Segment {
  const { selectors, token } = segment;
  const { NameSelector } = library().jsonpath.selectors;
  const names = selectors.every((each) => each instanceof NameSelector) ? selectors.map(({ name }) => name) : [];
  const isDescent = token.kind === library().TokenKind.DDOT;
  if (names.length > 0 && !isDescent) return { follow: (from) => names.map((name) => [...from, name]) };
  return {
    follow: followerOf(segment, isDescent),
    // `data..env` is also how the API server prints the key `.env`: an empty key and `env`, with a dot between.
    startsAt: (from) => [from, ...names.map((name) => [...from, '', name])],
  };
}

export function compileJsonPath(source: PathSource): Segment[] | ParseError {
  const { JSONPathError, jsonpath } = library();
  const { standard, offsetInText } = toStandardJsonPath(source.path);
  let segments: JsonPathSegment[];
  try {
    ({ segments } = environment().compile(standard));
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error;
    // The library ends a syntax error with an excerpt of the path that it was given, which is not the user's.
    const reason =
      error instanceof jsonpath.JSONPathSyntaxError
        ? `The JSONPath parser says: ${error.message.replace(/ \('.*$/s, '')}.`
        : 'It cannot be evaluated from here.';
    return { offset: offsetInText(error.token.index), reason };
  }
  const { IndexSelector, SliceSelector } = jsonpath.selectors;
  const lastSelectors = segments.at(-1)?.selectors ?? [];
  if (lastSelectors.some((selector) => selector instanceof IndexSelector || selector instanceof SliceSelector)) {
    throw messages.failure('path-by-position', source);
  }
  return segments.map(toSegment);
}
