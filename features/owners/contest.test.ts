import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { documents } from '../../test/objects';
import { Resource } from '../../lib/krm';
import { toNode } from '../../lib/yaml';
import { compileFieldPath } from '../../lib/kube/retention/paths/field-path';
import { heldFields } from './contest';

/** Also checks that each path by keys finds the field on both sides, since both functions follow it. */
function held(manifest, live) {
  const [ours, theirs] = [manifest, live].map((each) => new Resource(toNode(each)));
  return heldFields(ours, theirs, []).map(({ standing, byKeys, path }) => {
    const { find } = compileFieldPath(byKeys, 'a test');
    expect(find(ours.node)).toEqual([path]);
    expect(find(theirs.node)).not.toEqual([]);
    return `${standing} ${byKeys}`;
  });
}

const entry = (manager, fieldsV1, subresource?) => ({ manager, fieldsV1, subresource });
const live = (body, ...managedFields) => ({ ...body, metadata: { ...body.metadata, managedFields } });

test.each([
  ['aggregated-clusterrole', { rules: [] }, ['contested rules']],
  [
    'atomic-selector-service',
    { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } },
    ['contested spec.selector'],
  ],
  ['before-first-apply-configmap', { data: { a: '1', b: '3' } }, []],
  ['hpa-scaled-deployment', { spec: { replicas: 1 } }, ['contested spec.replicas']],
  ['hpa-scaled-deployment', { spec: { replicas: 3 } }, ['shared spec.replicas']],
  ['hpa-scaled-deployment', { spec: { replicas: null } }, []],
  ['hpa-scaled-deployment', { metadata: { annotations: { 'deployment.kubernetes.io/revision': '7' } } }, []],
  [
    'keyed-list-webhook',
    {
      webhooks: [
        { name: 'new', failurePolicy: 'Ignore' },
        { name: 'rev.validation.istio.io', failurePolicy: 'Ignore', clientConfig: {} },
      ],
    },
    ["contested webhooks[?@.name=='rev.validation.istio.io'].failurePolicy"],
  ],
])('%s against %j', (name, manifest, expected) => {
  const [captured] = documents(readFileSync(join(__dirname, `../../testdata/owners/${name}.yaml`), 'utf8'));
  expect(held(manifest, captured)).toEqual(expected);
});

describe('managers', () => {
  const A = { 'f:data': { 'f:a': {} } };
  const against = (...entries) => held({ data: { a: '1' } }, live({ data: { a: '2' } }, ...entries));

  test.each([
    'kubectl',
    'kubectl-client-side-apply',
    'kubectl-create',
    'kubectl-replace',
    'argocd',
    'argocd-application-controller',
    'helm',
    'helm-controller',
    'kustomize-controller',
    'argocd-controller',
    'configsync.gke.io',
    'kapp',
  ])('%s is no rival, and makes a field that it also owns a shared one', (manager) => {
    expect(against(entry(manager, A))).toEqual([]);
    expect(against(entry(manager, A), entry('tuner', A))).toEqual(['shared data.a']);
  });

  test.each([
    entry('kubectl', A, 'scale'),
    ...['patch', 'set', 'edit', 'label', 'annotate', 'rollout'].map((command) => entry(`kubectl-${command}`, A)),
  ])('$manager has edited a field by hand, unless the value is right or another manager owns it too', (byHand) => {
    expect(against(byHand)).toEqual(['edited data.a']);
    expect(held({ data: { a: '2' } }, live({ data: { a: '2' } }, byHand))).toEqual([]);
    expect(against(byHand, entry('helm', A))).toEqual([]);
    expect(against(byHand, entry('tuner', A))).toEqual(['contested data.a']);
  });

  test('a status entry and before-first-apply are on neither side', () => {
    const bystanders = [entry('kubectl', A, 'status'), entry('before-first-apply', A)];
    expect(against(...bystanders, entry('tuner', A))).toEqual(['contested data.a']);
  });

  test('empty entries and unknown steps are passed over', () => {
    expect(against(entry('tuner', {}), { manager: 'tuner' }, entry('tuner', { 'f:data': { 'x:a': {} } }))).toEqual([]);
  });
});

test.each([
  [2, 0, {}, ['zeroed spec.replicas']],
  [0, 0, {}, []],
  [2, 1, {}, []],
  [2, 0, { 'f:replicas': {} }, []],
])('a count of %d against a live %d, where the syncer owns %j', (ours, theirs, fields, expected) => {
  const owned = entry('helm', { 'f:spec': { 'f:paused': {}, ...fields } });
  expect(held({ spec: { replicas: ours } }, live({ spec: { replicas: theirs } }, owned))).toEqual(expected);
});

