/** Real kpt applies a package, and then a changed one. What happens on the server has to be what the plan said. */
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { edited } from '../test/immutable-cases';
import { kptfile, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { APPLY, live, SERVER_TOOLS, useCluster } from './cluster';
import { describeWith } from './tools';

const SEED = 16;
const ROUNDS = Number(process.env.PLAN_ROUNDS ?? 12);
const KEEP = { 'cli-utils.sigs.k8s.io/on-remove': 'keep' };
const DETACH = { 'client.lifecycle.config.k8s.io/deletion': 'detach' };

const pods = { metadata: { labels: { app: 'a', tier: 'b' } }, spec: { containers: [{ name: 'main', image: 'a:1' }] } };
const workload = { spec: { selector: { matchLabels: { app: 'a' } }, template: pods } };
const IMAGE = { 'spec.template.spec.containers.0.image': 'a:2' };

/** For each type: its body, an edit that is accepted, and one that is refused. */
const TYPES = {
  'v1 ConfigMap': [{ immutable: true, data: { a: 'b' } }, { 'metadata.labels.a': 'b' }, { 'data.a': 'c' }],
  'v1 Secret': [{ stringData: { a: 'b' } }, { 'stringData.a': 'c' }, { type: 'example.com/other' }],
  'v1 Service': [{ spec: { ports: [{ port: 80 }] } }, { 'spec.selector.a': 'b' }, { 'spec.clusterIP': 'None' }],
  'v1 PersistentVolumeClaim': [
    { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
    { 'spec.volumeMode': 'Filesystem' },
    { 'spec.volumeMode': 'Block' },
  ],
  'apps/v1 Deployment': [workload, IMAGE, { 'spec.selector.matchLabels.tier': 'b' }],
  'apps/v1 StatefulSet': [workload, IMAGE, { 'spec.podManagementPolicy': 'Parallel' }],
  'batch/v1 Job': [
    { spec: { template: edited(pods, { 'spec.restartPolicy': 'Never' }) } },
    { 'spec.backoffLimit': 1 },
    IMAGE,
  ],
  'rbac.authorization.k8s.io/v1 RoleBinding': [
    { roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' } },
    { subjects: [{ kind: 'Group', name: 'readers' }] },
    { 'roleRef.name': 'edit' },
  ],
};
const RESOURCES = 'configmaps,secrets,services,persistentvolumeclaims,deployments,statefulsets,jobs,rolebindings';

/** What becomes of an object. Each gives the old and the new manifest, of which one may be missing. */
const FATES = {
  stays: (old) => [old, old],
  added: (old) => [undefined, old],
  removed: (old) => [old, undefined],
  renamed: (old) => [old, edited(old, { 'metadata.name': `${old.metadata.name}-renamed` })],
  rehoused: (old) => [old, edited(old, { 'metadata.namespace': `${old.metadata.namespace}-annex` })],
  edited: (old, accepted) => [old, edited(old, accepted)],
  broken: (old, accepted, refused) => [old, edited(old, refused)],
  'renamed with the refused value': (old, accepted, refused) =>
    FATES.renamed(old).with(1, edited(FATES.renamed(old)[1], refused)),
  'made local': (old) => [
    old,
    edited(old, { 'metadata.annotations': { 'config.kubernetes.io/local-config': 'true' } }),
  ],
  'protected too late': (old) => [
    old,
    edited(old, { 'metadata.annotations': { ...KEEP, 'config.kubernetes.io/local-config': 'true' } }),
  ],
};

const story = fc.record({
  type: fc.constantFrom(...Object.keys(TYPES)),
  fate: fc.constantFrom(...Object.keys(FATES)),
  annotations: fc.constantFrom(undefined, undefined, KEEP, DETACH),
  changesFile: fc.boolean(),
});
const stories = fc.sample(fc.array(story, { minLength: 8, maxLength: 14 }), { seed: SEED, numRuns: ROUNDS });

const titleOf = ({ kind, namespace, name }) => `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
const planned = ({ actions }, verb) =>
  actions
    .filter(({ action }) => action === verb)
    .map(titleOf)
    .sort();

/**
 * Applies a package, and returns what gives the objects that a step ended for in some way. No controller runs, so a
 * workload never becomes ready and a Namespace never finishes going. kpt is told not to wait, which makes it exit 3.
 */
function applyWithoutWaiting(box, folder = '.') {
  const { stdout, stderr } = box.run(
    `kpt live apply --reconcile-timeout=1ms --prune-timeout=1ms --output json ${folder}`,
  );
  const events = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  if (events.length === 0) throw new Error(stdout + stderr);
  return (type, status) =>
    events
      .filter((each) => each.type === type && each.status === status)
      .map(titleOf)
      .sort();
}

describeWith([...SERVER_TOOLS, 'kpt'], 'a plan against what kpt does', () => {
  const connect = useCluster();
  const inventoryIn = (namespace) => [{ exec: 'truce-generate-inventory', configMap: { namespace } }];

  /** Renders, commits and applies the packages. */
  function applied(files, folders = ['.']) {
    const box = connect(new Sandbox(files));
    box.must('git init -q && truce render && git add . && git commit -qm old');
    for (const folder of folders) expect(applyWithoutWaiting(box, folder)('apply', 'Failed')).toEqual([]);
    return box;
  }

  function renderAndPlan(box) {
    const { status, stdout } = box.run('truce render >/dev/null 2>&1 && truce plan --format json --verbose');
    const plan = JSON.parse(stdout);
    return { ...plan, status, codes: plan.findings.map(({ code }) => code) };
  }

  /** By title, the content of each object in the namespaces that is not being deleted. */
  function onServer(box, ...namespaces) {
    const items = namespaces.flatMap((namespace) => live(box, `${RESOURCES} -n ${namespace}`).items);
    const staying = items.filter(({ metadata }) => !metadata.deletionTimestamp);
    const contentOf = ({ metadata }) => metadata.annotations['kubectl.kubernetes.io/last-applied-configuration'];
    return new Map(staying.map((item) => [titleOf({ kind: item.kind, ...item.metadata }), contentOf(item)]));
  }

  test.each(stories.map((each, round) => [round, each]))('random change %i', (round, members) => {
    const name = `round-${round}`;
    const namespaces = [name, `${name}-annex`];
    const frame = {
      Kptfile: yaml(kptfile(name, inventoryIn(name))),
      'namespaces.yaml': yaml(...namespaces.map((each) => object(`v1 Namespace ${each}`))),
    };
    const [oldFiles, newFiles] = [{}, {}];
    members.forEach(({ type, fate, annotations, changesFile }, number) => {
      const [body, accepted, refused] = TYPES[type];
      const [old, now] = FATES[fate](
        object(`${type} ${name}/item-${number}`, body, { annotations }),
        accepted,
        refused,
      );
      if (old) oldFiles[`items/${number}.yaml`] = yaml(old);
      if (now)
        newFiles[`items/${changesFile ? 'moved-' : ''}${number}.yaml`] = `# reformatted\n${JSON.stringify(now)}\n`;
    });
    const box = applied({ ...frame, ...oldFiles });
    const before = onServer(box, ...namespaces);
    box.remove('items');
    const plan = renderAndPlan(box.write(newFiles));
    const happened = applyWithoutWaiting(box);
    const after = onServer(box, ...namespaces);

    const refusals = plan.findings
      .filter(({ severity }) => severity === 'error')
      .map((each) => each.object)
      .sort();
    const updates = planned(plan, 'update').filter((title) => !refusals.includes(title));
    expect(planned(plan, 'create')).toEqual([...after.keys()].filter((title) => !before.has(title)).sort());
    expect(planned(plan, 'prune')).toEqual([...before.keys()].filter((title) => !after.has(title)).sort());
    expect(updates).toEqual(
      [...after.keys()]
        .filter(
          (title) =>
            before.has(title) && before.get(title) !== after.get(title) && !planned(plan, 'keep').includes(title),
        )
        .sort(),
    );
    expect(planned(plan, 'keep')).toEqual(happened('prune', 'Skipped'));
    expect(refusals).toEqual(happened('apply', 'Failed'));
    expect(plan.status).toBe(refusals.length > 0 ? 1 : 0);
  });

  test('the random changes hold every fate', () => {
    expect(new Set(stories.flat().map(({ fate }) => fate))).toEqual(new Set(Object.keys(FATES)));
  });

  const configMap = (title, annotations) => yaml(object(`v1 ConfigMap ${title}`, {}, { annotations }));
  const namespace = (name, annotations) => yaml(object(`v1 Namespace ${name}`, {}, { annotations }));
  const isGoing = (box, what) => live(box, what).metadata.deletionTimestamp !== undefined;

  test.each([
    ['removed-while-used', undefined, []],
    ['kept-while-used', KEEP, ['ConfigMap kept-while-used/new']],
  ])('%s: kpt skips what is in the Namespace, and exits 0', (code, annotations, afterSecondApply) => {
    const box = applied({
      Kptfile: yaml(kptfile(code, inventoryIn('default'))),
      'namespace.yaml': namespace(code, annotations),
    });
    box.remove('namespace.yaml');
    expect(renderAndPlan(box.write({ 'new.yaml': configMap(`${code}/new`) })).codes).toContain(code);
    box.must(APPLY);
    expect([...onServer(box, code).keys()]).toEqual([]);
    box.must(APPLY);
    expect([...onServer(box, code).keys()]).toEqual(afterSecondApply);
  });

  test('kpt skips the objects of a removed CRD, and exits 0', () => {
    const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
    const spec = { group: 'example.com', scope: 'Cluster', names: { kind: 'Zone', plural: 'zones' }, versions };
    const crd = object('apiextensions.k8s.io/v1 CustomResourceDefinition zones.example.com', { spec });
    const box = applied({ Kptfile: yaml(kptfile('zones', inventoryIn('default'))), 'crd.yaml': yaml(crd) });
    box.must('kubectl wait --for=condition=Established -f crd.yaml && rm crd.yaml');
    const plan = renderAndPlan(box.write({ 'zone.yaml': yaml(object('example.com/v1 Zone north')) }));
    expect([plan.status, plan.codes[0]]).toEqual([1, 'removed-while-used']);
    box.must(APPLY);
    expect(live(box, 'zones').items).toEqual([]);
  });

  test('kpt skips both the prune of a dependency and the update of its dependent, and exits 0', () => {
    const annotations = { 'config.kubernetes.io/depends-on': '/namespaces/default/ConfigMap/needed' };
    const dependent = (data) => yaml(object('v1 ConfigMap default/dependent', { data }, { annotations }));
    const box = connect(
      new Sandbox({
        Kptfile: yaml(kptfile('depends-on', inventoryIn('default'))),
        'needed.yaml': configMap('default/needed'),
        'dependent.yaml': dependent({ state: 'old' }),
      }),
    );
    // kpt has to wait here, since it applies a dependent only once its dependency is ready.
    box.must(`git init -q && truce render && git add . && git commit -qm old && ${APPLY}`);
    box.remove('needed.yaml');
    const plan = renderAndPlan(box.write({ 'dependent.yaml': dependent({ state: 'new' }) }));
    expect([plan.status, plan.codes]).toEqual([1, ['removed-while-used']]);
    box.must(APPLY);
    expect([isGoing(box, 'configmap needed'), live(box, 'configmap dependent').data.state]).toEqual([false, 'old']);

    const independent = yaml(object('v1 ConfigMap default/dependent', { data: { state: 'new' } }));
    expect(renderAndPlan(box.write({ 'dependent.yaml': independent })).codes).toEqual([]);
    box.must(APPLY);
    expect(live(box, 'configmap dependent').data.state).toBe('new');
    expect(live(box, 'configmaps').items.map(({ metadata }) => metadata.name)).not.toContain('needed');
  });

  test('kpt fails on a dependency that is not in the package', () => {
    const box = applied({ Kptfile: yaml(kptfile('external', inventoryIn('default'))) });
    const annotations = { 'config.kubernetes.io/depends-on': '/namespaces/default/ConfigMap/elsewhere' };
    box.write({ 'waiting.yaml': yaml(object('v1 ConfigMap default/waiting', {}, { annotations })) });
    expect(renderAndPlan(box).codes).toEqual(['dependency-not-in-unit']);
    const { status, output } = box.run(APPLY);
    expect([status, output]).toEqual([1, expect.stringContaining('external dependency')]);
  });

  test("the inventory's Namespace is kept, and a pruned one takes a kept object along in the second apply", () => {
    const box = applied({
      Kptfile: yaml(kptfile('home', inventoryIn('home'))),
      'gone/home.yaml': namespace('home'),
      'gone/doomed.yaml': namespace('doomed'),
      'gone/kept.yaml': configMap('doomed/kept', KEEP),
    });
    box.remove('gone');
    const plan = renderAndPlan(box);
    expect(planned(plan, 'keep')).toEqual(['ConfigMap doomed/kept', 'Namespace home']);
    expect(plan.codes).toEqual(['destroys-data', 'kept-in-vain']);
    applyWithoutWaiting(box);
    expect(isGoing(box, 'namespace doomed')).toBe(false);
    applyWithoutWaiting(box);
    expect([isGoing(box, 'namespace doomed'), isGoing(box, 'namespace home')]).toEqual([true, false]);
  });

  test.each([
    ['adopt', 'mv from/a.yaml to', `${APPLY} from`],
    ['force-adopt', 'mv from/a.yaml to && rm -r from', 'true'],
  ])('the steps of a move that end in %s keep the object', (policy, change, letGo) => {
    const files = {
      'from/Kptfile': yaml(kptfile(`from-${policy}`, inventoryIn('default'))),
      'from/a.yaml': configMap(`default/${policy}`, policy === 'adopt' ? KEEP : undefined),
      'to/Kptfile': yaml(kptfile(`to-${policy}`, inventoryIn('default'))),
    };
    const box = applied(files, ['from', 'to']);
    const { uid } = live(box, `configmap ${policy}`).metadata;
    box.must(change);
    expect(renderAndPlan(box).findings[0].message).toMatch(
      new RegExp(`apply to once with --inventory-policy=${policy}.$`),
    );
    box.must(`${letGo} && ${APPLY} to --inventory-policy=${policy}`);
    expect(live(box, `configmap ${policy}`).metadata.uid).toBe(uid);
    expect(live(box, `resourcegroup to-${policy}`).spec.resources).toMatchObject([{ name: policy }]);
  });

  test('under a new identity kpt neither prunes nor updates what the old inventory lists', () => {
    const files = { 'a.yaml': configMap('default/stranded'), 'b.yaml': configMap('default/refused') };
    const box = applied({ Kptfile: yaml(kptfile('identity', inventoryIn('default'))), ...files });
    box.must('rm a.yaml && truce eval generate-inventory -- identity=new name=another');
    const plan = renderAndPlan(box);
    expect([plan.codes, planned(plan, 'keep')]).toEqual([['inventory-changed'], ['ConfigMap default/stranded']]);
    expect(box.run(APPLY).output).toContain('configmap/refused apply skipped');
    expect(isGoing(box, 'configmap stranded')).toBe(false);
  });
});
