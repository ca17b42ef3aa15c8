import { describe, expect, test } from '@jest/globals';
import { Resource, splitList } from '../../../krm';
import { formatPath, toNode } from '../../../yaml';
import { compileFieldPath } from './field-path';
import { targetsAmong } from '../targets';
import { UserRules } from '../user-rules';

const POD = toNode({
  metadata: { annotations: { 'a.b/c': 'x' }, finalizers: ['x.y/a', 'b'] },
  data: { 'ca.crt': 'x', '1x': 'x', '.env': 'x' },
  spec: {
    selector: { app: 'a' },
    nothing: null,
    containers: [
      {
        name: 'web',
        image: 'a',
        ports: [
          { containerPort: 53, name: 'tcp' },
          { containerPort: 53, protocol: 'UDP', name: 'udp' },
        ],
        resources: { limits: { 'nvidia.com/gpu': 1 } },
        volumeMounts: [{ mountPath: '/a "b",]\\é\u0001', subPath: 'x' }],
      },
      { name: 'proxy', image: 'b', on: true },
    ],
    routes: [
      { name: 'a', to: 1 },
      { name: 'b', to: 1 },
      { name: 'b', zone: 'east', to: 1 },
    ],
  },
});
const WEB = 'spec.containers[0]';
const PROXY = 'spec.containers[1]';

const compile = (text) => compileFieldPath(text, 'a test');
const finds = (text, expected) => {
  expect(splitList(text)).toEqual([text]);
  expect(compile(text).find(POD).map(formatPath)).toEqual(expected);
};

describe('a path finds its fields', () => {
  test.each([
    ['.metadata.annotations.a.b/c', ["metadata.annotations['a.b/c']"]],
    ['.data.1x', ["data['1x']"]],
    ['.metadata.finalizers[="x.y/a"]', ['metadata.finalizers[0]']],
    ['.spec.containers[name="proxy"]', [PROXY]],
    ['spec.containers[name="web"].image', [`${WEB}.image`]],
    ['.spec.containers[on=true].image', [`${PROXY}.image`]],
    ['.spec.containers[name="web"].ports[containerPort=53,protocol="TCP"].name', [`${WEB}.ports[0].name`]],
    ['.spec.containers[name="web"].ports[containerPort=53,protocol="UDP"].name', [`${WEB}.ports[1].name`]],
    ['.spec.containers[name="web"].ports[containerPort=53,protocol="SCTP"].name', []],
    ['.spec.containers[name="web"].resources.limits.nvidia.com/gpu', [`${WEB}.resources.limits['nvidia.com/gpu']`]],
    [
      String.raw`.spec.containers[name="web"].volumeMounts[mountPath="/a \"b\",]\\é\x01"].subPath`,
      [`${WEB}.volumeMounts[0].subPath`],
    ],
    ['.spec.routes[name="a",zone="default"].to', ['spec.routes[0].to']],
    ['.spec.routes[name="b",zone="default"].to', ['spec.routes[1].to']],
    ['.spec.routes[name="b",zone="east"].to', ['spec.routes[2].to']],
    ['.spec.routes[name="a",zone="default"]', []],
    ['.spec.routes[zone="west"].to', []],
    ['.spec.routes[to=1,zone=null].name', ['spec.routes[0].name', 'spec.routes[1].name']],
    ['.spec.routes[to=1.0,name="b"]', ['spec.routes[1]', 'spec.routes[2]']],
    ['.spec.routes[to="1"].name', []],
    ['.spec.containers[name="web"].ports[protocol="TCP"].name', [`${WEB}.ports[0].name`]],
    ['.spec.selector[app="a"]', []],
  ])('from a conflict message: %s', finds);

  test.each([
    ['.spec.containers[]?.image', [`${WEB}.image`, `${PROXY}.image`]],
    ['.spec.missing[]?.image', []],
    ['.metadata.annotations["a.b/c"]', ["metadata.annotations['a.b/c']"]],
    ['.metadata.annotations.["a.b/c"]?', ["metadata.annotations['a.b/c']"]],
    ['.data."ca.crt"', ["data['ca.crt']"]],
    ['.spec.containers[]? | select(.name == "proxy") | .image', [`${PROXY}.image`]],
    ['.spec.containers[]|select(.name!="proxy").image', [`${WEB}.image`]],
    ['.spec.containers | .[] | select(.resources.limits["nvidia.com/gpu"] == 1)', [WEB]],
    ['.spec.routes[] | select(.name == "a" or .name == "b" and .zone != null)', ['spec.routes[0]', 'spec.routes[2]']],
    ['.metadata.finalizers[] | select(. == "b")', ['metadata.finalizers[1]']],
    ['.spec.containers[].ports[]? | select(.protocol == "TCP") | .name', [`${WEB}.ports[0].name`]],
    ['.spec.containers[].ports[]? | select(.protocol != "TCP") | .name', [`${WEB}.ports[1].name`]],
    ['.spec.containers[].ports[]? | select(.protocol == null) | .name', [`${WEB}.ports[0].name`]],
    ['.spec.routes[] | select(.protocol == "TCP") | .to', []],
    ['.spec.containers[1]?.image', [`${PROXY}.image`]],
  ])('from jq: %s', finds);

  test.each([
    ['.data.ca.crt', []],
    ['.data..env', []],
    ['.spec..image', [`${WEB}.image`, `${PROXY}.image`]],
  ])('as JSONPath wherever it is valid as that: %s', finds);
});