describe('values', () => {
  const compare = (map, ours, theirs) =>
    held({ [map]: { a: ours } }, live({ [map]: { a: theirs } }, entry('tuner', { [`f:${map}`]: { 'f:a': {} } })));

  test.each([
    ['limits', 0.5, '500m', 'shared'],
    ['limits', '1024Mi', '1Gi', 'shared'],
    ['limits', '1G', '1Gi', 'contested'],
    ['data', '1.0', '1', 'contested'],
    ['spec', [{ requests: { cpu: 1 } }], [{ requests: { cpu: '1000m' } }], 'shared'],
    ['spec', { x: 1, y: null }, { x: 1 }, 'shared'],
    ['spec', ['x', 'y'], ['y', 'x'], 'contested'],
    ['spec', { x: 1 }, { x: 1, y: 2 }, 'contested'],
  ])('in %s, %j against %j is %s', (map, ours, theirs, standing) => {
    expect(compare(map, ours, theirs)).toEqual([`${standing} ${map}.a`]);
  });

  test('a bare container is not held', () => {
    expect(compare('spec', { x: 1 }, {})).toEqual([]);
    const bare = entry('tuner', { 'f:spec': { 'f:a': {} }, 'f:metadata': { 'f:labels': {} } });
    const body = (x) => ({ metadata: { labels: { x } }, spec: { a: { x } } });
    expect(held(body('1'), live(body('2'), bare, entry('helm', { 'f:spec': { 'f:a': { 'f:x': {} } } })))).toEqual([]);
  });
});

describe('lists', () => {
  const inList = (manager, steps) => entry(manager, { 'f:list': steps });
  const SIZE = { 'f:size': {} };

  test('in a built-in kind an omitted protocol is TCP, and keys are never held', () => {
    const whole = { '.': {}, 'f:port': {}, 'f:protocol': {}, ...SIZE };
    const port = (protocol) =>
      live(
        { apiVersion: 'v1', kind: 'Service', list: [{ port: 53, protocol, size: 2 }] },
        inList('tuner', { [`k:{"port":53,"protocol":"${protocol}"}`]: whole }),
      );
    const manifest = { list: [{ port: 53, size: 1 }] };
    expect(held(manifest, port('UDP'))).toEqual([]);
    expect(held(manifest, port('TCP'))).toEqual([
      "contested list[?@.port==53 && (@.protocol=='TCP' || !@.protocol)].size",
    ]);
  });

  describe('in a custom resource', () => {
    const step = (protocol) => `k:{"id":"a","protocol":"${protocol}"}`;
    const custom = (...protocols) =>
      live(
        { apiVersion: 'a.example/v1', kind: 'A', list: protocols.map((protocol) => ({ id: 'a', protocol, size: 2 })) },
        inList('helm', Object.fromEntries(protocols.map((protocol) => [step(protocol), { '.': {} }]))),
        inList('tuner', { [step('HTTP')]: SIZE }),
      );
    const CONTESTED = ["contested list[?@.id=='a' && (@.protocol=='HTTP' || !@.protocol)].size"];

    test('an omitted protocol is what the server has filled in', () => {
      expect(held({ list: [{ id: 'a', size: 1 }] }, custom('HTTP'))).toEqual(CONTESTED);
    });

    test('and not what another element states', () => {
      const list = [
        { id: 'a', protocol: 'TCP' },
        { id: 'a', size: 1 },
      ];
      expect(held({ list }, custom('TCP', 'HTTP'))).toEqual(CONTESTED);
    });
  });

  test('of elements that differ in another omitted key, ours is the one that a syncer wrote', () => {
    const list = ['east', 'any'].map((zone) => ({ id: 1, zone, size: 2 }));
    const [east, any] = ['east', 'any'].map((zone) => `k:{"id":1,"zone":"${zone}"}`);
    const taking = (step) =>
      live({ list }, inList('helm', { [any]: { '.': {} } }), inList('tuner', { [east]: { '.': {} }, [step]: SIZE }));
    expect(held({ list: [{ id: 1, size: 1 }] }, taking(east))).toEqual([]);
    expect(held({ list: [{ id: 1, size: 1 }] }, taking(any))).toEqual([
      "contested list[?@.id==1 && (@.zone=='any' || !@.zone)].size",
    ]);
  });

  test('a key stays text whatever it holds', () => {
    const name = `a'] "b", \\ \n é`;
    const theirs = live(
      { list: [{ name, size: 2 }] },
      inList('tuner', { [`k:${JSON.stringify({ name })}`]: SIZE, 'k:{': SIZE }),
    );
    expect(held({ list: [{ name, size: 1 }] }, theirs)).toHaveLength(1);
  });

  test('a member of a set can only be shared', () => {
    expect(held({ list: ['b'] }, live({ list: ['a', 'b'] }, inList('tuner', { 'v:"a"': {}, 'v:"b"': {} })))).toEqual([
      "shared list[?@=='b']",
    ]);
  });

  test('a position is turned into a key', () => {
    const theirs = live({ list: [{ name: 'a' }, { name: 'b', size: 2 }] }, inList('tuner', { 'i:1': SIZE }));
    expect(held({ list: [{ name: 'b', size: 1 }] }, theirs)).toEqual(["contested list[?@.name=='b'].size"]);
  });
});
