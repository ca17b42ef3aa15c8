import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parse } from 'yaml';
import { Dice } from '../../test/random-yaml';
import { Stream, toJson } from '../yaml';
import { Resource } from './resource';

const RUNS = { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) };
const LABEL = ['metadata', 'labels', 'k'];

/** The text after the changes, once another parser has read the expected value from it. */
function edited(text, ...changes) {
  const stream = new Stream(text);
  const resource = new Resource(stream.documents[0]);
  for (const change of changes) change(resource);
  const printed = stream.print([resource.node]).text;
  expect([printed, parse(printed, { merge: true })]).toEqual([printed, toJson(resource.node)]);
  expect(new Stream(printed).means([resource.node])).toBe(true);
  return printed;
}
const label = (resource) => resource.set(LABEL, 'v');
const unlabel = (resource) => resource.remove(LABEL);

describe.each(['\n', '\r\n'])('with the line end %j', (eol) => {
  const inMetadata = (lines) => `metadata:\n  name: a\n${lines}spec: 1\n`.replaceAll('\n', eol);

  test.each([
    ['null', '  labels: # why\n    # a: b\n', '  labels: # why\n    # a: b\n    k: v\n'],
    ['null, far indented', '  labels: # why\n        # a: b\n', '  labels: # why\n        # a: b\n    k: v\n'],
    ['{}', '  labels: {} # why\n    # a: b\n', '  labels: # why\n    # a: b\n    k: v\n'],
    ['open brackets', '  labels: { # why\n    # a: b\n   }\n', '  labels: { # why\n    # a: b\n     k: v\n   }\n'],
  ])('labels that were %s keep their comments, and leave them when they go', (_, before, labelled) => {
    expect(edited(inMetadata(before), label)).toBe(inMetadata(labelled));
    const unlabelled = inMetadata('  # why\n  # a: b\n');
    expect(edited(inMetadata(labelled), unlabel)).toBe(unlabelled);
    expect(edited(inMetadata(before), label, unlabel)).toBe(unlabelled);
  });

  test('a label takes the comments beside it and indented below it, and no others', () => {
    const text = inMetadata('  labels:\n    # above\n    k: v # beside\n      # deeper\n    # below\n');
    expect(edited(text, unlabel)).toBe(inMetadata('  # above\n  # below\n'));
  });

  test('a map that is removed outright takes its comments along', () => {
    const text = inMetadata('  # above\n  labels: # why\n    # a: b\n    k: v\n');
    expect(edited(text, (resource) => resource.remove(['metadata', 'labels']))).toBe(inMetadata('  # above\n'));
  });
});

test.each([
  [
    'in a block',
    'spec: # 1\n  a: # 2\n    # 3\n    b: # 4\n      c: x # c\n',
    'spec: {} # 1\n  # 2\n    # 3\n    # 4\n',
  ],
  [
    'after a block scalar',
    'spec:\n  s: |\n    x\n  a:\n    # 1\n    b: {c: x} # 2\n',
    'spec:\n  s: |\n    x\n  # 1\n  # 2\n',
  ],
  ['in brackets', 'spec: {s: x, a: { # 1\n  b: {c: x}}}\n', 'spec: {s: x\n  # 1\n  }\n'],
  ['in brackets that stay', 'spec: { # 1\n  a: {b: {c: x}}, # 2\n }\n', 'spec: { # 1\n  # 2\n }\n'],
])('pruned parents leave their comments %s', (_, text, expected) => {
  expect(edited(text, (resource) => resource.prune(['spec', 'a', 'b', 'c']))).toBe(expected);
});

test('a list goes when it is empty, whatever comments it has', () => {
  const strip = (resource) => {
    resource.remove(['secrets', 0]);
    resource.removeIfEmpty(['secrets'], { inside: [] });
  };
  expect(edited('a: 1\nsecrets: # why\n# - b\n- c # token\n', strip)).toBe('a: 1\n# why\n# - b\n');
});

test.each([
  [
    'before',
    'metadata:\n  labels: # why\n    k: v\n  annotations:\n    a: b\n',
    'metadata:\n  # why\n\n  annotations:\n    a: b\n',
  ],
  [
    'after',
    'metadata:\n  annotations:\n    a: b\n  labels: # why\n    k: v\nz: 1\n',
    'metadata:\n  annotations:\n    a: b\n  # why\n\nz: 1\n',
  ],
])('a blank line keeps kpt from dropping comments that are left %s its annotations', (_, text, expected) => {
  expect(edited(text, unlabel)).toBe(expected);
});