test.each([
  [
    '.spec.containers[name=web]',
    'at character 23, after ".spec.containers[name=". The parser expected a quoted string',
  ],
  ['.spec.containers[name="web"', 'expected "," or "]"'],
  ['.spec.containers[] | select(.name | test("a"))', 'expected a comparison with == or !='],
  ['.spec.containers[]? | del(.image)', 'expected a key, brackets or "| select(…)"'],
  ['spec/replicas', 'is malformed at character 5'],
  ['.spec.containers[0]?', 'by its position'],
  ['.spec.containers[0] | select(.name != "a")', 'by its position'],
  ['.spec.containers.0.image', 'by its position'],
  ['.metadata."name"', 'identity'],
  ['.metadata[]?', 'identity'],
])('%s is refused', (text, message) => {
  expect(() => compile(text).find(POD)).toThrow(message);
});

test.each([
  ['spec.replicas', ['spec.replicas']],
  ['spec.a.b', ['spec.a.b']],
  ["spec['a','b']", ['spec.a', 'spec.b']],
  ['spec.nothing.b', ['spec.nothing.b']],
  ['spec.containers[].on', [`${WEB}.on`, `${PROXY}.on`]],
  ["spec.containers[?@.name=='proxy'].a.b", [`${PROXY}.a.b`]],
  ["spec.containers[?@.name=='gone'].image", []],
  ['spec.missing[].a', []],
  ['spec.containers.image', []],
  ['spec.selector.app.deeper', []],
  ['spec..limits.cpu', [`${WEB}.resources.limits.cpu`]],
  ['spec..missing', []],
  ['/spec/containers/1/a', [`${PROXY}.a`]],
  ['/spec/containers/2/a', []],
  ['.spec.containers[]? | select(.name == "proxy") | .a.b', [`${PROXY}.a.b`]],
  ['.spec.containers[name="proxy"].resources.limits.a.b/c', [`${PROXY}.resources.limits['a.b/c']`]],
  ['.metadata.labels.app.kubernetes.io/name', ["metadata.labels['app.kubernetes.io/name']"]],
  ['.spec.selector.app2.kubernetes.io/name', ["spec.selector['app2.kubernetes.io/name']"]],
  ['.spec.selector.app.kubernetes.io/name', ["spec.selector['app.kubernetes.io/name']"]],
])('the places of %s', (text, expected) => {
  expect(compile(text).places(POD).map(formatPath)).toEqual(expected);
});

test('the rules for an object give places too, from settings and from its annotation', () => {
  const annotations = { 'krm-truce/controller-owned': '.spec.a' };
  const pod = new Resource(toNode({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', annotations } }));
  const rules = new UserRules({ paths: ['spec.b'] }).for(targetsAmong([])(pod), pod);
  expect(rules.flatMap(({ paths }) => paths.map(({ text, places }) => [text, places(pod.node)]))).toEqual([
    ['.spec.a', [['spec', 'a']]],
    ['spec.b', [['spec', 'b']]],
  ]);
});
