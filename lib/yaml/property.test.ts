import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parse, parseDocument } from 'yaml';
import { Dice, randomValue, randomYaml } from '../../test/random-yaml';
import { getIn, removeIn, setIn, Stream, toJson, toNode, writeDocuments } from '.';

const RUNS = { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) };
const OPTIONS = { version: '1.1', merge: true, maxAliasCount: -1 } as const;

/** What another parser makes of the text. The trip through JSON gives each alias a value of its own. */
const independently = (text) => JSON.parse(JSON.stringify(parse(text, OPTIONS)));
const sorted = (value) =>
  JSON.stringify(value, (_, each) =>
    isMap(each)
      ? Object.entries(each)
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .concat([['map', '']])
      : each,
  );
const isMap = (value) => value !== null && typeof value === 'object' && !Array.isArray(value);
const at = (value, path) => path.reduce((parent, step) => parent[step], value);

function pathsOf(value, prefix = []) {
  if (value === null || typeof value !== 'object') return [prefix];
  const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return [prefix, ...steps.flatMap((step) => pathsOf(value[step], [...prefix, step]))];
}

/** Makes one random edit to the plain value, in place, and the same one to the node. */
function edit(dice, plain, node) {
  const paths = pathsOf(plain);
  let path = dice.pick(paths);
  const target = at(plain, path);
  const kind = path.length === 0 ? 'append' : dice.pick(['set', 'remove', 'append', 'copy']);
  if (kind === 'remove') {
    const parent = at(plain, path.slice(0, -1));
    if (Array.isArray(parent)) parent.splice(path.at(-1), 1);
    else Reflect.deleteProperty(parent, path.at(-1));
    return { path, node: removeIn(node, [path]) };
  }
  if (kind === 'append' && Array.isArray(target)) path = [...path, target.length];
  else if (kind === 'append' && isMap(target)) path = [...path, dice.pick(['added', 'on', 'x/y'])];
  const from = dice.pick(paths);
  const value = kind === 'copy' ? JSON.parse(JSON.stringify(at(plain, from))) : randomValue(dice);
  const edited = setIn(node, path, kind === 'copy' ? getIn(node, from) : toNode(value));
  Object.defineProperty(at(plain, path.slice(0, -1)), path.at(-1), {
    value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
  return { path, node: edited };
}

function forRandomText(check) {
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
      const dice = new Dice(seed);
      const text = randomYaml(dice);
      try {
        check(text, dice);
      } catch (error) {
        throw new Error(`${error.message}\nfor the text:\n${text}`, { cause: error });
      }
    }),
    RUNS,
  );
}

test('reads what another parser reads, and prints the same text when nothing is edited', () => {
  forRandomText((text) => {
    const stream = new Stream(text);
    expect(sorted(toJson(stream.documents[0]))).toBe(sorted(independently(text)));
    expect(stream.print(stream.documents).text).toBe(text);
  });
});

test('a copy in a new document has the same value', () => {
  forRandomText((text) => {
    expect(sorted(independently(writeDocuments(new Stream(text).documents)))).toBe(sorted(independently(text)));
  });
});

test('after random edits the text has the expected value', () => {
  forRandomText((text, dice) => {
    const stream = new Stream(text);
    const plain = independently(text);
    let [node] = stream.documents;
    for (let count = 1 + dice.below(5); count > 0; count--) ({ node } = edit(dice, plain, node));
    const printed = stream.print([node]).text;
    try {
      expect(sorted(independently(printed))).toBe(sorted(plain));
      expect(new Stream(printed).means([node])).toBe(true);
      if (text.includes('\r')) expect(printed).not.toMatch(/(?<!\r)\n/);
    } catch (error) {
      throw new Error(`${error.message}\nprinted:\n${printed}`, { cause: error });
    }
  });
});

test('the text outside an edit is untouched', () => {
  forRandomText((text, dice) => {
    // Aliases are written out wherever they stand when their anchor changes, so they have tests of their own.
    if (text.includes('*') || !text.endsWith('\n')) return;
    const stream = new Stream(text);
    const { path, node } = edit(dice, independently(text), stream.documents[0]);
    const printed = stream.print([node]).text;

    // The other parser says where the edit may be: between the neighbours of the entry, or in a parent that it empties.
    const document = parseDocument(text, OPTIONS);
    const parent = path.length === 1 ? document.contents : document.getIn(path.slice(0, -1), true);
    const ends = parent.items.map((item) => (item.key ? (item.value ?? item.key) : item).range[1]);
    const starts = parent.items.map((item) => (item.key ?? item).range[0]);
    const found = parent.items.findIndex((item, index) => (item.key ? item.key.value : index) === path.at(-1));
    const position = found < 0 ? parent.items.length : found;
    const before = ends[position - 1] ?? text.slice(0, parent.range[0]).search(/[:-][^:]*$|^[^:]*$/);
    const after = starts[position + 1] ?? parent.range[2];
    const head = text.slice(0, before).replace(/(\s*#.*)*\s*$/, '');
    expect(printed.slice(0, head.length)).toBe(head);
    for (const comment of (text.slice(0, before) + text.slice(after)).match(/# c\d+/g) ?? [])
      expect(printed).toContain(comment);
    expect(
      printed.replace(/\s+$/, '').endsWith(
        text
          .slice(after)
          .replace(/^(\s*#.*)*/, '')
          .trim(),
      ),
    ).toBe(true);
  });
});
