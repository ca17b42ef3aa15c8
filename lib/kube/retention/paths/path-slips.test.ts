import { expect, test } from '@jest/globals';
import { object } from '../../../../test/objects';
import { Resource } from '../../../krm';
import { toNode } from '../../../yaml';
import { PathSlips } from './path-slips';
import { targetsAmong } from '../targets';
import { UserRules } from '../user-rules';

function nearMisses(paths, ...objects) {
  const resources = objects.map((each) => new Resource(toNode(each)));
  const rules = new UserRules({ paths });
  const misses = new PathSlips();
  for (const each of resources) misses.note(rules.for(targetsAmong([])(each), each), each.node, each);
  return misses.all;
}

const thing = (body, name = 'a', metadata = {}) => object(`v1 Thing ${name}`, body, metadata);
const CONTAINERS = { spec: { containers: [{ name: 'web', image: 'a' }] } };

test.each([
  ['data.limt', { data: { limit: '10', other: 'x' } }, 'limit', 'data.limit'],
  ['/data/lmiit', { data: { limit: '10' } }, 'limit', 'data.limit'],
  ['spec.clusterIp', { spec: { clusterIP: 'a' } }, 'clusterIP', 'spec.clusterIP'],
  ['spec.ca_bundle', { spec: { caBundle: 'a' } }, 'caBundle', 'spec.caBundle'],
  ['spec.replica', { spec: { replicas: 1 } }, 'replicas', 'spec.replicas'],
  ['sepc.replicas', { spec: { replicas: 1 } }, 'spec', 'spec.replicas'],
  ['spec.container[].image', CONTAINERS, 'containers', 'spec.containers'],
  ['.spec.containers[name="web"].imag', CONTAINERS, 'image', "spec.containers[?@.name=='web'].image"],
  ['.data.ca.crt', { data: { 'ca.crt': 'a' } }, 'ca.crt', "data['ca.crt']"],
  ['.data..env', { data: { '.env': 'a' } }, '.env', "data['.env']"],
  ['.data.a.b/leadr', { data: { 'a.b/leader': 'a' } }, 'a.b/leader', "data['a.b/leader']"],
])('%s is a near miss', (path, body, key, spelling) => {
  expect(nearMisses([path], thing(body))).toMatchObject([{ path, origin: 'setting paths', key, spelling }]);
});

test.each([
  ['data', 'limit', 'other'],
  ['data', 'limit', 'limits'],
  ['data', 'limits', 'limit'],
  ['data', 'replica', 'replicas'],
  ['spec', 'clusterIP', 'clusterIPs'],
  ['spec', 'clusterIPs', 'clusterIP'],
  ['data', 'key1', 'key2'],
  ['data', 'key', 'key2'],
  ['data', 'zone-a', 'zone-b'],
  ['data', 'diskA', 'diskB'],
  ['data', 'HTTP_PROXY', 'http_proxy'],
  ['spec', 'minReplicas', 'maxReplicas'],
  ['data', 'tls.crt', 'tls.key'],
  ['data', 'get', 'set'],
])('in %s, %s that was stripped from beside %s is none', (map, stripped, sibling) => {
  expect(nearMisses([`${map}['${stripped}']`], thing({ [map]: { [sibling]: 'a' } }))).toEqual([]);
});

test('a near key on the way counts only if the rest of the path is in it', () => {
  expect(nearMisses(['spec.template.a'], thing({ spec: { templates: { b: 1 } } }))).toEqual([]);
  expect(nearMisses(['spec.clusterIPs[]'], thing({ spec: { clusterIP: 'a' } }))).toEqual([]);
});

test('a match in any object proves the spelling', () => {
  const [near, exact] = [thing({ data: { header: 'a' } }), thing({ data: { leader: 'a' } }, 'b')];
  expect(nearMisses(['data.leader'], near)).toHaveLength(1);
  expect(nearMisses(['data..leader'], near)).toEqual([]);
  expect(nearMisses(['data.leader'], near, exact)).toEqual([]);
  expect(nearMisses(['data.leader'], exact, near)).toEqual([]);
});

test('a setting is named once, and an annotation on each object that has it', () => {
  const both = (metadata) => ['a', 'b'].map((name) => thing({ data: { limit: '1' } }, name, metadata));
  const names = (misses) => misses.map(({ resource }) => resource.name);
  expect(names(nearMisses(['data.limt'], ...both({})))).toEqual(['a']);
  expect(names(nearMisses([], ...both({ annotations: { 'krm-truce/controller-owned': 'data.limt' } })))).toEqual([
    'a',
    'b',
  ]);
});
