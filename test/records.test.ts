/** What every function makes of the annotation that `truce owners --write` leaves. */
import { describe, expect, test } from '@jest/globals';
import disableStatus from '../functions/disable-status';
import optIn from '../functions/opt-in-reconciler';
import setManagedBy from '../functions/set-managed-by';
import strip from '../functions/strip-retained-fields';
import { documents, kptfile, LOCAL, MANAGED_BY, object, run, yaml } from './objects';
import { Sandbox } from './sandbox';
import { truce } from './truce';

const owning = (paths, more = {}) => ({ annotations: { 'krm-truce/controller-owned': paths, ...more } });
const takenBy = (manager, fieldsV1) => ({ managedFields: [{ manager, operation: 'Update', fieldsV1 }] });
const codesOf = ({ results }) => results.map(({ tags }) => tags.code);

const thing = (spec, paths = 'spec.a') => object('example.com/v1 Thing a', { spec }, owning(paths));
const version = (name, spec) => ({ name, schema: { openAPIV3Schema: { properties: { spec } } } });
const crdWith = (body) =>
  object('apiextensions.k8s.io/v1 CustomResourceDefinition things.example.com', {
    spec: { group: 'example.com', names: { kind: 'Thing' }, ...body },
  });
const crd = (spec) => crdWith({ versions: [version('v1', spec)] });
const describing = (a) => crd({ properties: { a } });
const REQUIRES_A = crd({ required: ['a'] });

