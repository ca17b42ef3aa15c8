import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseDocument, visit } from 'yaml';
import { Dice } from '../../test/random-yaml';
import { entriesOf, equal, getIn, Mapping, setIn, Stream, toNode, writeDocuments } from '.';

const RUNS = { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) };
const LONG = 'k'.repeat(1030);

const read = (text) => new Stream(text).documents[0];

test.each([
  ['tags', '!!str 0644: a\n!!int "7": b\n!mine key: c\n', '!!str 0644: a\n!!int "7": b\n!mine key: c\n'],
  ['a tag in brackets', 'a: {!!str on: 1}\n', 'a: {!!str on: 1}\n'],
  ['merged keys', '<<: {on: 1, !!str 010: 2, "no": 3}\n', 'on: 1\n!!str 010: 2\n"no": 3\n'],
  ['an alias as a key', 'a: &k 0644\n*k : b\n', 'a: 0644\n0644: b\n'],
  ['a key like a marker', '{--- a: 1}', '"--- a": 1\n'],
  ['a long key', `{"${LONG}": 1}`, `? ${LONG}\n: 1\n`],
  ['a surrogate pair', '{"\\ud83d\\ude00": "\\uD83D\\uDE00"}', '"😀": "😀"\n'],
  ['half a pair', '{"\\ude00": "a\\ud83d"}', '"\ufffd": "a\ufffd"\n'],
  ['an escaped slash', '{"a\\/b": "c\\/d"}', 'a/b: c/d\n'],
  ['characters that JSON leaves bare', '{"a": "\x7f\x85\u2028"}', 'a: "\\u007f\\u0085\\u2028"\n'],
  ['escapes that YAML has too', '{"a": "\\u00e9 \\\\/ \\\\ud83d"}', 'a: "\\u00e9 \\\\/ \\\\ud83d"\n'],
])('a copy means the same to Kubernetes with %s', (_, text, expected) => {
  expect(writeDocuments([read(text)])).toBe(expected);
  expect(new Stream(expected).means([read(text)])).toBe(true);
});

test('keys keep their spelling in a map that is put together from another', () => {
  const text = 'on: a\n"off": b\n!!str 0644: c\n';
  expect(writeDocuments([Mapping.of(entriesOf(read(text)))])).toBe(text);
});

test('half a surrogate pair in a new string is not written as an escape', () => {
  expect(writeDocuments([toNode({ a: 'x\ud83d' })])).toBe('a: "x\ufffd"\n');
});

const JSON_PIECES = [
  ...['a', ' ', 'on', '0644', ': ', ' #', ',', '<<', '😀', '\x7f', '\x85', '\u2028', '\ufeff', LONG],
  ...String.raw`\/ \\ \" \n \r \t \b \u0000 \u00e9 \u2028 \ud83d\ude00 \uD83D\uDE00 \ud83d \ude00 ud83d`.split(' '),
];

function randomJson(dice, depth) {
  const string = () => `"${Array.from({ length: dice.below(4) }, () => dice.pick(JSON_PIECES)).join('')}"`;
  if (depth === 0) return dice.chance(80) ? string() : dice.pick(['1', '-2.50', '1E3', 'true', 'null']);
  const values = Array.from({ length: dice.below(4) }, () => randomJson(dice, dice.below(depth)));
  if (dice.chance(30)) return `[${values.join(',')}]`;
  // A digit keeps most keys of a map apart.
  const key = (position) => (position === 0 ? string() : `${string().slice(0, -1)}${position}"`);
  return `{${values.map((value, position) => `${key(position)}:${value}`).join(',')}}`;
}

const STRING_KEYS = [
  'a',
  '"on"',
  "'010'",
  '!!str 0644',
  '!!str yes',
  '!!str "1.0"',
  'grüß',
  '"\\x41: b"',
  '"<<"',
  '-x',
];
/** JSON cannot hold these. */
const TYPED_KEYS = ['off', '0755', '1.50', '!!int "12"'];
const SCALARS = ['a b', '0644', '!!str 0644', '!!int "7"', 'yes', "'it''s'", '"\\U0001F600\\e"', '"a\\/b"', '~', '""'];
const BLOCK_SCALARS = ['|', '|-', '|+', '>', '>-', '!!str |'];