test('labels beside a dash leave their comments there', () => {
  const text = 'a:\n- labels: # why\n    # a: b\n    k: v\n  name: x\n';
  const expected = 'a:\n- # why\n  # a: b\n\n  name: x\n';
  expect(edited(text, (resource) => resource.remove(['a', 0, 'labels', 'k']))).toBe(expected);
});

test('a merge that labelling writes out leaves its comment', () => {
  const text = 'metadata:\n  labels: &l\n    a: b\nspec:\n  <<: *l # shared\n  c: d\n';
  expect(edited(text, label)).toBe('metadata:\n  labels: &l\n    a: b\n    k: v\nspec:\n  # shared\n  a: b\n  c: d\n');
});

test('a comment above a leading comma outlives the entry before it', () => {
  const text = 'spec: { a: 1\n  # about b\n  , b: 2 }\n';
  expect(edited(text, (resource) => resource.remove(['spec', 'a']))).toBe('spec: {\n  # about b\n  b: 2 }\n');
});

/** Nested maps along a path, in mixed styles. Their comments say `keep`, but for one beside the path's last key. */
function commentedMaps(dice, path, hasLeaf) {
  let serial = 0;
  const beside = () => (dice.chance(50) ? ` # keep${serial++}` : '');
  const lines = (pad) =>
    dice.chance(40) ? `${dice.pick(['', '', '\n'])}${pad}# keep${serial++}: x\n${lines(pad)}` : '';
  const neighbour = (name, write) => (dice.chance(25) ? [write(name)] : []);

  function flow([key, ...rest], pad) {
    const inner = `${pad}  `;
    const own = rest.length > 0 ? [`${key}: ${flow(rest, inner)}`] : hasLeaf ? [`${key}: v`] : [];
    const other = (name) => `${name}: x`;
    const members = [...neighbour('before', other), ...own, ...neighbour('after', other)];
    if (dice.chance(40)) return `{${members.join(', ')}}`;
    const written = members.map((member, position) => {
      const comma = position < members.length - 1 || dice.chance(50) ? ',' : '';
      return `${inner}${member}${comma}${member === `${key}: v` ? ' # goes' : beside()}\n${lines(inner)}`;
    });
    return `{${beside()}\n${lines(inner)}${written.join('')}${pad} }`;
  }

  function value(keys, pad) {
    if (dice.chance(25)) return ` ${flow(keys, pad)}${beside()}\n${lines(`${pad}  `)}`;
    return `${beside()}\n${block(keys, pad + dice.pick(['  ', '    ']))}`;
  }

  function block([key, ...rest], pad) {
    const own = rest.length > 0 ? [`${key}:${value(rest, pad)}`] : hasLeaf ? [`${key}: v # goes\n`] : [];
    const other = (name) => (dice.chance(70) ? `${name}: x${beside()}\n` : `${name}: |\n${pad}  x\n`);
    const members = [...neighbour('before', other), ...own, ...neighbour('after', other)];
    return lines(dice.pick([pad, pad, ''])) + members.map((member) => pad + member + lines(pad)).join('');
  }

  const text = block(path, '');
  const ended = dice.chance(15) && !text.endsWith('  x\n') ? text.trimEnd() : text;
  return dice.chance(20) ? ended.replaceAll('\n', '\r\n') : ended;
}

test('setting a key and taking it away again gives back every comment, once and in order', () => {
  const comments = (text) => text.match(/# (keep\d+|goes)/g) ?? [];
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
      const dice = new Dice(seed);
      const path = dice.pick([LABEL, ['metadata', 'annotations', 'k'], ['spec', 'a', 'b', 'k']]);
      const text = commentedMaps(dice, path, dice.chance(40));
      const set = (resource) => resource.set(path, 'v');
      const takeAway = dice.pick([(resource) => resource.remove(path), (resource) => resource.prune(path)]);

      const withKey = edited(text, set);
      expect([text, comments(withKey)]).toEqual([text, comments(text)]);
      const kept = comments(text).filter((comment) => comment !== '# goes');
      for (const result of [edited(withKey, takeAway), edited(text, set, takeAway)]) {
        expect([text, comments(result).filter((comment) => comment !== '# goes')]).toEqual([text, kept]);
        if (text.includes('\r')) expect(result).not.toMatch(/(?<!\r)\n/);
      }
    }),
    RUNS,
  );
});
