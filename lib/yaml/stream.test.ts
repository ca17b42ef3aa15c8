import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { duplicateKeys, getIn, removeIn, setIn, Stream, toJson, toNode, writeDocuments } from '.';
import { applySplices, deletion, insertion } from './splice';

function edited(text, change) {
  const stream = new Stream(text);
  const wanted = [change(stream.documents[0])];
  const printed = stream.print(wanted).text;
  expect(new Stream(printed).means(wanted)).toBe(true);
  return printed;
}
const set = (text, path, value) => edited(text, (node) => setIn(node, path, toNode(value)));
const remove = (text, ...paths) => edited(text, (node) => removeIn(node, paths));
const valueOf = (text) => toJson(new Stream(text).documents[0]);

describe('new text follows its surroundings', () => {
  test.each([
    ['indentation', 'a:\n    b: 1\n', ['c', 'd'], 1, 'a:\n    b: 1\nc:\n    d: 1\n'],
    ['compact lists', 'a:\n- 1\n', ['b'], [2], 'a:\n- 1\nb:\n- 2\n'],
    ['wide lists', 'a:\n  - 1\n', ['b'], [2], 'a:\n  - 1\nb:\n  - 2\n'],
    ['CRLF', 'a: 1\r\n', ['b', 'c'], 1, 'a: 1\r\nb:\r\n  c: 1\r\n'],
    ['no final line break', 'a: 1', ['b'], 2, 'a: 1\nb: 2'],
    ['a comment on a null', 'a: # why\nb: 1\n', ['a', 'c'], 1, 'a: # why\n  c: 1\nb: 1\n'],
    ['a comment on an empty map', 'a: {} # why\n', ['a', 'c'], 1, 'a: # why\n  c: 1\n'],
    [
      'closing comments',
      'a:\n  b: 1\n  # c: 2\n# d\nd: 1\n',
      ['a', 'e'],
      3,
      'a:\n  b: 1\n  # c: 2\n  e: 3\n# d\nd: 1\n',
    ],
    ['quotes', "a: 'x' # why\n", ['a'], 'z', "a: 'z' # why\n"],
    ['flow', 'a: { b: 1 }\n', ['a', 'c'], { d: 'x,y' }, 'a: { b: 1, c: { d: "x,y" } }\n'],
    ['a trailing comma', 'a: [\n  1, # one\n ]\n', ['a', 1], 2, 'a: [\n  1, # one\n  2,\n ]\n'],
    ['JSON', '{\n\t"a": 1\n}', ['b', 'c'], 'x', '{\n\t"a": 1,\n\t"b": {\n\t\t"c": "x"\n\t}\n}'],
    ['minified JSON', '{"a":1}', ['b', 'c'], 'x', '{"a":1,"b":{"c":"x"}}'],
    ['an explicit key', '? a\n: 1\n', ['b'], 2, '? a\n: 1\nb: 2\n'],
    ['a kept block scalar', 'a: |+\n  x\n\n', ['b'], 2, 'a: |+\n  x\n\nb: 2\n'],
    ['a block scalar that ends the text', 'a: |\n  x', ['b'], 2, 'a: |-\n  x\nb: 2\n'],
  ])('%s', (_, text, path, value, expected) => {
    expect(set(text, path, value)).toBe(expected);
  });

  test.each([
    'y',
    'No',
    'on',
    'null',
    '~',
    '0644',
    '1e3',
    '0x1F',
    '1_000',
    '12:30',
    '2024-01-01',
    '.inf',
    '-1',
    '<<',
    '=',
    '',
    'a: b',
    'a #b',
    '*a',
    'a\u2028b',
  ])('the string %j stays a string in YAML 1.1 and 1.2', (string) => {
    const text = set('a: 1\n', [string], string);
    for (const version of ['1.1', '1.2']) expect(parse(text, { version, merge: false })[string]).toBe(string);
  });
});

