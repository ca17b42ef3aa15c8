import { expect, test } from '@jest/globals';
import { clusterKey, ObjectIndex } from './object-id';

const web = (namespace, group = 'apps') => ({ group, kind: 'Deployment', namespace, name: 'web' });

test.each([
  ['shop', ['shop', 'test'], ['shop']],
  ['shop', ['test'], []],
  ['shop', [''], ['']],
  ['', [''], ['']],
  ['', ['shop', 'test'], ['shop', 'test']],
  ['{{namespace}}', ['shop'], ['shop']],
])('a manifest in "%s" may have become, of the objects in %j, those in %j', (stated, live, expected) => {
  const index = new ObjectIndex(live, web);
  expect(index.matching(web(stated))).toEqual(expected);
});

test('two manifests mean one object whether or not they spell out the default namespace, or use the old group', () => {
  expect(clusterKey(web('', 'extensions'))).toBe(clusterKey(web('default')));
  expect(clusterKey(web(''))).not.toBe(clusterKey(web('shop')));
});
