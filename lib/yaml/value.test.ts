import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Dice, randomYaml } from '../../test/random-yaml';
import { equal, Mapping, Stream, toNode } from '.';
import { fingerprint } from './value';

const read = (text) => new Stream(text).documents[0];

describe('a map with a new key, against what is read back', () => {
  const OLD = 'a: 1\nb: |\n  text\nc:\n- x\n';
  const isEqual = (text, old = OLD) => equal(read(old).with('new', toNode('value')), read(text));

  test.each([
    ['the same text', `${OLD}new: value\n`],
    ['the key elsewhere', `new: value\n${OLD}`],
    ['another spelling', 'c: [x]\na: 0x1\nb: "text\\n"\nnew: value\n'],
  ])('is equal with %s', (_, text) => {
    expect(isEqual(text)).toBe(true);
  });

  test.each([
    ['no such key', OLD],
    ['another value for it', `${OLD}new: other\n`],
    ['the key twice', `new: value\n${OLD}new: other\n`],
    ['one more key', `${OLD}new: value\nd: 1\n`],
    ['a lost key', `${OLD.replace('a: 1\n', '')}new: value\n`],
    ['a changed neighbour', `${OLD.replace('1', '2')}new: value\n`],
    ['a line that has run into a block', `${OLD.replace('text\n', 'text\n  # more\n')}new: value\n`],
    ['a longer list', `${OLD}- y\nnew: value\n`],
    ['a block that has lost its last line break', 'new: value\na: 1\nb: |\n  text', 'a: 1\nb: |\n  text\n'],
    ['a block that keeps one more blank line', 'b: |+\n  text\n\nnew: value\n', 'b: |+\n  text\n'],
    ['an alias that means something else', 'new: &x value\nb: *x\n', 'new: &x old\nb: *x\n'],
    ['a tag on a key', '!!str on: 1\nb: !!str\nnew: value\n', 'on: 1\nb:\n'],
  ])('differs with %s', (_, text, old = OLD) => {
    expect(isEqual(text, old)).toBe(false);
  });

  test('differs where the same text stands further in', () => {
    const inner = (text) => read(text).get('m');
    const edited = inner('m:\n  b: |1\n    text\n').with('new', toNode('value'));
    expect(equal(edited, inner('m:\n b: |1\n    text\n new: value\n'))).toBe(false);
  });

  test('is equal exactly if their decoded values are, however the new text is damaged', () => {
    const outcomes = new Set();
    const property = fc.property(
      fc.nat(),
      fc.nat(),
      fc.constantFrom('', ' ', '\n', '#', ' x\n'),
      (seed, at, insert) => {
        const stream = new Stream(randomYaml(new Dice(seed)));
        const wanted = stream.documents.map((node) => (node instanceof Mapping ? node.with('new', toNode(1)) : node));
        const { text } = stream.print(wanted);
        const place = at % (text.length + 1);
        const damaged = Stream.tryToRead(text.slice(0, place) + insert + text.slice(place + (seed % 2)));
        damaged?.documents.slice(0, wanted.length).forEach((node, position) => {
          const outcome = equal(wanted[position], node);
          expect(outcome).toBe(fingerprint(wanted[position]) === fingerprint(node));
          outcomes.add(outcome);
        });
      },
    );
    fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) });
    expect(outcomes.size).toBe(2);
  });
});