describe('removal', () => {
  test.each([
    ['the last key', 'a: # why\n  b: 1\nc: 2\n', ['a', 'b'], 'a: {} # why\nc: 2\n'],
    ['a key beside a dash', '- a: 1\n  b: 2\n', [0, 'a'], '- b: 2\n'],
    ['keeps the comment above', '# head\na: 1 # own\nb: 2\n', ['a'], '# head\nb: 2\n'],
    ['the last of JSON', '{\n  "a": 1,\n  "b": 2\n}\n', ['b'], '{\n  "a": 1\n}\n'],
    ['every duplicate', 'a: 1\nb: 2\na: 3\n', ['a'], 'b: 2\n'],
    [
      'a merged key',
      'a: &a {x: 1, z: 2}\nb:\n  <<: *a\n  c: 3\n',
      ['b', 'x'],
      'a: &a {x: 1, z: 2}\nb:\n  z: 2\n  c: 3\n',
    ],
    ['an anchor', 'a: &a 0644\nb: *a\n', ['a'], 'b: 0644\n'],
    ['after a BOM', '\uFEFFa: 1\nb: 2\n', ['a'], '\uFEFFb: 2\n'],
  ])('%s', (_, text, path, expected) => {
    expect(remove(text, path)).toBe(expected);
  });

  test('documents are dropped with their separator, and appended with one', () => {
    const stream = new Stream('# licence\na: 1\n---\nb: 1\n---\n# about c\nc: 1\n');
    const [a, b, c] = stream.documents;
    expect(stream.print([undefined, b, c]).text).toBe('# licence\nb: 1\n---\n# about c\nc: 1\n');
    expect(stream.print([a, b, undefined, toNode({ d: 1 })]).text).toBe('# licence\na: 1\n---\nb: 1\n---\nd: 1\n');
  });
});

describe('edits that meet make splices that do not overlap', () => {
  /** The printed text, once it is clear that the splices give it. */
  function printed(text, change, options = () => ({})) {
    const stream = new Stream(text);
    const { text: result, splices } = stream.print(change(stream.documents), options(stream.documents));
    expect(applySplices(text, splices)).toBe(result);
    return result;
  }

  test.each([
    ['the first two', 'a: 1\n---\nb: 1\n---\nc: 1\n', [0, 1], '---\nc: 1\n'],
    ['all', '# licence\na: 1\n---\nb: 1\n', [0, 1], '# licence\n'],
    ['the last, without a line break', 'a: 1\r\n---\r\nb: 1', [1], 'a: 1'],
    ['one before a document without a marker', 'a: 1\n---\nb: 1\n...\nc: 1\n', [1], 'a: 1\n...\nc: 1\n'],
  ])('dropping documents: %s', (_, text, dropped, expected) => {
    const drop = (documents) => documents.map((each, position) => (dropped.includes(position) ? undefined : each));
    expect(printed(text, drop)).toBe(expected);
  });

  test('neighbours in brackets share the space between them', () => {
    expect(printed('[x,\n a, b\n]\n', ([list]) => [removeIn(list, [[1], [2]])])).toBe('[x\n \n]\n');
  });

  test('an outer map adds a key before blank lines that go', () => {
    const change = ([map]) => [setIn(removeIn(map, [['a', 'c']]), ['d'], toNode(1))];
    expect(printed('a:\n  b: |+\n    x\n  c: 1\n\n', change)).toBe('a:\n  b: |+\n    x\nd: 1\n');
  });

  test.each([
    ['a map that stays', '- a: 1\n  # x\n- b: 1\n', [], '- a: 1\n- b: 1\n'],
    ['a map that goes', '- a: 1\n  # x\n- b: 1\n', [[0]], '- b: 1\n'],
    ['a map whose last key goes', '- a: 1\n  b: 1\n  # x\n', [[0, 'b']], '- a: 1\n'],
    ['a map that ends in a kept block scalar', '- a: |+\n    x\n  # x\n\n- b\n', [], '- a: |+\n    x\n- b\n'],
    ['a map and its alias', '- &a\n  a: 1\n  # x\n- *a\n', [], '- &a\n  a: 1\n- *a\n'],
  ])('leaving out the closing comments of %s', (_, text, removed, expected) => {
    const options = ([list]) => ({ withoutClosingComments: list.items });
    expect(printed(text, ([list]) => [removeIn(list, removed)], options)).toBe(expected);
  });

  test('and any that do are an internal error', () => {
    expect(() => applySplices('abcdef', [deletion(0, 3), deletion(2, 4)])).toThrow('two edits overlap at offset 2');
    expect(() => applySplices('abcdef', [deletion(0, 3), insertion(1, 'x')])).toThrow('two edits overlap at offset 1');
  });
});

