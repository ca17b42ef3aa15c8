import { expect, test } from '@jest/globals';
import { toMapping } from '../yaml';
import { anyOf, indexBySelector, Resource, unmatched } from '.';

const resource = (apiVersion, kind, metadata) => new Resource(toMapping({ apiVersion, kind, metadata }));

const WEB = resource('apps/v1', 'Deployment', { name: 'web', namespace: 'shop', labels: { a: 'x,y', b: 'z' } });
const DB = resource('sql.example.com/v1', 'Database', { name: 'db', annotations: { a: '' } });

const CASES = [
  ['*', [WEB, DB]],
  ['*/web', [WEB]],
  ['*.example.com', [DB]],
  ['Deployment', [WEB]],
  ['Deployment/', []],
  ['Deployment.apps/web', [WEB]],
  ['Deployment.core/web', []],
  ['Database/web', []],
  [{}, [WEB, DB]],
  [{ name: 'web', namespace: 'shop' }, [WEB]],
  [{ name: 'web', namespace: 'blog' }, []],
  [{ apiVersion: 'sql.example.com/v1', name: '' }, [DB]],
  [{ labels: { a: 'x,y', b: 'z' } }, [WEB]],
  [{ labels: { a: 'x', b: 'y,z' } }, []],
  [{ labels: { a: '' } }, []],
  [{ annotations: { a: '' } }, [DB]],
];

test('an index finds every selector that matches, and no other', () => {
  const matching = indexBySelector(CASES, ([selector]) => selector);
  for (const object of [WEB, DB]) {
    const expected = CASES.filter(([, objects]) => objects.includes(object));
    expect(matching(object).sort((a, b) => CASES.indexOf(a) - CASES.indexOf(b))).toEqual(expected);
  }
});

test.each(CASES)('%j matches the same alone as among many', (selector, expected) => {
  const others = Array.from({ length: 50 }, (_, n) => `Deployment/other-${n}`);
  expect([WEB, DB].filter(anyOf([selector]))).toEqual(expected);
  expect([WEB, DB].filter(anyOf([...others, selector]))).toEqual(expected);
});

test('the selectors that match nothing are named in their order', () => {
  const all = CASES.map(([selector]) => selector);
  const expected = CASES.filter(([, objects]) => objects.length === 0).map(([selector]) => selector);
  expect(unmatched(all, [WEB, DB])).toEqual(expected);
});
