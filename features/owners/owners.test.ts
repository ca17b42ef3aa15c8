import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { documents, object, yaml } from '../../test/objects';
import { ROOT, Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';

const OWNED = 'krm-truce/controller-owned';
const captured = (name) => readFileSync(`${ROOT}/testdata/owners/${name}.yaml`, 'utf8');
const SCALED = captured('hpa-scaled-deployment');
const scaledAs = (name, namespace) =>
  SCALED.replace('\n  name: web', `\n  name: ${name}`).replace('namespace: default', `namespace: ${namespace}`);

const web = (metadata = {}, title = 'default/web') =>
  yaml(object(`apps/v1 Deployment ${title}`, { spec: { replicas: 1 } }, metadata));
const takenBy = (manager, fieldsV1) => ({ managedFields: [{ manager, operation: 'Update', fieldsV1 }] });
const annotationOf = (box, file) => documents(box.read(file))[0].metadata.annotations?.[OWNED];

/** A folder of manifests, with the live objects where they are not taken for any. */
function scene(files, live = SCALED) {
  const box = new Sandbox({ ...files, 'live.txt': live });
  return { box, owners: (words = '') => truce(box, `owners --live live.txt ${words}`) };
}

describe('reporting', () => {
  test('a contested field is named with its line, manager and values, from stdin, a file or a pipe', () => {
    const { box } = scene({ 'web.yaml': web() });
    for (const line of [
      'truce owners < live.txt',
      'truce owners web.yaml --live live.txt',
      'truce owners --live <(cat live.txt)',
    ]) {
      expect(box.run(line)).toMatchObject({
        status: 1,
        stderr:
          'web.yaml:7: warning: Deployment default/web spec.replicas: contested in Deployment default/web: the manifest has 1, but kube-controller-manager (scale) has set 3. [contested-field]\n',
        stdout: expect.stringContaining(': 1 of 1 live object compared, 1 field contested, 1 warning.'),
      });
    }
    expect(box.read('web.yaml')).toBe(web());
    expect(JSON.parse(box.run('truce owners --format json < live.txt').stdout).exitCode).toBe(1);
    expect(box.run('truce owners --format github < live.txt').stdout).toMatch(/^::warning file=web.yaml,line=7/);
  });

  test('a shared field is information, and a clean result says what cannot be seen', () => {
    const { status, codes, changed, output } = scene({
      'web.yaml': web().replace('replicas: 1', 'replicas: 3'),
    }).owners('--write');
    expect({ status, codes, changed }).toEqual({ status: 0, codes: [], changed: [] });
    expect(output).toContain('shared with kube-controller-manager (scale)');
    expect(output).toContain('cannot see what an apply has just taken back');
  });

  test('--syncer may be repeated', () => {
    const role = yaml(object('rbac.authorization.k8s.io/v1 ClusterRole monitoring', { rules: [] }));
    const { owners } = scene(
      { 'role.yaml': role, 'web.yaml': web() },
      `${SCALED}---\n${captured('aggregated-clusterrole')}`,
    );
    expect(owners('--syncer kube-controller-manager').codes).toEqual(['role.yaml contested-field']);
    expect(owners('--syncer kube-controller-manager --syncer=clusterrole-aggregation-controller').status).toBe(0);
  });

  test.each([
    ['no managedFields', web(), 'no-managed-fields', '--show-managed-fields'],
    ['nothing', '', 'input-empty', 'empty'],
    ['an empty List', '{"kind": "List", "items": []}', 'input-empty', 'empty'],
    ['a table', 'NAME READY\nweb 1/1\n', 'not-a-manifest', '-o yaml'],
    ['other objects', scaledAs('web', 'elsewhere'), 'nothing-compared', 'no manifest matches'],
  ])('input with %s is an error', (_, live, code, text) => {
    expect(scene({ 'web.yaml': web() }, live).owners()).toMatchObject({
      status: 2,
      findings: [{ code, message: expect.stringContaining(text) }],
    });
  });

  test('--live may be repeated, and one may be stdin', () => {
    const { box } = scene({ 'web.yaml': web(), 'cart.yaml': web({}, 'default/cart') });
    box.write({ 'cart.txt': scaledAs('cart', 'default'), 'bare.txt': web(), 'empty.txt': '' });
    for (const words of ['--live cart.txt', '--live - --live - < cart.txt', '--live cart.txt --live bare.txt']) {
      expect(box.run(`truce owners --live live.txt ${words}`).stdout).toContain('2 of 2 live objects compared');
    }
    expect(truce(box, 'owners --live empty.txt --live live.txt').codes).toEqual(['empty.txt input-empty']);
  });

  test('namesakes from two clusters are an error', () => {
    const withUid = (uid) => web({ uid, ...takenBy('tuner', { 'f:spec': { 'f:replicas': {} } }) });
    expect(scene({ 'web.yaml': web() }, `${withUid('a')}---\n${withUid('b')}`).owners()).toMatchObject({
      status: 2,
      findings: [{ code: 'live-objects-clash', message: expect.stringContaining('Deployment default/web') }],
    });
  });

  const asList = (text) => yaml({ apiVersion: 'v1', items: documents(text), kind: 'List' });
  test.each([
    ['objects', SCALED + scaledAs('cart', 'default')],
    ['Lists', asList(SCALED) + asList(scaledAs('cart', 'default'))],
    ['a List and an object', asList(SCALED) + scaledAs('cart', 'default')],
  ])('%s that run together without --- are an error, for every command that reads them', (_, live) => {
    const { box, owners } = scene({ 'web.yaml': web() }, live);
    const line = live.split('\n').findLastIndex((each) => each.startsWith('kind:')) + 1;
    expect(owners()).toMatchObject({ status: 2, findings: [{ code: 'objects-run-together', file: 'live.txt', line }] });
    for (const command of ['owners', 'snapshot --cluster a', 'ignore-rules - --for flux']) {
      expect(box.run(`truce ${command} < live.txt`)).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringMatching(`^stdin:${line}: .*objects-run-together`),
      });
    }
  });

  test('one object with a key twice is still read', () => {
    const live = `kind: Deployment\n${SCALED}`;
    expect(scene({ 'web.yaml': web() }, live).owners().codes).toEqual(['web.yaml contested-field']);
  });

  const LONG = 'x'.repeat(100);
  test.each([
    [`${LONG}1`, `${LONG}2`, `…${'x'.repeat(20)}1", but tuner has set …${'x'.repeat(20)}2".`],
    [`1${LONG}`, `2${LONG}`, `"1${'x'.repeat(78)}…, but tuner has set "2${'x'.repeat(78)}….`],
    [[{ b: LONG, a: [1, 2] }], [{ a: [1, 3], b: LONG }], '[1,2] at spec.value[0].a, but tuner has set [1,3].'],
    [[LONG], [LONG, 'more'], 'nothing at spec.value[1], but tuner has set "more".'],
  ])('long values are shown where they differ, case %#', (ours, theirs, shown) => {
    const thing = (value, metadata) => yaml(object('example.com/v1 Thing a', { spec: { value } }, metadata));
    const { owners } = scene(
      { 'a.yaml': thing(ours) },
      thing(theirs, takenBy('tuner', { 'f:spec': { 'f:value': {} } })),
    );
    expect(owners().findings[0].message).toContain(`the manifest has ${shown}`);
  });

  test("a Secret's values appear nowhere, not even around a change in a patch", () => {
    const secret = (body, metadata) => yaml(object('v1 Secret default/key', body, metadata));
    const fields = {
      'f:data': { 'f:a': {} },
      'f:stringData': { 'f:b': {} },
      'f:metadata': { 'f:annotations': { 'f:c': {} } },
    };
    const values = (side) => [
      { data: { a: `hush${side}` }, stringData: { b: `hush${side}` } },
      { annotations: { c: `hush${side}` } },
    ];
    const [body, metadata] = values('Live');
    const live = secret(body, { ...metadata, ...takenBy('rotator', fields) });
    const { box, owners } = scene({ 'key.yaml': secret(...values('Ours')) }, live);
    expect(owners().codes).toEqual(Array(3).fill('key.yaml contested-field'));
    expect(box.run('truce owners --diff < live.txt').stderr).toContain('would update key.yaml');
    for (const flags of ['', '--diff', '--diff --format json', '--diff --format github', '--write']) {
      expect(box.run(`truce owners ${flags} < live.txt`).output).not.toContain('hush');
    }
    expect(annotationOf(box, 'key.yaml')).toBe('metadata.annotations.c\ndata.a\nstringData.b');
    expect(box.run('truce owners', live.replace('a: hush', 'a: "hush'))).toMatchObject({
      status: 2,
      output: expect.not.stringContaining('hush'),
    });
  });
});