describe('a comment with no space before it stays a comment', () => {
  test.each([
    ['a root in brackets', '[1]# c\n', [], 'x', 'x # c\n'],
    ['a root that ends in a quote', 'a: "x"# c\n', [], { b: 'z' }, 'b: z # c\n'],
    ['a root that would end in a block scalar', 'a: "x"# c\n', [], { b: 'p\nq' }, 'b: "p\\nq" # c\n'],
    ['a value in a block', 'a: "x"# c\n', ['a'], 1, 'a: 1 # c\n'],
    ['a value in brackets', 'a: ["x"# c\n ]\n', ['a', 0], 1, 'a: [1 # c\n ]\n'],
    ['a new neighbour in brackets', 'a: ["x"# c\n ]\n', ['a', 1], 1, 'a: ["x", 1 # c\n ]\n'],
  ])('after %s', (_, text, path, value, expected) => {
    expect(set(text, path, value)).toBe(expected);
  });

  test.each([
    ['a comma', 'a: [\n  yes,# c\n  no\n ]\n', 'a: [\n  yes # c\n ]\n'],
    ['a comma and an item', 'a: [yes, "x"# c\n ]\n', 'a: [yes # c\n ]\n'],
  ])('without %s', (_, text, expected) => {
    expect(remove(text, ['a', 1])).toBe(expected);
  });
});

test.each([
  ['a: |+\n  x\n  ', 'x\n', 'a: |+\n  x\nb: 2\n'],
  ['a: >+\n  x\n\n ', 'x\n\n', 'a: >+\n  x\n\nb: 2\n'],
  ['a: |+\r\n  x\r\n  ', 'x\n', 'a: |+\r\n  x\r\nb: 2\r\n'],
  ['a: |+\n\n  ', '\n', 'a: |+\n\nb: 2\n'],
  ['a: |+\n  x\n   ', 'x\n ', 'a: |-\n  x\n   \nb: 2\n'],
  ['a: |\n  x\n  ', 'x\n', 'a: |\n  x\nb: 2\n  '],
])('the block scalar that ends %j with spaces keeps its value when a key follows', (text, value, expected) => {
  expect(valueOf(text)).toEqual({ a: value });
  expect(set(text, ['b'], 2)).toBe(expected);
});

test('an edit through an alias, or under its anchor, reaches one place', () => {
  const text = 'a: &a\n  x: 1\nb: *a\n';
  expect(set(text, ['a', 'z'], 2)).toBe('a: &a\n  x: 1\n  z: 2\nb:\n  x: 1\n');
  expect(set(text, ['b', 'z'], 2)).toBe('a: &a\n  x: 1\nb:\n  x: 1\n  z: 2\n');
});

test('a copy keeps its spelling', () => {
  const text =
    "mode: 0644\nbig: 18446744073709551615\non: yes\nq: 'on'\nf: 1.0\nt: !!str 1\nfolded: >\n  a\n  b\nflow: [a, {b: c}]\n";
  expect(writeDocuments(new Stream(text).documents)).toBe(text);
  expect(edited('{"a": 1}', (node) => setIn(node, ['b'], getIn(new Stream(text).documents[0], ['mode'])))).toBe(
    '{"a": 1, "b": 420}',
  );
});

