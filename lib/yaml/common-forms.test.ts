import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Dice, randomYaml } from '../../test/random-yaml';
import { DEFAULT_BATCH_SIZE } from './batches';
import { readCommonForms } from './common-forms';
import { YamlError } from './error';
import { scan } from './scan';
import { Form, NONE, ScannedText, Trait } from './source';

const RUNS = { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) };

function rowOf(source, at) {
  const form = source.form(at);
  const traits = [Trait.Flow, Trait.Json, Trait.Aliases, Trait.Searchable].filter((trait) => source.has(at, trait));
  const isScalar = form !== Form.Alias && !source.isCollection(at);
  // js-yaml also has a plain scalar decoded if only a comment follows it further in, which makes no difference.
  const decoding = form !== Form.Plain && [source.has(at, Trait.Encoded), source.encoded.get(at)?.indent];
  const place = [source.outerStart(at), source.start(at), source.end(at), source.next(at), source.parent(at)];
  return JSON.stringify([form, traits, place, source.resolve(at), isScalar && source.scalarText(at), decoding]);
}

/** All that the table says, or the error. */
function outcome(text, batchSize, takesShortCut) {
  try {
    const source = scan(text, batchSize, takesShortCut);
    const rows = Array.from({ length: source.size }, (_, at) => rowOf(source, at));
    const strays = [...source.encoded.keys()].filter((at) => at >= source.size || !source.has(at, Trait.Encoded));
    return { rows, strays, roots: source.roots, unusualMaps: source.unusualMaps };
  } catch (error) {
    if (error instanceof YamlError) return { error: error.message };
    throw error;
  }
}

function expectSameAsJsYaml(text, batchSize = DEFAULT_BATCH_SIZE) {
  const actual = outcome(text, batchSize, true);
  expect({ text, ...actual }).toEqual({ text, ...outcome(text, batchSize, false) });
  return actual;
}

/** The part of the text that the short cut leaves. */
const leftOf = (text) => text.slice(readCommonForms(new ScannedText(text), 0, NONE)?.offset ?? 0);

describe('the short cut', () => {
  test.each([
    ['maps and lists', 'a:\n  b: 1\nc:\n- d: 2\n  e:\n    - f\n- g\n'],
    ['empty values', 'a:\nb:   # why\nc:\n'],
    ['comments and documents', '# head\n\n---\na: 1 # why\n   # more\n\n---\n- b\n# foot\n'],
    ['plain scalars', 'a: http://b:80/c#d  e\n-f: --g=[h]\n.i: grüß\n'],
    ['quotes', `"a": 'b'\nc: "d\\n\\""\n'e''': ''\n`],
    ['brackets', 'a: [b, "c", {d: [], e: f g}, ]\nh: {}\n'],
    ['block scalars', 'a: |\n  b\n\n   \t# c\n\n # d\ne:\n- >-\n f\n- |+\n  g\n\n'],
    ['repeated keys', 'a: 1\n"a": 2\n<<: {b: 3}\n'],
  ])('reads %s', (_, text) => {
    expect(leftOf(text)).toBe('');
    expectSameAsJsYaml(text);
  });

  test.each([
    ['an anchor', 'b: &c 1\n'],
    ['a tag', 'b: !!str 1\n'],
    ['a scalar on two lines', 'b: c\n  d\n'],
    ['JSON', 'b: {"c": 1}\n'],
    ['a carriage return', 'b: 1\r\n'],
    ['a control character', 'b: |\n  \x07\n'],
    ['a second colon', 'b: c: d\n'],
    ['a wrong indentation', 'b:\n    c: 1\n  d: 2\n'],
    ['too many levels', `b: ${'['.repeat(205)}${']'.repeat(205)}\n`],
  ])('takes back the document that has %s', (_, fault) => {
    const second = `---\nx: {y: "\\n", y: 2}\n${fault}`;
    expect(leftOf(`a: 1\n${second}`)).toBe(second);
    expectSameAsJsYaml(`a: 1\n${second}`);
  });

  test('takes indented dashes for no document marker', () => {
    expect(expectSameAsJsYaml('\n ---\na: 1\n')).toHaveProperty('error');
  });

  test.each([
    ['list', 'items:\n', (body) => `- a: ${body}\n`],
    ['stream', '', (body) => `---\na: ${body}\n`],
  ])('goes on after an uncommon part of a long %s, and beyond its own reach', (_, head, part) => {
    const parts = (count) => part('x'.repeat(1000)).repeat(count);
    const uncommon = part(`!!str ${'y'.repeat(1000)}`);
    const text = head + parts(100) + uncommon + parts(1200);
    const { cuts } = scan(text, DEFAULT_BATCH_SIZE);
    expect(cuts[0]).toBe(text.indexOf(uncommon));
    expect(cuts.length).toBeLessThanOrEqual(3);
    expectSameAsJsYaml(text);
  });

  test('leaves a long list in batches when a short one comes first', () => {
    const text = `results:\n${'- message: a\n'.repeat(50)}items:\n${'- kind: &k Pod\n'.repeat(10_000)}`;
    expect(scan(text, DEFAULT_BATCH_SIZE).cuts.length).toBeGreaterThan(4);
  });
});

