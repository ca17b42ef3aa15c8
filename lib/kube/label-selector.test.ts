import { expect, test } from '@jest/globals';
import { parseRequirement } from './label-selector';

const LONGEST = 'x'.repeat(63);

test.each([
  ['example.com/Tier_1', 'any'],
  ['l=', ''],
  ['l in (a, b)', 'b'],
  ['l in (a,)', ''],
  ['l notin (a)', undefined],
  [`${LONGEST}=${LONGEST}`, LONGEST],
])('%s holds for %j', (term, value) => {
  expect(parseRequirement(term).holds(value)).toBe(true);
});

test.each([
  '!a/b/c',
  '/a',
  'a/',
  'a-',
  'Example.com/a',
  'a..b/c',
  `${LONGEST}x`,
  'l=-a',
  `l=${LONGEST}x`,
  'l notin (a b)',
])('%s is unreadable, as it is for Kubernetes', (term) => {
  expect(parseRequirement(term)).toBeUndefined();
});