test.each([
  ['"x \\\n  y"', 'x y'],
  ['"x \\\n\n  y"', 'x \ny'],
  ['"x\\\r\n \r\n\r\n  y"', 'x\n\ny'],
  ['"x\\\\\n\n  y"', 'x\\\ny'],
  ["'x\\\n\n  y'", 'x\\\ny'],
])('blank lines after a backslash in %j are read as kubectl reads them', (spelling, value) => {
  expect(valueOf(`a: ${spelling}\n`)).toEqual({ a: value });
});

describe('forms that kubectl accepts', () => {
  test.each([
    ['a: [\n  1,\n]\nb: {\nc: 1 # why\n}\n', { a: [1], b: { c: 1 } }],
    ['a:\n  b: "x\ny\n\nz"\n', { a: { b: 'x y\nz' } }],
    ['a: "x"# why\nb: [1]#c\nc: |#d\n  x\n', { a: 'x', b: [1], c: 'x\n' }],
    ['a:\t[1]\n', { a: [1] }],
    ['a: [\n]\nb: |\n  }\n  x\nc: |\n  ]\n', { a: [], b: '}\nx\n', c: ']\n' }],
    ['a:\n  b: [x\ny,\n&k z, "p\nq",\n\t*k]\n  c: 1\n', { a: { b: ['x y', 'z', 'p q', 'z'], c: 1 } }],
    ['a: {\nb: 1,# why\nc: two,\nd: three\n}\n', { a: { b: 1, c: 'two', d: 'three' } }],
    ['a: [\n]\nb: |\n  [\n  ]#x\nc: d#e\n', { a: [], b: '[\n]#x\n', c: 'd#e' }],
    ['a: 1\na: 2\n', { a: 2 }],
  ])('%j is read, and keeps its bytes', (text, value) => {
    expect(valueOf(text)).toEqual(value);
    expect(set(text, ['z'], 1)).toBe(`${text}z: 1\n`);
  });

  const repeated = (spelling, times) =>
    `spec:\n${Array.from({ length: times }, (_, n) => `  k${n}: ${spelling}\n`).join('')}`;

  test('one object may have 20,000 closing brackets, beside a script that has them too', () => {
    const text = `${repeated('[\n    x,\n  ]', 20_000)}script: |\n  f() {\n  }\n`;
    const { spec, script } = valueOf(text);
    expect([Object.keys(spec).length, spec.k19999, script]).toEqual([20_000, ['x'], 'f() {\n}\n']);
    expect(set(text, ['z'], 1)).toBe(`${text}z: 1\n`);
  });

  test('they may also stand left of their key', () => {
    expect(Object.keys(valueOf(repeated('[\n    x,\n]', 5000)).spec)).toHaveLength(5000);
  });

  test('the other forms have a limit, which the error names', () => {
    expect(() => new Stream(`long: ${'x'.repeat(2 ** 20)}\n${repeated('"x"# why', 200)}`)).toThrow(
      'in too many places',
    );
  });

  test('duplicate keys are found at any depth, however they are quoted', () => {
    expect(duplicateKeys(new Stream('a:\n- {b: 1, "b": 2}\nc: 1\n').documents[0])).toEqual([['a', 0, 'b']]);
  });

  test('__proto__ is an ordinary key', () => {
    expect(set('__proto__: {a: 1}\n', ['__proto__', 'b'], 2)).toBe('__proto__: {a: 1, b: 2}\n');
    expect(Object.keys(valueOf('__proto__: {a: 1}\n'))).toEqual(['__proto__']);
  });
});

