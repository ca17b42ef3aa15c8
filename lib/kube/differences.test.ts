import { expect, test } from '@jest/globals';
import { Resource } from '../krm';
import { toMapping, toNode } from '../yaml';
import { changesBetween, differences, isRemoval } from './differences';

const changes = (before, after) =>
  changesBetween(new Resource(toMapping(before)), new Resource(toMapping(after))).map(
    (each) => `${isRemoval(each) ? '-' : '~'} ${each.keyedPath}`,
  );

const [A, B] = [{ name: 'a' }, { name: 'b' }];

test.each([
  [{ a: { b: 1, c: 2 } }, { a: { b: 2 } }, ['~ a.b', '- a.c']],
  [{ a: null }, {}, []],
  [{ list: [A, B] }, { list: [B] }, ['- list[name="a"]']],
  [{ list: [A, B] }, { list: [{ ...B, size: 1 }, A] }, ['~ list', '~ list[name="b"].size']],
  [{ list: [{ size: 1 }] }, { list: [{ size: 2 }] }, ['~ list[0].size']],
  [{ list: ['a', 'b'] }, { list: ['a', 'c'] }, ['~ list']],
  [{ list: ['a', 'b'] }, { list: ['a'] }, ['- list']],
  [{ metadata: { labels: { a: '1' } } }, { metadata: { namespace: 'default' } }, ['- metadata.labels.a']],
  [{ apiVersion: 'a/v1' }, { apiVersion: 'a/v2' }, []],
])('from %j to %j changes %j', (before, after, expected) => {
  expect(changes(before, after)).toEqual(expected);
});

test('without options, null counts and elements go by position', () => {
  const found = differences(toNode({ a: null, list: [A, B] }), toNode({ list: [B, B] }), {});
  expect(found.map(({ path }) => path)).toEqual([['list', 0, 'name'], ['a']]);
});
