import { expect, test } from '@jest/globals';
import { Resource } from '../../lib/krm';
import { toMapping } from '../../lib/yaml';
import { selectorOf } from './exceptions';
import { reachIndex } from './reach-index';

const EXCEPTIONS = {
  tree: { treeSelect: 'team' },
  all: {},
  otherTree: { treeSelect: 'blog' },
  notTree: { treeSelect: '!team' },
  treeBut: { treeSelect: 'org, !team' },
  value: { select: 'tier in (gold, tin, gold)' },
  otherValue: { select: 'tier=tin' },
  key: { select: 'tier' },
  notValue: { select: 'size notin (large)' },
  both: { select: 'tier=gold', treeSelect: 'blog' },
};

const SOURCES = Object.entries(EXCEPTIONS).map(([name, exceptions]) => {
  const pairs = Object.entries(exceptions).map(([key, value]) => [`propagate.hnc.x-k8s.io/${key}`, value]);
  const resource = new Resource(toMapping({ metadata: { annotations: Object.fromEntries(pairs) } }));
  return { name, selector: selectorOf(resource, 'propagate') };
});

const depth = (name) => [`${name}.tree.hnc.x-k8s.io/depth`, '1'];

test.each([
  [[], 'all notTree notValue'],
  [[depth('org'), depth('team'), ['tier', 'gold']], 'tree all notTree treeBut value key notValue'],
  [[depth('blog'), ['tier', 'tin']], 'all otherTree notTree value otherValue key notValue both'],
])('a namespace with the labels %j is tried on %s', (labels, expected) => {
  const candidates = reachIndex(SOURCES)(() => new Map(labels));
  expect(candidates.map(({ name }) => name).join(' ')).toBe(expected);
  const reaches = ({ selector }) => selector.every(({ key, holds }) => holds(new Map(labels).get(key)));
  expect(candidates.filter(reaches)).toEqual(SOURCES.filter(reaches));
});

test.each(['team=TEAM,env=prod', 'env=prod,team=TEAM'])('with %s, a term that all share rules none in', (select) => {
  const sources = ['a', 'b', 'c'].map((name) => {
    const annotations = { 'propagate.hnc.x-k8s.io/select': select.replace('TEAM', name) };
    return { name, selector: selectorOf(new Resource(toMapping({ metadata: { annotations } })), 'propagate') };
  });
  const labels = Object.entries({ env: 'prod', team: 'b' });
  expect(reachIndex(sources)(() => new Map(labels))).toEqual([sources[1]]);
});