describe('a large text is read in batches', () => {
  const items = (indent, special = '') =>
    Array.from(
      { length: 3000 },
      (_, n) => `${indent}- name: &n${n} item-${n}\n${indent}  first: *n0\n${n % 50 ? '' : special}`,
    ).join('');

  test.each([
    ['a compact list', `items:\n${items('')}after: 1\n`],
    ['a wide list', `items:\n${items('  ')}after:\n  - 1\n`],
    ['a list that is not at the top', `first:\n  - a\nouter:\n  inner:\n${items('  ')}`],
    ['dashes in a block scalar', `first:\n  - a\ntext: |\n${items('  ')}`],
  ])('%s', (_, text) => {
    expect(valueOf(text)).toEqual(parse(text, { maxAliasCount: -1 }));
  });

  test('a dash inside an under-indented string is no place to cut', () => {
    const { items: list } = valueOf(`items:\n- "${'- x\n'.repeat(20_000)}"\n- last\n`);
    expect(list).toHaveLength(2);
  });

  test.each([
    ['a key after a lone carriage return', '- b\rc:\n'],
    ['a key right after a quote', "- 'b'c: d\n"],
    ['the end of the document', '...\n'],
    ['dashes before a no-break space', '---\u00a0b:\n'],
  ])('no cut hides that the list ends with %s', (_, ending) => {
    const text = `items:\n${'- a\n'.repeat(5)}${ending}- e\n`;
    const outcome = (batchSize) => {
      try {
        return new Stream(text, { batchSize }).documents.map(toJson);
      } catch (error) {
        return error.message;
      }
    };
    for (let size = 1; size < text.length; size++) expect(outcome(size)).toEqual(outcome(text.length));
  });

  test('an error names its line in the whole text', () => {
    expect(() => new Stream(`items:\n${items('')}- a: b: c\n`)).toThrow('line 6002, column 7');
    expect(() => new Stream(`${'a: 1\n---\n'.repeat(9000)}a: b: c\n`)).toThrow('line 18001, column 5');
  });
});

test.each([
  ['an unclosed bracket', 'a: [1,\nb: 2\nc: 3\n', 'line 2, column 1: a bracket or quote above is not closed'],
  ['an unclosed bracket below a closed one', 'a: [\n]\nb: [1,\n# why\nc: 2\n', 'line 5, column 1: a bracket or quote'],
  ['an unclosed quote', 'a:\n  b: "x\n  c: 2\n', 'line 3, column 3: a bracket or quote above is not closed'],
  ['a missing comma below a closed bracket', 'a: [\n]\nb: ["x" "y"]\n', 'line 3, column 9: missed comma'],
  ['a key after a closing bracket', 'a:\n  b: [\n] c: 1\n', 'line 3, column 3: bad indentation'],
  ['a stray bracket below a string', 'a: [\n]\nb: x\n]\n', 'line 4'],
  ['a stray bracket at the margin', 'a:\n  b: {}\n]\n', 'line 3, column 1: end of the stream or a document separator'],
  ['a fault below a block scalar that starts with a bracket', 'a: |\n  }\n  x\nb: c: d\n', 'line 4, column 5'],
  ['an escaped #', 'a: "x\\#"\n', 'unknown escape sequence'],
  ['a code fence', '```yaml\na: 1\n```\n', 'Markdown code fence'],
  ['a no-break space', 'a:\u00a01\nb: 2\n', 'no-break space'],
  ['a JavaScript comment', '// note\n{\n  "a": 1\n}\n', 'has // or /* comments'],
  ['an unknown alias', 'a: *b\n', 'line 1, column 4: this alias has no anchor'],
  ['a circular alias', 'a: &a [*a]\n', 'inside its own anchor'],
  ['nesting', `${'['.repeat(201)}${']'.repeat(201)}`, 'nested more than 200 levels'],
  [
    'nesting through aliases',
    `a0: &a0 1\n${Array.from({ length: 300 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]\n`).join('')}`,
    'nested more than 200',
  ],
])('%s is refused', (_, text, message) => {
  expect(() => new Stream(text)).toThrow(message);
});

test('200 levels are accepted', () => {
  expect(JSON.stringify(valueOf(`${'['.repeat(200)}1${']'.repeat(200)}`))).toHaveLength(401);
});