describe('stripping', () => {
  const container = {
    name: 'app',
    image: 'a:1',
    args: ['-v'],
    env: [{ name: 'A' }],
    resources: { limits: { cpu: 1 } },
  };
  const workload = (type, key) =>
    object(
      `${type} web`,
      { spec: { template: { spec: { containers: [container] } } } },
      owning(`spec.template.spec.containers[?@.name=='app'].${key}`),
    );
  const service = object('v1 Service a', { spec: { selector: { app: 'a' } } }, owning('spec.selector'));

  test.each([
    ['an image', 'refuses the object', workload('apps/v1 Deployment', 'image')],
    ["a custom workload's image", 'lack its image', workload('argoproj.io/v1alpha1 Rollout', 'image')],
    ['arguments', 'own entries', workload('apps/v1 Deployment', 'args')],
    ['a selector', 'own entries', service],
    ['a list without a CRD', 'own entries', thing({ a: [{ b: 1 }] })],
    ['a map without a CRD', 'own entries', thing({ a: { b: 1 } })],
    ["a CRD's plain list", 'own entries', thing({ a: [1] }), describing({ type: 'array' })],
    ["a CRD's atomic map", 'own entries', thing({ a: { b: 1 } }), describing({ 'x-kubernetes-map-type': 'atomic' })],
    ['a required field', 'requires it', thing({ a: 1 }), REQUIRES_A],
    ['a required empty list', 'requires it', thing({ a: [] }), REQUIRES_A],
    [
      'one of two alternatives',
      'requires it',
      thing({ a: 1 }),
      crd({ oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    ],
    [
      'a required field in a list in a map',
      'requires it',
      thing({ a: { x: [{ b: 1 }] } }, 'spec.a.x[].b'),
      describing({ additionalProperties: { items: { required: ['b'] } } }),
    ],
    [
      'what an old CRD requires',
      'requires it',
      thing({ a: 1 }),
      crdWith({ validation: version('v1', { required: ['a'] }).schema }),
    ],
  ])('keeps %s', (...[, reason, ...items]) => {
    for (const reportOnly of ['false', 'true']) {
      expect(run(strip, items, { reportOnly })).toMatchObject({
        items,
        errors: [],
        warnings: [expect.stringMatching(`^kept .* use "truce ignore-rules".*${reason}`)],
      });
    }
  });

  test.each([
    ['a scalar', thing({ a: 1 })],
    ['an empty list', thing({ a: [] })],
    ['an optional field', thing({ a: 1 }), crd({ required: ['b'] })],
    ["a CRD's plain map", thing({ a: { b: 1 } }), describing({ type: 'object', required: ['b'] })],
    ["a CRD's keyed list", thing({ a: [{ b: 1 }] }), describing({ 'x-kubernetes-list-type': 'map' })],
    [
      'what only another version requires',
      thing({ a: 1 }),
      crdWith({ versions: [version('v1', {}), version('v2', { required: ['a'] })] }),
    ],
    ['what only another group requires', thing({ a: 1 }), crdWith({ ...REQUIRES_A.spec, group: 'example.org' })],
  ])('removes %s', (...[, ...items]) => {
    expect(run(strip, items).items[0].spec).toEqual({});
  });

  test.each(['env', 'resources'])("removes a container's %s, whose entries have owners of their own", (key) => {
    const [{ spec }] = run(strip, [workload('apps/v1 Deployment', key)]).items;
    expect(spec.template.spec.containers).toEqual([{ ...container, [key]: undefined }]);
  });

  test.each([
    ['spec.a', {}, []],
    ['spec.a.b', { a: { c: 2 } }, ['kept-although-recorded']],
  ])('follows a setting that names %s', (paths, spec, kept) => {
    const result = run(strip, [thing({ a: { b: 1, c: 2 } })], { paths });
    expect(result.items[0].spec).toEqual(spec);
    expect(codesOf(result).filter((code) => code.startsWith('kept'))).toEqual(kept);
  });

  test('goes on inside a map that stays', () => {
    expect(run(strip, [thing({ a: { b: 1, c: 2 } }, 'spec.a, spec.a.b')]).items[0].spec).toEqual({ a: { c: 2 } });
  });

  test("keeps a selector in KubeFed's template, for retain-live-fields", () => {
    const spec = { template: { spec: service.spec } };
    const items = [object('types.kubefed.io/v1beta1 FederatedService a', { spec }, owning('spec.selector'))];
    expect(run(strip, items)).toMatchObject({ items, warnings: [expect.stringContaining('add retain-live-fields')] });
  });

  test.each([
    ['crds/thing.yaml', yaml(REQUIRES_A), {}],
    ['crds/thing.json', JSON.stringify(REQUIRES_A), {}],
    ['vendor/all.yml', yaml(object('v1 Namespace a'), REQUIRES_A), { '.truceignore': 'vendor/\n' }],
    ['crds/thing.yaml', yaml(REQUIRES_A), { 'app/kustomization.yaml': 'namePrefix: x-\nresources: [a.yaml]\n' }],
  ])('finds a CRD elsewhere in the repository: %s (%#)', (path, text, more) => {
    const box = new Sandbox({ 'app/a.yaml': yaml(thing({ a: 1 })), [path]: text, ...more });
    box.must('git init -q && git add .');
    expect(truce(box, 'eval strip-retained-fields app')).toMatchObject({
      codes: ['app/a.yaml kept-although-recorded'],
      changed: [],
    });
  });

  test('leaves a list that a controller has filled in to ignore-rules, as owners says', () => {
    const machine = (element, metadata) =>
      yaml(
        object(
          'compute.cnrm.cloud.google.com/v1beta1 ComputeInstance a/b',
          { spec: { networkInterface: [element] } },
          metadata,
        ),
      );
    const ours = { subnetworkRef: { name: 'private' } };
    const box = new Sandbox({
      'p/Kptfile': yaml(kptfile('p', ['strip-retained-fields'])),
      'p/vm.yaml': machine(ours),
      'live.txt': machine({ ...ours, name: 'nic0' }, takenBy('cnrm', { 'f:spec': { 'f:networkInterface': {} } })),
    });
    expect(truce(box, 'owners p --live live.txt --write').codes).toContain('p/vm.yaml needed-field');
    expect(truce(box, 'render p')).toMatchObject({ codes: ['p/vm.yaml kept-although-recorded'], changed: [] });
    expect(box.must('truce ignore-rules p --for argocd').stdout).toContain('- /spec/networkInterface\n');
  });
});

describe('no function sets a recorded field', () => {
  const LABEL = `metadata.labels['${MANAGED_BY}']`;

  test('so a fight with an operator over managed-by ends', () => {
    const tower = (metadata) => yaml(object('awx.ansible.com/v1beta1 AWX ops/tower', {}, metadata));
    const fields = { 'f:metadata': { 'f:labels': { [`f:${MANAGED_BY}`]: {} } } };
    const box = new Sandbox({
      'p/Kptfile': yaml(kptfile('p', ['strip-retained-fields', 'set-managed-by'])),
      'p/a.yaml': tower({ labels: { [MANAGED_BY]: 'kpt' } }),
      'live.txt': tower({ labels: { [MANAGED_BY]: 'operator' }, ...takenBy('operator', fields) }),
    });
    box.must('truce owners p --live live.txt --write && truce render p');
    expect(documents(box.read('p/a.yaml'))[0].metadata.labels).toBeUndefined();
    expect(truce(box, 'render p')).toMatchObject({ codes: [], changed: [] });
    expect(truce(box, 'owners p --live live.txt')).toMatchObject({ status: 0, codes: [] });
  });

  test.each([LABEL, 'metadata.labels', 'metadata.labels.*'])('set-managed-by neither sets nor counts %s', (path) => {
    const recorded = [{}, { labels: { [MANAGED_BY]: 'operator' } }].map((metadata, name) =>
      object(`v1 ConfigMap n${name}`, {}, { ...metadata, ...owning(path) }),
    );
    const { items, infos } = run(setManagedBy, [...recorded, object('v1 ConfigMap b', {}, owning('data.a'))], {
      overwrite: 'true',
    });
    expect(items.slice(0, 2)).toEqual(recorded);
    expect(items[2].metadata.labels).toEqual({ [MANAGED_BY]: 'kpt' });
    expect(infos.filter((info) => info.startsWith('not set'))).toHaveLength(2);
    expect(infos).toContainEqual(expect.stringContaining('is on 1 object.'));
  });

  test('but may remove it', () => {
    const item = object('v1 ConfigMap a', {}, { labels: { [MANAGED_BY]: 'kpt' }, ...owning(LABEL) });
    expect(run(setManagedBy, [item], { remove: 'true' }).items[0].metadata.labels).toBeUndefined();
  });

  test('and a malformed record is an error', () => {
    expect(codesOf(run(setManagedBy, [object('v1 ConfigMap a', {}, owning('a['))]))).toEqual(['invalid-path']);
  });

  test.each([
    [disableStatus, object('configsync.gke.io/v1beta1 RootSync a', { spec: {} }, owning('spec.override.statusMode'))],
    [
      disableStatus,
      object(
        'kpt.dev/v1alpha1 ResourceGroup a/b',
        {},
        owning("metadata.annotations['configsync.gke.io/status']", LOCAL),
      ),
    ],
    [
      optIn,
      object(
        'spanner.cnrm.cloud.google.com/v1beta1 SpannerInstance a/b',
        {},
        owning("metadata.annotations['alpha.cnrm.cloud.google.com/reconciler']"),
      ),
    ],
  ])('nor prints a command for it (%#)', (step, item) => {
    const result = run(step, [item]);
    expect(result).toMatchObject({ items: [item], warnings: [] });
    expect(codesOf(result)).toContain('left-to-controller');
  });

  test('generate-inventory lists an object that it does not stamp, and keeps the rest of an inventory up', () => {
    const member = yaml(
      object('v1 ConfigMap shop/a', {}, owning("metadata.annotations['config.k8s.io/owning-inventory']")),
    );
    const box = new Sandbox({ Kptfile: yaml(kptfile('p')), 'a.yaml': member });
    const GENERATE = 'eval generate-inventory . -- stampOwner=true members=true';
    expect(truce(box, GENERATE)).toMatchObject({ status: 0, changed: ['resourcegroup.yaml'] });
    const [inventory] = documents(box.read('resourcegroup.yaml'));
    expect(inventory.spec.resources).toMatchObject([{ name: 'a' }]);

    box.write({
      'resourcegroup.yaml': yaml({
        ...inventory,
        spec: undefined,
        metadata: { ...inventory.metadata, ...owning('spec.resources') },
      }),
    });
    expect(truce(box, GENERATE).status).toBe(0);
    const [after] = documents(box.read('resourcegroup.yaml'));
    expect(after.spec).toBeUndefined();
    expect(after.metadata.annotations).toMatchObject(LOCAL);
    expect(truce(box, GENERATE)).toMatchObject({ status: 0, changed: [] });
  });

  test("propagate-objects sets a Namespace's other labels, and a copy follows what stays in its source", () => {
    const depth = (name) => `${name}.tree.hnc.x-k8s.io/depth`;
    const box = new Sandbox({
      Kptfile: yaml(
        kptfile('p', ['strip-retained-fields', { exec: 'truce-propagate-objects', configMap: { treeLabels: 'true' } }]),
      ),
      'tree.yaml': yaml(
        object('v1 Namespace org'),
        object('v1 Namespace team', {}, owning(`metadata.labels['${depth('org')}']`)),
        object(
          'hnc.x-k8s.io/v1alpha2 HierarchyConfiguration team/hierarchy',
          { spec: { parent: 'org' } },
          { annotations: LOCAL },
        ),
      ),
      'role.yaml': yaml(
        object('rbac.authorization.k8s.io/v1 Role org/a', { rules: [{ verbs: ['get'] }] }, owning('rules')),
      ),
    });
    box.must('truce render');
    expect(documents(box.read('tree.yaml'))[1].metadata.labels).toEqual({ [depth('team')]: '0' });
    box.edit('role.yaml', 'get', 'list').must('truce render');
    expect(documents(box.read('propagated/team/role_a.yaml'))[0].rules).toEqual([{ verbs: ['list'] }]);
    expect(truce(box, 'render').changed).toEqual([]);
  });
});
