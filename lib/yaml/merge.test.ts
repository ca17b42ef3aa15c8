import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Dice, randomValue, randomYaml } from '../../test/random-yaml';
import {
  commentsIn,
  detached,
  equal,
  fillMarkedFields,
  Mapping,
  mergeObject,
  ownLines,
  Sequence,
  setIn,
  Stream,
  toJson,
  toNode,
  writeDocuments,
} from '.';

/** The text after its first document has come back from a function as `output`. */
function merged(text, output) {
  const stream = new Stream(text);
  const [wanted] = new Stream(output).documents;
  const sent = commentsIn(stream.documents);
  const added = [...commentsIn([wanted])].filter(([comment, amount]) => amount > (sent.get(comment) ?? 0));
  const object = mergeObject(stream.documents[0], wanted, { newComments: new Set(added.map(([comment]) => comment)) });
  const printed = stream.print(stream.documents.with(0, object)).text;
  expect(equal(new Stream(printed).documents[0], wanted)).toBe(true);
  return printed;
}

describe('values', () => {
  const ENV = 'env:\n- name: A # first\n  value: "1" # one\n- name: B # second\n  value: "2" # two\n';
  const env = (...pairs) => JSON.stringify({ env: pairs.map(([name, value]) => ({ value, name })) });

  test.each([
    [
      'nothing changes for other spellings and another order',
      "b: 0644 # mode\n\na:   'x'\n",
      '{"a": "x", "b": 420}',
      "b: 0644 # mode\n\na:   'x'\n",
    ],
    [
      'a string keeps its quotes, or their absence',
      "a: 'x' # why\nb: y1\n",
      '{"a": "p", "b": "q"}',
      "a: 'p' # why\nb: q\n",
    ],
    ['a plain string stays plain', 'a: 1.2.3\n', 'a: 1.2.4\n', 'a: 1.2.4\n'],
    [
      'new keys come last, in block style',
      'm:\n    z: 1\n',
      '{"a": {"b": ["c", "on"]}, "m": {"z": 1}}',
      'm:\n    z: 1\na:\n    b:\n    - c\n    - "on"\n',
    ],
    [
      'an item in front takes no comments',
      ENV,
      env(['N', '0'], ['A', '1'], ['B', '3']),
      ENV.replace('env:\n', 'env:\n- value: "0"\n  name: "N"\n').replace('"2"', '"3"'),
    ],
    ['a removed item takes its own comments', ENV, env(['B', '3']), 'env:\n- name: B # second\n  value: "3" # two\n'],
    [
      'items that swap places keep theirs',
      ENV,
      env(['B', '2'], ['A', '1']),
      'env:\n- name: B # second\n  value: "2" # two\n- name: A # first\n  value: "1" # one\n',
    ],
    [
      'and those above them',
      'l:\n# about a\n- a\n# about b\n- b\n',
      '{"l": ["new", "b", "a"]}',
      'l:\n- new\n# about b\n- b\n# about a\n- a\n',
    ],
    [
      'items that move keep their text, in inner lists too',
      'l:\n- name: b   # why\n\n  p:   [1,2]\n  q:\n  - y1  # why not\n  - x\n\n- {name:  a}\n',
      '{"l": [{"name": "a"}, {"name": "b", "p": [1, 2], "q": ["x", "y1"]}]}',
      'l:\n- {name:  a}\n\n- name: b   # why\n\n  p:   [1,2]\n  q:\n  - x\n  - y1  # why not\n',
    ],
    [
      'an item that moves to the place of a removed one does not get its comment',
      'l:\n- c # of c\n- a\n- b # of b\n',
      '{"l": ["a", "c"]}',
      'l:\n- a\n- c # of c\n',
    ],
    [
      'edited scalars keep theirs beside a new one',
      'l:\n- nginx:1 # web\n- redis:1 # cache\n',
      '{"l": ["first", "mirror/nginx:1", "redis:2", "last"]}',
      'l:\n- first\n- mirror/nginx:1 # web\n- redis:2 # cache\n- last\n',
    ],
    [
      'another item in the same place gets none',
      ENV,
      env(['A', '1'], ['C', '3']),
      ENV.replace('- name: B # second\n  value: "2" # two', '- value: "3"\n  name: C'),
    ],
    ['a renamed item stays', ENV, env(['A2', '1'], ['B', '2']), ENV.replace('name: A', 'name: A2')],
    [
      'items without names pair by content',
      'p:\n- port: 80 # web\n  x: 1\n',
      '{"p": [{"port": 1}, {"port": 80, "x": 2}]}',
      'p:\n- port: 1\n- port: 80 # web\n  x: 2\n',
    ],
    [
      'an alias that changes with its anchor stays',
      'a: &x old # why\nb: *x\n',
      '{"a": "new", "b": "new"}',
      'a: &x new # why\nb: *x\n',
    ],
    [
      'and so does a merge',
      'a: &x\n  k: 1\nb:\n  <<: *x\n',
      '{"a": {"k": 2, "l": 3}, "b": {"k": 2, "l": 3}}',
      'a: &x\n  k: 2\n  l: 3\nb:\n  <<: *x\n',
    ],
    ['an alias that does not is written out', 'a: &x old\nb: *x\n', '{"a": "new", "b": "old"}', 'a: &x new\nb: old\n'],
  ])('%s', (_, text, output, expected) => {
    expect(merged(text, output)).toBe(expected);
  });
});

