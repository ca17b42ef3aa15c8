import { expect, test } from '@jest/globals';
import { valueFor } from './setters';

test.each([
  ['old.example.com', '.example.com'],
  ['.example.com', '.example.com'],
  ['other', '.${domain}.com'],
])('with an empty setter, %s gives %s', (current, expected) => {
  expect(valueFor('${host}.${domain}.com', new Map([['host', '']]), current)).toBe(expected);
});
