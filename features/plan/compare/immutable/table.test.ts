import { describe, expect, test } from '@jest/globals';
import { STORE_CRD } from '../../../../test/fixed-crd';
import { casesFor, edited } from '../../../../test/immutable-cases';
import { object } from '../../../../test/objects';
import { asResource, METHODS, refusalsInPlan } from '../../../../test/refusals';
import { formatTypeName } from '../../../../lib/krm';
import { refusalsBetween } from './refusals';
import { IMMUTABLE_FIELDS } from './table';

const CASES = casesFor('server-side');

const refusals = (before, after) =>
  refusalsBetween({ before: asResource(before), after: asResource(after), method: 'server-side' });
const codesOf = ({ before, after }, method) =>
  refusalsInPlan(before, after, method, [STORE_CRD]).map(({ code }) => code);

describe.each(METHODS)('under %s apply', (method) => {
  test.each(casesFor(method))('$title', (each) => {
    expect(codesOf(each, method)).toEqual(each.code ? [each.code] : []);
  });
});

test('what only one method refuses is a warning where the method is unknown', () => {
  const cases = CASES.filter(({ code }) => code === 'default-remains');
  expect(cases.map((each) => codesOf(each, 'unknown'))).toEqual(Array(4).fill(['may-be-refused']));
});

test('every row has a case that the server refuses, and its type one that the server accepts', () => {
  for (const [type, rows] of IMMUTABLE_FIELDS) {
    const cases = CASES.filter(({ before }) => formatTypeName(asResource(before)) === type);
    // A row for fields behind a feature gate cannot be refused by a server whose gates are off.
    const shown = cases.flatMap(({ before, after, isRefused }) =>
      refusals(before, after).flatMap(({ row, doubt }) => (isRefused || doubt?.includes('feature gate') ? row : [])),
    );
    expect(rows.filter((row) => !shown.includes(row)).map(({ path }) => `${type} ${path.join('.')}`)).toEqual([]);
    expect([type, cases.some(({ code }) => !code)]).toEqual([type, true]);
  }
});

test('a selector that the old group made up equals the same one spelt out', () => {
  const old = object('extensions/v1beta1 Deployment web', {
    spec: { template: { metadata: { labels: { app: 'web' } } } },
  });
  const withSelector = (app) => edited(old, { apiVersion: 'apps/v1', 'spec.selector.matchLabels.app': app });
  expect(refusals(old, withSelector('web'))).toEqual([]);
  expect(refusals(old, withSelector('other'))).toHaveLength(1);
});

test('a value that SOPS has encrypted anew is not known to differ, but a new key is', () => {
  const secret = object('v1 Secret key', { immutable: true, stringData: { a: 'ENC[AES256_GCM,data:one]' } });
  expect(refusals(secret, edited(secret, { 'stringData.a': 'ENC[AES256_GCM,data:two]' }))).toEqual([]);
  expect(refusals(secret, edited(secret, { 'stringData.b': 'ENC[AES256_GCM,data:two]' }))).toHaveLength(1);
});
