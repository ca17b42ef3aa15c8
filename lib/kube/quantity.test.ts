import { expect, test } from '@jest/globals';
import { toNode } from '../yaml';
import { compareQuantities, isRespeltQuantity } from './quantity';

const sameQuantity = (a, b) => isRespeltQuantity(toNode(a), toNode(b), ['limits', 'cpu']);

test.each([
  ['0.5', '500m'],
  ['.5', '+500000u'],
  ['1.', '1000000000n'],
  ['1.5Gi', '1536Mi'],
  ['1Ki', '1024'],
  ['1e3', '1k'],
  ['1E3', '1e+3'],
  ['1E', '1e18'],
  ['1Ei', '1152921504606846976'],
  ['12e-3', '12m'],
  ['007', '7.000'],
  ['-0', '0Gi'],
  ['-1k', '-1000'],
  ['10e999999998', '1e999999999'],
])('%s is %s', (a, b) => {
  expect([sameQuantity(a, b), compareQuantities(a, b), compareQuantities(b, a)]).toEqual([true, 0, 0]);
});

test('quantities are ordered, also where floating point cannot tell them apart', () => {
  const rising = '-1Gi -1G -1m 0 1e-999999999 1n 999m 1 1001m 1M 1Mi 9007199254740992 9007199254740993 1e999999999';
  rising.split(' ').forEach((a, i, all) => {
    expect(all.map((b) => compareQuantities(a, b))).toEqual(all.map((_, j) => Math.sign(i - j)));
  });
});

test.each(['', '.', 'm', '1K', '1ki', '1mi', '1 Gi', '1GB', '1e', '1e1.5', '1e3k', '0x10', '1_000', '50%', '--1'])(
  '"%s" is no quantity',
  (text) => {
    expect([compareQuantities(text, '1'), compareQuantities('1', text)]).toEqual([undefined, undefined]);
    expect(sameQuantity(text, text)).toBe(false);
  },
);
