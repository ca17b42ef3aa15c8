import { expect, test } from '@jest/globals';
import { Dice, randomValue } from '../../test/random-yaml';
import { getIn, setAllIn, setIn, Stream, toNode } from '.';

const TEXT = 'a: # why\n  a: 1\n  b: [x, {a: 0644}]\n  c:\nb:\n- a: 1 # one\n- - x\n';

function printedAfter(edit) {
  const stream = new Stream(TEXT);
  try {
    return stream.print([edit(stream.documents[0])]).text;
  } catch (error) {
    return error.constructor.name;
  }
}

test('setAllIn prints what one setIn after the other does, or fails as that does', () => {
  const outcomes = new Set();
  for (let seed = 0; seed < 3000; seed++) {
    const dice = new Dice(seed);
    const steps = () => Array.from({ length: 1 + dice.below(2) }, () => dice.pick(['a', 'b', 'c', 'd', 0, 1, 2, 3]));
    const edits = Array.from({ length: 1 + dice.below(4) }, () => ({
      path: [dice.pick(['a', 'b', 'c']), ...steps()],
      value: toNode(randomValue(dice, 1)),
    }));
    const oneByOne = printedAfter((root) => edits.reduce((node, { path, value }) => setIn(node, path, value), root));
    expect(printedAfter((root) => setAllIn(root, edits))).toBe(oneByOne);
    outcomes.add(oneByOne);
  }
  expect(outcomes).toContain('ShapeError');
  expect(outcomes.size).toBeGreaterThan(200);
});

test('setAllIn gives back the same tree if every value is there already', () => {
  const [root] = new Stream(TEXT).documents;
  const paths = [
    ['a', 'a'],
    ['a', 'b', 0],
    ['a', 'b', 1, 'a'],
  ];
  const edits = paths.map((path) => ({ path, value: getIn(root, path) }));
  expect(setAllIn(root, edits)).toBe(root);
  expect(setAllIn(root, [])).toBe(root);
});