describe('comments of the function', () => {
  test.each([
    ['beside a value', 'a:   1\nb: 2\n', 'b: 2\na: 1 # new\n', 'a:   1 # new\nb: 2\n'],
    ['in place of another', 'a: 1   # old\n', 'a: 1 # new\n', 'a: 1   # new\n'],
    [
      'beside a key and a block scalar',
      'l:\n- a\nt: |\n  x\n',
      'l: # list\n  - a\nt: | # text\n  x\n',
      'l: # list\n- a\nt: | # text\n  x\n',
    ],
    [
      'above a key and an item',
      'm:\n    l:\n    - a\n',
      'm:\n  # key\n  l:\n    # item\n    - a\n',
      'm:\n    # key\n    l:\n    # item\n    - a\n',
    ],
    [
      'reworded above, below a licence',
      '# licence\n\n# old\na: 1\n',
      '# new\n# words\na: 1\n',
      '# licence\n\n# new\n# words\na: 1\n',
    ],
    ['beside one that stays', '# stays\na: 1\n', '# stays\n# new\na: 1\n', '# stays\n# new\na: 1\n'],
    [
      'at the end, with the line ends of the file',
      'a: 1\r\n---\r\nb: 2\r\n',
      'a: 1\n# end\n',
      'a: 1\r\n# end\r\n---\r\nb: 2\r\n',
    ],
    ['inside a new field', 'a: 1\n', 'a: 1\nb:\n  c: 2 # new\n', 'a: 1\nb:\n  c: 2 # new\n'],
    ['a second of the same', 'a: 1 # same\nb: 2\n', 'a: 1 # same\nb: 2 # same\n', 'a: 1 # same\nb: 2 # same\n'],
    ['but not one that has only moved', 'a: 1 # mine\nb: 2\n', 'a: 1\n# mine\nb: 2\n', 'a: 1 # mine\nb: 2\n'],
    ['and none in JSON', '{"a": 1}\n', 'a: 1 # new\n', '{"a": 1}\n'],
  ])('%s', (_, text, output, expected) => {
    expect(merged(text, output)).toBe(expected);
  });
});

test('a detached object takes its text to another file, with later edits', () => {
  const [object] = new Stream('# licence\n---\n# about\na:   1 # why\n\nb: [x,y]\n---\nother: 1\n').documents;
  const edited = setIn(detached(object), ['c'], toNode(2));
  expect(writeDocuments([edited])).toBe('# licence\n\n# about\na:   1 # why\n\nb: [x,y]\nc: 2\n');
});

