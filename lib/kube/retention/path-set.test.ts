import { expect, test } from '@jest/globals';
import { firstCovering } from './path-set';

test.each([
  [['a', 'b', 'c'], 0],
  [['a', 'x'], 1],
  [['list', 1, 'name'], 2],
  [['list'], undefined],
  [['ab'], undefined],
])('the first entry that covers %j is %s', (path, position) => {
  const entries = [[['a', 'b']], [['z'], ['a']], [['list', 1]], [['a', 'x']], [['list', 1]]];
  expect(firstCovering(entries, (paths) => paths)(path)).toBe(entries[position]);
});
