import { expect, test } from '@jest/globals';
import { globTest } from './glob';

test.each([
  ['*.yaml', 'a/.b/c.yaml', true],
  ['*.yaml', 'a-yaml', false],
  ['a/**/b', 'a/b', false],
  ['{a,b/{c,d}}.y?ml', 'b/d.yaml', true],
  ['[!a-c].json', 'b.json', false],
  ['[a-c].json', 'b.json', true],
  ['a,\\*(', 'a,*(', true],
])('%s against %s: %s', (pattern, path, expected) => {
  expect(globTest(pattern, { hasBraces: true })(path)).toBe(expected);
});

test('braces are ordinary characters unless they are asked for', () => {
  expect(['a', '{a,b}'].map(globTest('{a,b}'))).toEqual([false, true]);
});

test.each(['{a', '[z-a]'])('%s is malformed', (pattern) => {
  expect(() => globTest(pattern, { hasBraces: true })).toThrow(`its pattern ${pattern} is malformed`);
});