describe('on random texts', () => {
  const RUNS = { seed: 20_261_231, numRuns: Number(process.env.PROPERTY_RUNS ?? 500) };
  const comments = (text) => text.match(/# c\d+/g) ?? [];

  /** Gives each map that is a document, or one of its `items`, with a way to print another in its place. */
  function forRandomObject(check) {
    let checked = 0;
    fc.assert(
      fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
        const dice = new Dice(seed);
        const text = randomYaml(dice);
        const stream = new Stream(text);
        const position = dice.below(stream.documents.length);
        const document = stream.documents[position];
        const list = document.get?.('items');
        const index = list && dice.below(list.size);
        const object = list ? list.items[index] : document;
        const isAlias =
          list &&
          (object.source.parent(object.at) !== list.at || list.items.filter(({ at }) => at === object.at).length > 1);
        if (!(object instanceof Mapping) || isAlias) return;
        let printed;
        const print = (node) => {
          const wanted = list ? document.with('items', Sequence.of(list.items.with(index, node), list)) : node;
          printed = stream.print(stream.documents.with(position, wanted)).text;
          expect(new Stream(printed).means(stream.documents.with(position, wanted))).toBe(true);
          return printed;
        };
        try {
          check({ text, object, dice, print });
        } catch (error) {
          throw new Error(`${error.message}\nfor the text:\n${text}\nprinted:\n${printed}`, { cause: error });
        }
        checked++;
      }),
      RUNS,
    );
    expect(checked).toBeGreaterThan(RUNS.numRuns / 2);
  }

  /** Changes scalars, adds keys and items, and turns lists round. Nothing is removed. */
  function disturbed(dice, value) {
    if (value === null || typeof value !== 'object') return dice.chance(15) ? dice.pick(['new', 7, 'on']) : value;
    const entries = Object.entries(value).map(([key, each]) => [key, disturbed(dice, each)]);
    if (!Array.isArray(value))
      return Object.fromEntries([...entries.reverse(), ...(dice.chance(20) ? [['added', randomValue(dice)]] : [])]);
    const items = entries.map(([, each]) => each);
    const isSame = JSON.stringify(items) === JSON.stringify(value);
    if (isSame && dice.chance(30)) return items.reverse();
    return isSame && dice.chance(30) ? ['first', ...items] : items;
  }

  const throughJson = (value) => new Stream(JSON.stringify(value)).documents[0];

  test("an object's own lines mean the same as the object", () => {
    forRandomObject(({ object }) => {
      expect(equal(new Stream(`${ownLines(object).join('\n')}\n`).documents[0], object)).toBe(true);
    });
  });

  test('the same value in JSON changes nothing', () => {
    forRandomObject(({ object }) => {
      expect(mergeObject(object, throughJson(toJson(object)))).toBe(object);
    });
  });

  test('another value in JSON is what the text then means, and no comment is doubled', () => {
    forRandomObject(({ object, dice, print }) => {
      const wanted = throughJson(disturbed(dice, toJson(object)));
      const result = mergeObject(object, wanted);
      expect(equal(result, wanted)).toBe(true);
      const after = comments(print(result));
      expect(after).toEqual([...new Set(after)]);
    });
  });

  test('lists that are turned round lose no comment', () => {
    const reversed = (value) => {
      if (value === null || typeof value !== 'object') return value;
      if (Array.isArray(value)) return value.toReversed();
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, reversed(each)]));
    };
    forRandomObject(({ text, object, print }) => {
      const printed = print(mergeObject(object, throughJson(reversed(toJson(object)))));
      expect(comments(printed).sort()).toEqual(comments(text).sort());
    });
  });

  test('a marked scalar takes any text, and is still marked afterwards', () => {
    const TEXTS = ['x', '', '3', 'a: b', ' lead', 'two\nlines\n', "it's", '[a]', 'a,b', '- a', 'tab\t', '# no', '*a'];
    forRandomObject(({ object, dice, print }) => {
      const given = [];
      const filled = fillMarkedFields(object, '# c', ({ note, text, fill }) => {
        if (text === undefined) return;
        given.push([note, dice.pick(TEXTS)]);
        fill(given.at(-1)[1]);
      });
      print(filled);
      const found = [];
      fillMarkedFields(filled, '# c', ({ note, text }) => text !== undefined && found.push([note, text]));
      expect(found).toEqual(given);
    });
  });
});