function randomMap(dice, keyPool, depth, pad) {
  const pickKeys = () => [...new Set(Array.from({ length: 1 + dice.below(3) }, () => dice.pick(keyPool)))];
  const flow = () =>
    `{${pickKeys()
      .map((key) => `${key}: ${dice.pick(SCALARS)}`)
      .join(', ')}}`;
  const value = () => {
    if (dice.chance(15)) return ` ${dice.pick(BLOCK_SCALARS)}\n${pad}  one\n${pad}    two\n\n${pad}  three\n`;
    if (dice.chance(15)) return ` ${flow()}\n`;
    if (depth === 0 || dice.chance(50)) return ` ${dice.pick([...SCALARS, 'a, b', 'x:z', ''])}\n`;
    return `\n${randomMap(dice, keyPool, depth - 1, `${pad}  `)}`;
  };
  const merge = dice.chance(25) ? `${pad}<<: ${flow()}\n` : '';
  return (
    merge +
    pickKeys()
      .map((key) => `${pad}${key}:${value()}`)
      .join('')
  );
}

/** With maps as Maps, so that the key `0644` differs from `"0644"` and from `"420"`. */
function readYaml(text) {
  const document = parseDocument(text, { version: '1.1', merge: true });
  if (document.errors.length > 0) throw document.errors[0];
  return document.toJS({ mapAsMap: true });
}

/** As Kubernetes reads JSON, which has no room for half a surrogate pair. */
function readJson(text) {
  return JSON.parse(text, (_, value) => {
    if (typeof value === 'string') return value.toWellFormed();
    const isMap = value !== null && typeof value === 'object' && !Array.isArray(value);
    return isMap ? new Map(Object.entries(value).map(([key, each]) => [key.toWellFormed(), each])) : value;
  });
}

/** The other parser lets these pass, while kpt and libyaml refuse or misread them. */
function refusedByKpt(text) {
  const found = text.match(/[\x7f-\x9f\u2028\u2029\ufeff]|\p{Cs}/gu) ?? [];
  visit(parseDocument(text), {
    Scalar(_, { type, range }) {
      const escapes = type === 'QUOTE_DOUBLE' ? text.slice(range[0], range[1]).match(/\\(u..|.)/g) : [];
      found.push(...(escapes ?? []).filter((escape) => /^\\(\/|ud[89a-f])/i.test(escape)));
    },
  });
  return found;
}

const TARGETS = [
  { text: 'a: 1\n', path: ['copy'] },
  { text: 'a:\r\n    - b: 1 # why\r\nz: 1\r\n', path: ['a', 0, 'b'] },
  { text: 'a:\n- 1', path: ['a', 1] },
  { text: 'a: {b: 1}\n', path: ['a', 'copy'] },
  { text: 'a: [\n  1,\n ]\n', path: ['a', 0] },
  { text: '{\n  "a": 1\n}\n', path: ['copy'], isJson: true },
  { text: '{"a":[1]}', path: ['a', 1], isJson: true },
  { text: undefined, path: ['copy'] },
];

function copyInto({ text, path }, node) {
  if (text === undefined) return writeDocuments([setIn(undefined, path, node)]);
  const stream = new Stream(text);
  return stream.print([setIn(stream.documents[0], path, node)]).text;
}

test('a node copied into any document reads the same with an independent parser', () => {
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
      const dice = new Dice(seed);
      const target = dice.pick(TARGETS);
      const fromJson = dice.chance(50);
      const keys = target.isJson ? STRING_KEYS : [...STRING_KEYS, ...TYPED_KEYS];
      const source = fromJson ? `{"it": ${randomJson(dice, dice.below(4))}}` : `it:\n${randomMap(dice, keys, 2, '  ')}`;
      const expected = (fromJson ? readJson : readYaml)(source).get('it');

      const node = getIn(read(source), ['it']);
      const printed = copyInto(target, node);
      try {
        const whole = (target.isJson ? readJson : readYaml)(printed);
        const copy = target.path.reduce(
          (parent, step) => (parent instanceof Map ? parent.get(step) : parent[step]),
          whole,
        );
        expect(copy).toEqual(expected);
        expect(refusedByKpt(printed)).toEqual([]);
        expect(equal(getIn(read(printed), target.path), node)).toBe(true);
      } catch (error) {
        throw new Error(`${error.message}\nfrom:\n${source}\nprinted:\n${printed}`, { cause: error });
      }
    }),
    RUNS,
  );
});