const KEYS = ['a', 'b', 'name', 'a.b/c', '"a"', "'q k'", 'two words', '<<', '""', '-k', '"e\\n"'];
const SCALARS = ['a', 'two words', '"on"', "'it''s'", '-1', '--x=y', '"x\\ty"', "''", 'grüß', '.5'];
const OUTSIDE_BRACKETS = ['a:b', 'c#d', 'e, [f]', 'g - h', '$(i)', 'j "k'];
const SLIPS = [
  ...' \n\t\r:#-"\'\\[]{},|>+?&*!%.a2\0\x7f\x85\xa0\u2028\ufeff😀',
  ': ',
  ' #',
  '- ',
  '\n---\n',
  '\n...\n',
  '\n ',
];

/** Documents in the common forms alone. */
function commonYaml(dice) {
  const some = (make) => Array.from({ length: 1 + dice.below(3) }, make);
  const spaces = (most) => ' '.repeat(dice.below(most + 1));
  const idleLine = () => `${spaces(6)}${dice.pick(['', '# c'])}\n`;
  const lineEnd = () => `${dice.pick(['', '', '', ' ', ' # c'])}\n${dice.chance(15) ? idleLine() : ''}`;

  function flow(depth) {
    if (depth === 0 || dice.chance(60)) return dice.pick(SCALARS);
    const [open, close, key] = dice.pick([['[', ']', ''], ['{', '}', `${dice.pick(['a', "'b'"])}: `]]); // prettier-ignore
    const entries = dice.chance(15) ? [] : some(() => key + flow(depth - 1));
    return open + spaces(1) + entries.join(`,${spaces(1)}`) + spaces(1) + close;
  }

  function beside(pad) {
    if (dice.chance(80)) return (dice.chance(20) ? dice.pick(OUTSIDE_BRACKETS) : flow(2)) + lineEnd();
    const inner = `${pad} ${spaces(2)}`;
    const lines = some(() => dice.pick([`${inner}${spaces(2)}# b: \t"c\n`, `${spaces(8)}\n`, '']));
    return `${dice.pick(['|', '|-', '|+', '>'])}\n${inner}a\n${lines.join('')}`;
  }

  function value(depth, pad) {
    const roll = dice.below(100);
    if (roll < 10) return lineEnd();
    if (depth === 0 || roll < 55) return ` ${spaces(1)}${beside(pad)}`;
    return lineEnd() + (roll < 80 ? map(depth - 1, `${pad} ${spaces(2)}`) : list(depth - 1, pad + spaces(2)));
  }

  const map = (depth, pad) => some(() => `${pad}${dice.pick(KEYS)}:${value(depth, pad)}`).join('');
  const item = (depth, pad) => (dice.chance(50) ? beside(pad) : map(depth, `${pad}  `).trimStart());
  const list = (depth, pad) => some(() => `${pad}- ${item(depth, pad)}`).join('');

  const pad = spaces(2);
  if (dice.chance(40)) return `items:\n${some(() => list(1, pad)).join('')}${dice.chance(50) ? map(1, '') : ''}`;
  return dice.pick(['', '---\n', '# c\n']) + some(() => dice.pick([map, map, list])(2, '')).join('---\n');
}

function withSlip(dice, text) {
  const at = dice.below(text.length + 1);
  return text.slice(0, at) + (dice.chance(75) ? dice.pick(SLIPS) : '') + text.slice(at + dice.below(3));
}

function forSeeds(check) {
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => void check(new Dice(seed))),
    RUNS,
  );
}

describe('with the short cut or without, the table or the error is the same', () => {
  const batchSize = (dice) => dice.pick([1, 20, DEFAULT_BATCH_SIZE]);

  test('for the common forms', () => {
    forSeeds((dice) => {
      const text = commonYaml(dice);
      expect(leftOf(text)).toBe('');
      expect(expectSameAsJsYaml(text, batchSize(dice))).not.toHaveProperty('error');
    });
  });

  test('for those with a slip', () => {
    const seen = { readWhole: 0, refused: 0 };
    forSeeds((dice) => {
      const text = withSlip(dice, commonYaml(dice));
      if (leftOf(text) === '') seen.readWhole++;
      if (expectSameAsJsYaml(text, batchSize(dice)).error) seen.refused++;
    });
    expect(Math.min(seen.readWhole, seen.refused)).toBeGreaterThan(RUNS.numRuns * 0.1);
  });

  test('for all forms', () => {
    forSeeds((dice) => expectSameAsJsYaml(randomYaml(dice), batchSize(dice)));
  });
});
