import { expect, test } from '@jest/globals';
import { CASES, edited } from '../../../../test/immutable-cases';
import { object } from '../../../../test/objects';
import { formatTypeName, Resource } from '../../../../lib/krm';
import { toMapping } from '../../../../lib/yaml';
import { refusalsBetween } from './refusals';
import { IMMUTABLE_FIELDS } from './table';

const refusals = (before, after) =>
  refusalsBetween({ before: new Resource(toMapping(before)), after: new Resource(toMapping(after)) });

test.each(CASES)('$title', ({ before, after, code }) => {
  const codes = refusals(before, after).map(({ doubt }) => (doubt ? 'may-be-refused' : 'immutable-field'));
  expect(codes).toEqual(code ? [code] : []);
});

test('every row has a case that the server refuses, and its type one that the server accepts', () => {
  for (const [type, rows] of IMMUTABLE_FIELDS) {
    const cases = CASES.filter(({ before }) => formatTypeName(new Resource(toMapping(before))) === type);
    const refused = cases.filter(({ isRefused }) => isRefused);
    const shown = refused.flatMap(({ before, after }) => refusals(before, after).map(({ row }) => row));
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