describe('a change by hand', () => {
  const byKubectl = SCALED.replace('manager: kube-controller-manager', 'manager: kubectl');

  test('is shown, but is neither contested nor recorded', () => {
    const { owners } = scene({ 'web.yaml': web() }, byKubectl);
    for (const flag of ['', '--write']) {
      expect(owners(flag)).toMatchObject({
        status: 0,
        changed: [],
        findings: [{ code: 'changed-by-hand', message: expect.stringContaining('1, but kubectl (scale) has set 3') }],
        output: expect.not.stringContaining('no field is contested'),
      });
    }
    expect(owners('--fail-on warning').status).toBe(1);
    expect(owners('--syncer kubectl').codes).toEqual([]);
  });

  test('does not give a Secret away', () => {
    const secret = (a, metadata) => yaml(object('v1 Secret a', { data: { a } }, metadata));
    const live = secret('hush2', takenBy('kubectl-edit', { 'f:data': { 'f:a': {} } }));
    expect(scene({ 'a.yaml': secret('hush1') }, live).owners()).toMatchObject({
      codes: ['a.yaml changed-by-hand'],
      output: expect.not.stringContaining('hush'),
    });
  });
});

describe('piped manifests', () => {
  const { box } = scene({ 'chart.txt': `# Source: web.yaml\n${web({}, 'web')}`, 'app/a.yaml': web({}, 'other') });

  test.each([
    ['truce owners - --live live.txt < chart.txt', 'stdin', '1 stream'],
    ['cat chart.txt | truce owners - --live <(cat live.txt)', 'stdin', '1 stream'],
    ['truce owners <(cat chart.txt) < live.txt', 'fd/\\d+', '1 stream'],
    ['truce owners app <(cat chart.txt) --live live.txt', 'fd/\\d+', '1 folder and 1 stream'],
  ])('%s', (line, file, subject) => {
    expect(box.run(line)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`${file}:7: warning: Deployment web spec.replicas: contested`),
      stdout: expect.stringContaining(`${subject}: 1 of 1 live object compared, 1 field contested`),
    });
  });

  test.each([
    ['- < chart.txt', /stdin cannot hold both.*\[usage]/],
    ['- --live live.txt --live - < chart.txt', /stdin cannot hold both.*\[usage]/],
    ['- app --live live.txt < chart.txt', /no other path.*\[usage]/],
    ['- --live live.txt --write < chart.txt', /need files.*\[usage]/],
    ['<(cat chart.txt) --live live.txt --diff', /need files.*\[usage]/],
    ['app <(false) --live live.txt', /this pipe holds no.*\[input-empty]/],
    ['<(cat app/a.yaml) --live live.txt', /\[nothing-compared]/],
  ])('%s is an error', (words, said) => {
    expect(box.run(`truce owners ${words}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(said) });
  });
});

describe('matching', () => {
  const overlay = (name) => `namePrefix: ${name}-\nnamespace: ${name}\nresources: [../base]\n`;
  const TREE = {
    'base/kustomization.yaml': 'resources: [web.yaml]\n',
    'base/web.yaml': web({}, 'web'),
    'prod/kustomization.yaml': overlay('prod'),
  };
  const PROD = scaledAs('prod-web', 'prod');

  test('a manifest without a namespace matches the only live object that is left for it', () => {
    const both = `${SCALED}---\n${scaledAs('web', 'shop')}`;
    const files = { 'web.yaml': web({}, 'web') };
    expect(scene(files).owners().codes).toEqual(['web.yaml contested-field']);
    expect(scene(files, `${SCALED}---\n${SCALED}`).owners().codes).toEqual(['web.yaml contested-field']);
    expect(scene(files, both).owners('--write')).toMatchObject({
      findings: [{ code: 'several-live-objects' }, { code: 'nothing-compared' }],
      changed: [],
    });
    expect(scene({ ...files, 'shop.yaml': web({}, 'shop/web') }, both).owners('--write').changed).toEqual([
      'shop.yaml',
      'web.yaml',
    ]);
  });

  test('a base is compared as its overlay builds it, and holds the record', () => {
    const patched = `${overlay('prod')}replicas: [{name: web, count: 2}]\n`;
    const { owners } = scene({ ...TREE, 'prod/kustomization.yaml': patched }, PROD);
    expect(owners('--write')).toMatchObject({
      status: 0,
      changed: ['base/web.yaml'],
      findings: [
        {
          file: 'base/web.yaml',
          message: expect.stringMatching(/in Deployment prod\/prod-web: a replicas entry .* has 2,/),
        },
      ],
    });
  });

  test('an overlay given alone is compared, and its base is edited only if that is given too', () => {
    const { box, owners } = scene(TREE, PROD);
    box.must('git init -q && git add .');
    expect(owners('prod --write')).toMatchObject({
      status: 1,
      codes: ['base/web.yaml contested-field', 'base/web.yaml not-recorded'],
      changed: [],
    });
    expect(owners('prod base --write')).toMatchObject({
      status: 0,
      codes: ['base/web.yaml contested-field'],
      changed: ['base/web.yaml'],
    });
  });

  test('an overlay that another includes still stands for its base, which is compared once', () => {
    const files = { ...TREE, 'eu/kustomization.yaml': 'nameSuffix: -eu\nresources: [../prod]\n' };
    const { box, owners } = scene(files, scaledAs('prod-web-eu', 'prod'));
    box.must('git init -q && git add .');
    for (const paths of ['prod', 'prod eu']) expect(owners(paths).codes).toEqual(['base/web.yaml contested-field']);
  });

  test("a syncer's namespace tells which live object is meant", () => {
    const spec = { path: './apps', targetNamespace: 'shop', sourceRef: { kind: 'GitRepository', name: 'flux-system' } };
    const files = {
      'apps/web.yaml': web({}, 'web'),
      'sync.yaml': yaml(object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/apps', { spec })),
    };
    const { box, owners } = scene(files, `${SCALED}---\n${scaledAs('web', 'shop')}`);
    box.must('git init -q && git add .');
    expect(owners().findings).toMatchObject([{ message: expect.stringContaining('contested in Deployment shop/web') }]);
  });

  test('a record that reaches other overlays names them', () => {
    const files = { ...TREE, 'test/kustomization.yaml': overlay('test') };
    expect(scene(files, PROD).owners('--write').findings).toMatchObject([
      { code: 'contested-field' },
      { code: 'recorded-for-others', message: expect.stringContaining('test/kustomization.yaml') },
    ]);
    const both = scene(files, `${PROD}---\n${scaledAs('test-web', 'test')}`);
    expect(both.owners('--write').codes).toEqual(Array(2).fill('base/web.yaml contested-field'));
    expect(annotationOf(both.box, 'base/web.yaml')).toBe('spec.replicas');
  });
});

describe('--write', () => {
  test('does what --diff shows, once, and stripping then ends the fight', () => {
    const { box, owners } = scene({ 'web.yaml': web() });
    const patched = box.clone();
    patched.must('truce owners --write --diff < live.txt | git apply');
    expect(owners('--diff')).toMatchObject({ status: 0, changed: [] });
    expect(owners('--write')).toMatchObject({ status: 0, changed: ['web.yaml'] });
    expect(box.files()).toEqual(patched.files());
    expect(owners('--write')).toMatchObject({ status: 0, changed: [] });
    expect(owners().status).toBe(1);
    box.must('truce eval strip-retained-fields');
    expect(owners()).toMatchObject({ status: 0, codes: [] });
  });

  test.each([
    ['spec.a, spec.b', 'spec.a, spec.b\nspec.replicas'],
    ['spec.b\nspec.a\n', 'spec.b\nspec.a\nspec.replicas\n'],
    ['', 'spec.replicas'],
    ['/spec/replicas', '/spec/replicas'],
    ['spec', 'spec'],
  ])('keeps the lines %j', (before, after) => {
    const { box, owners } = scene({ 'web.yaml': web({ annotations: { [OWNED]: before } }) });
    expect(owners('--write').status).toBe(0);
    expect(annotationOf(box, 'web.yaml')).toBe(after);
  });

  const needed = ({ findings }) => findings.filter(({ code }) => code === 'needed-field').map(({ message }) => message);

  test('warns of a field that the API server requires, whose record ignore-rules then takes', () => {
    const pod = (image, metadata) =>
      yaml(object('v1 Pod a', { spec: { containers: [{ name: 'a', image }] } }, metadata));
    const fields = { 'f:spec': { 'f:containers': { 'k:{"name":"a"}': { 'f:image': {} } } } };
    const { box, owners } = scene({ 'a.yaml': pod('a:1') }, pod('a:2', takenBy('updater', fields)));
    for (const flag of ['--diff', '--write', '--write']) {
      expect(needed(owners(flag))).toEqual([expect.stringMatching(/"truce ignore-rules" .*The API server refuses/)]);
    }
    expect(box.must('truce ignore-rules --for flux').stdout).toContain('/spec/containers/0/image');
  });

  test('warns of a field that holds a needed one', () => {
    const service = (selector, metadata) => yaml(object('v1 Service a', { spec: { selector } }, metadata));
    const rollout = object('argoproj.io/v1alpha1 Rollout a', {
      spec: { strategy: { canary: { stableService: 'a' } } },
    });
    const live = service({ app: 'a', hash: '1' }, takenBy('rollouts-controller', { 'f:spec': { 'f:selector': {} } }));
    const files = { 'a.yaml': service({ app: 'a' }) };
    expect(needed(scene(files, live).owners('--write'))).toEqual([expect.stringContaining('your own entries')]);
    expect(needed(scene({ ...files, 'rollout.yaml': yaml(rollout) }, live).owners('--write'))).toEqual([
      expect.stringContaining('A selector is applied as a whole'),
    ]);
  });

  test('warns of a field that only another overlay needs', () => {
    const canary = object('flagger.app/v1beta1 Canary web', {
      spec: { targetRef: { kind: 'Deployment', name: 'web' } },
    });
    const files = {
      'base/kustomization.yaml': 'resources: [web.yaml]\n',
      'base/web.yaml': web({}, 'web'),
      'a/kustomization.yaml': 'namespace: default\nresources: [../base]\n',
      'b/kustomization.yaml': 'namespace: b\nresources: [../base, canary.yaml]\n',
      'b/canary.yaml': yaml(canary),
    };
    expect(needed(scene(files).owners('--write'))).toEqual([expect.stringContaining('takes its size from it')]);
  });

  test('fails on an annotation with a malformed path, and leaves it', () => {
    const { owners } = scene({ 'web.yaml': web({ annotations: { [OWNED]: 'a[' } }) });
    expect(owners('--write')).toMatchObject({
      status: 2,
      codes: ['web.yaml invalid-path', 'web.yaml contested-field'],
      changed: [],
    });
  });

  const list = (items, metadata) => yaml(object('example.com/v1 Thing a', { spec: { items } }, metadata));
  const inList = (step) => takenBy('tuner', { 'f:spec': { 'f:items': { [step]: { 'f:size': {} } } } });
  const SOPS = 'sops: {mac: "ENC[AES256_GCM,data:x]"}\n';

  test.each([
    ['encrypted', { 'a.yaml': web() + SOPS }],
    ['placeholders', { 'a.yaml': `${web()}  paused: {{PAUSED}}\n` }],
    ['krm-truce/skip', { 'a.yaml': web({ annotations: { 'krm-truce/skip': 'true' } }) }],
    ['annotate its source', { 'a.yaml': web({ labels: { 'krm-truce/inherited-from': 'org' } }) }],
    ['is no string', { 'a.yaml': web({ annotations: { [OWNED]: ['spec.a'] } }) }],
    ['matches the live object too', { 'east/a.yaml': web(), 'west/a.yaml': web() }],
    [
      'sets the annotation',
      { 'a.yaml': web(), 'kustomization.yaml': `resources: [a.yaml]\ncommonAnnotations: {${OWNED}: spec.a}\n` },
    ],
    ['no key of its own', { 'a.yaml': list([{ size: 1 }]) }, list([{ size: 2 }], inList('i:0'))],
    [
      'no key of its own',
      {
        'a.yaml': list([
          { id: 1, size: 1 },
          { id: 1, size: 3 },
        ]),
      },
      list([{ id: 1, size: 2 }], inList('k:{"id":1}')),
    ],
  ])('says so and exits 1 where it cannot record: %s', (reason, files, live = SCALED) => {
    const { status, findings, changed } = scene(files, live).owners('--write');
    expect({ status, changed }).toEqual({ status: 1, changed: [] });
    expect(findings.find(({ code }) => code === 'not-recorded').message).toContain(reason);
  });

  test('an encrypted value is neither called contested nor given away', () => {
    const map = (value, metadata) => yaml(object('v1 ConfigMap a', { data: { a: value } }, metadata));
    const { owners } = scene(
      { 'a.yaml': map('ENC[AES256_GCM,data:x]') + SOPS },
      map('hush', takenBy('tuner', { 'f:data': { 'f:a': {} } })),
    );
    expect(owners('--write')).toMatchObject({
      status: 0,
      codes: ['a.yaml perhaps-contested'],
      changed: [],
      output: expect.not.stringMatching(/hush|no field is contested/),
    });
  });
});

test('owners and retain-live-fields both find a cluster-scoped object whose manifest states a namespace', () => {
  const gate = (title, caBundle, metadata) =>
    yaml(
      object(
        `admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration ${title}`,
        { webhooks: [{ name: 'a', clientConfig: { caBundle } }] },
        metadata,
      ),
    );
  const fields = { 'f:webhooks': { 'k:{"name":"a"}': { 'f:clientConfig': { 'f:caBundle': {} } } } };
  const { box, owners } = scene(
    { 'gate.yaml': gate('shop/gate', 'Cg==') },
    gate('gate', 'UkVBTA==', takenBy('cainjector', fields)),
  );
  expect(owners().codes).toEqual(['gate.yaml contested-field']);
  box.write({ 'east.yaml': box.must('truce snapshot --cluster east <live.txt').stdout });
  box.must('truce eval retain-live-fields .');
  expect(documents(box.read('gate.yaml'))[0].webhooks[0].clientConfig.caBundle).toBe('UkVBTA==');
});
