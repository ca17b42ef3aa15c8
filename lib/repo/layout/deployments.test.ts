import { describe, expect, test } from '@jest/globals';
import { documents, kptfile, LOCAL, MANAGED_BY, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';
import { truce } from '../../../test/truce';

const STRIP = 'eval strip-retained-fields';
const layout = (name) => Sandbox.copyOf(`testdata/layouts/${name}`);

const web = (metadata = {}) => object('apps/v1 Deployment web', { spec: { replicas: 3 } }, metadata);
const hpa = (metadata = {}, name = 'web') =>
  object(
    'autoscaling/v2 HorizontalPodAutoscaler web',
    { spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name } } },
    metadata,
  );
const WEB = yaml(web());
const HPA = yaml(hpa());
const STRIPPED = { changed: ['base/web.yaml'] };

/** A base with the Deployment, and `prod` with the autoscaler and these keys. */
function overlay(keys = {}, files = {}) {
  const box = new Sandbox({
    'base/kustomization.yaml': 'resources: [web.yaml]\n',
    'base/web.yaml': WEB,
    'prod/kustomization.yaml': yaml({ resources: ['../base', 'hpa.yaml'], ...keys }),
    'prod/hpa.yaml': HPA,
    ...files,
  });
  box.must('git init -q');
  return box;
}
const jsonPatch = (target, ...operations) => ({ patches: [{ target, patch: yaml(operations) }] });
const DEPLOYMENT = { kind: 'Deployment' };

describe('kustomize', () => {
  test.each(['hpa-overlay', 'overlay-patch'])(
    'in %s the base stays, and a warning shows the patch that prod needs',
    (name) => {
      const { changed, findings } = truce(layout(name), STRIP);
      expect(changed).toEqual([]);
      expect(findings).toMatchObject([{ code: 'fight-needs-patch', line: 6, field: 'spec.replicas' }]);
      expect(findings[0].message).toMatch(
        /in (overlays\/)?prod\/kustomization.yaml the fight goes on .*\{op: remove, path: \/spec\/replicas\}/,
      );
    },
  );

  test('it is silent where a patch removes the field already, also inside a package', () => {
    const box = layout('json-patch');
    for (const words of [STRIP, `${STRIP} -- reportOnly=true`]) {
      expect(truce(box, words)).toMatchObject({ status: 0, changed: [], codes: [] });
      box.write({ Kptfile: yaml(kptfile('shop')) });
    }
  });

  test.each(['.', 'prod'])("reportOnly on %s finds prod's replicas entry", (path) => {
    expect(truce(layout('replicas-in-overlay'), `${STRIP} ${path} -- reportOnly=true`)).toMatchObject({
      status: 1,
      findings: [{ code: 'overlay-sets-owned-field', file: 'prod/kustomization.yaml', line: 3, field: 'replicas[0]' }],
    });
  });

  test('reportOnly judges an overlay with its base, and passes one without a fight', () => {
    const box = layout('hpa-overlay');
    expect(truce(box, `${STRIP} prod -- reportOnly=true`)).toMatchObject({
      status: 1,
      codes: [expect.stringMatching(/^base\/d.yaml/)],
    });
    expect(truce(box, `${STRIP} dev -- reportOnly=true`).status).toBe(0);
    expect(truce(box, `${STRIP} prod -- reportOnly=true exclude=Deployment`).status).toBe(0);
  });

  test("one application's autoscaler is no evidence for another", () => {
    expect(truce(layout('two-apps'), STRIP).changed).toEqual(['a/d.yaml']);
  });

  test('the field goes where every overlay has an autoscaler', () => {
    const box = overlay(
      { namespace: 'prod', namePrefix: 'eu-' },
      {
        'my dev/kustomization.yaml': 'resources: [../base]\ncomponents: [../scaling]\nnameSuffix: -dev\n',
        'scaling/kustomization.yaml': 'kind: Component\nresources: [hpa.yaml]\n',
        'scaling/hpa.yaml': HPA,
      },
    );
    const { changed } = truce(box, `${STRIP} base`);
    expect(changed).toEqual(['base/web.yaml']);
  });

  test.each([
    ['a patch of another field', jsonPatch(DEPLOYMENT, { op: 'add', path: '/spec/paused', value: true })],
    ['a patch of another object', jsonPatch({ name: 'api' }, { op: 'remove', path: '/spec/replicas' })],
    ['a patch for other labels', jsonPatch({ labelSelector: 'tier=db' }, { op: 'remove', path: '/spec/replicas' })],
    ['a remote base beside it', { resources: ['../base', 'hpa.yaml', 'https://example.com/other/repo//deploy'] }],
    ['a label transformer', { transformers: [yaml(object('builtin LabelTransformer a'))] }],
  ])('%s is no obstacle', (_, keys) => {
    expect(truce(overlay(keys), STRIP)).toMatchObject(STRIPPED);
  });

  const fromReplicas = { source: { ...DEPLOYMENT, fieldPath: 'spec.replicas' }, targets: [] };
  test.each([
    [
      'a test',
      jsonPatch(DEPLOYMENT, { op: 'test', path: '/spec/replicas', value: 3 }),
      'referred to by a patch in prod/kustomization.yaml',
    ],
    [
      'a patch under another spelling',
      { patchesJSON6902: jsonPatch(DEPLOYMENT, { op: 'replace', path: '/spec/replicas', value: 1 }).patches },
      'a patch in',
    ],
    [
      'a patch for another namespace',
      { patches: [{ patch: yaml(object('apps/v1 Deployment other/web')) }] },
      'a patch in',
    ],
    ['a merge patch', { patchesStrategicMerge: [WEB] }, 'a patch in'],
    ['a replacement', { replacements: [fromReplicas] }, 'a replacement in'],
    ['a variable', { vars: [{ objref: DEPLOYMENT, fieldref: { fieldpath: 'spec.replicas' } }] }, 'a variable in'],
    ['a replicas entry', { replicas: [{ name: 'web', count: 5 }] }, 'a replicas entry in'],
    ['a plugin', { transformers: [yaml(object('example.com/v1 Mystery a'))] }, 'the transformer Mystery in'],
    [
      'a remote component',
      { components: ['https://example.com/other/repo//part'] },
      'the component https://example.com',
    ],
    ['a missing patch', { patches: [{ path: 'gone.yaml' }] }, 'a patch in'],
  ])('%s keeps the field, and is named', (_, keys, reason) => {
    const { changed, findings } = truce(overlay(keys), STRIP);
    expect(changed).toEqual([]);
    expect(findings.at(-1).message).toMatch(
      new RegExp(`because (it is |it is referred to by |it may be needed by |its owner is not certain \\()${reason}`),
    );
  });

  test.each([
    [
      'is deleted',
      { patches: [{ patch: yaml({ ...object('autoscaling/v2 HorizontalPodAutoscaler web'), $patch: 'delete' }) }] },
    ],
    [
      'is pointed elsewhere',
      jsonPatch(
        { kind: 'HorizontalPodAutoscaler' },
        { op: 'replace', path: '/spec/scaleTargetRef/name', value: 'api' },
      ),
    ],
    [
      'is deleted in a List',
      { patches: [{ patch: yaml({ apiVersion: 'v1', kind: 'List', items: [{ ...hpa(), $patch: 'delete' }] }) }] },
    ],
    ['is only a patch', { resources: ['../base'], patches: [{ path: 'hpa.yaml' }] }],
    ['meets a paused workload', { replicas: [{ name: 'web', count: 0 }] }],
  ])('an autoscaler that %s is no evidence', (_, keys) => {
    expect(truce(overlay(keys), STRIP)).toMatchObject({ changed: [], codes: [] });
  });

  test('kustomize does not rename the target of a ScaledObject', () => {
    const files = {
      'prod/hpa.yaml': yaml(object('keda.sh/v1alpha1 ScaledObject web', { spec: { scaleTargetRef: { name: 'web' } } })),
    };
    expect(truce(overlay({}, files), STRIP)).toMatchObject(STRIPPED);
    expect(truce(overlay({ namePrefix: 'eu-' }, files), STRIP).changed).toEqual([]);
  });

  test('a remote base is named, and one that leads back into the repository keeps the field', () => {
    const dev = (url) =>
      overlay({}, { 'dev/kustomization.yaml': yaml({ resources: [url, 'hpa.yaml'] }), 'dev/hpa.yaml': HPA });
    expect(truce(dev('https://example.com/other/repo//deploy'), STRIP).output).toMatch(
      /out-of-sight[^}]*other\/repo\/\/deploy/,
    );
    expect(truce(dev('https://example.com/our/repo//base?ref=main'), STRIP)).toMatchObject({
      changed: [],
      output: expect.stringContaining('the remote base https://example.com/our/repo'),
    });
  });

  test.each([
    ['does not parse', 'resources: [../base\n'],
    ['includes itself', 'resources: [../base, .]\n'],
  ])('an overlay that %s keeps the field', (_, text) => {
    expect(truce(overlay({}, { 'dev/kustomization.yaml': text }), STRIP)).toMatchObject({ status: 0, changed: [] });
  });

  const flux = (spec) => object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux/app', { spec });
  const applicationSet = (path, generator) =>
    object('argoproj.io/v1alpha1 ApplicationSet argo/apps', {
      spec: { generators: [generator], template: { spec: { source: { path } } } },
    });
  const argo = (spec) => object('argoproj.io/v1alpha1 Application argo/app', { spec });
  test.each([
    [flux({ path: './base' })],
    [argo({ source: { path: 'base' } })],
    [object('configsync.gke.io/v1beta1 RootSync system/root', { spec: { git: { dir: '/base' } } })],
    [applicationSet('{{path}}', { git: { directories: [{ path: 'b*' }] } })],
    [applicationSet('{{ .path.path }}', { git: { files: [{ path: 'base/config.json' }] } })],
    [applicationSet('./{{env}}', { list: { elements: [] } })],
    [flux({ path: '.', patches: [{ patch: yaml({ ...hpa(), $patch: 'delete' }) }] })],
    [argo({ sources: [{ chart: 'a' }, { path: 'base/' }] })],
    [argo({ sourceHydrator: { drySource: { path: 'base' }, syncSource: { path: 'out' } } })],
    [applicationSet('prod', { list: { elements: [{}], template: { spec: { source: { path: 'base' } } } } })],
    [flux({ path: 'prod', ...jsonPatch(DEPLOYMENT, { op: 'remove', path: '/spec/replicas' }) })],
    [argo({ source: { path: 'prod', kustomize: { replicas: [{ name: 'web', count: 2 }] } } })],
  ])('what a syncer names or patches is a deployment too (%#)', (syncer) => {
    expect(truce(overlay({}, { 'clusters/east.yaml': yaml(syncer) }), `${STRIP} base`).changed).toEqual([]);
  });

  test("a file that overrides an Application's source counts, and is named", () => {
    const box = overlay(
      {},
      {
        'argo.yaml': yaml(argo({ source: { path: 'prod' } })),
        'prod/.argocd-source-app.yaml': yaml({ kustomize: { replicas: [{ name: 'web', count: 2 }] } }),
      },
    );
    expect(truce(box, `${STRIP} base`)).toMatchObject({
      changed: [],
      output: expect.stringContaining('prod/.argocd-source-app.yaml'),
    });
  });

  test("an overlay's patch to a Flux Kustomization counts", () => {
    const patch = flux(jsonPatch(DEPLOYMENT, { op: 'remove', path: '/spec/replicas' }));
    const box = overlay(
      {},
      { 'clusters/base.yaml': yaml(flux({ path: 'prod' })), 'clusters/east/patch.yaml': yaml(patch) },
    );
    expect(truce(box, `${STRIP} base`).changed).toEqual([]);
  });

  test('so does a plain folder that a syncer takes without the autoscaler', () => {
    const files = { 'apps/common/web.yaml': WEB, 'apps/prod/hpa.yaml': HPA };
    const synced = (path) => new Sandbox({ ...files, 'east.yaml': yaml(flux({ path })) });
    expect(truce(synced('./apps/common'), STRIP)).toMatchObject({
      changed: [],
      output: expect.stringContaining('nothing owns it in apps/common'),
    });
    expect(truce(synced('./apps'), STRIP).changed).toEqual(['apps/common/web.yaml']);
  });

  test('no patch is suggested that would also reach a canary from the same base', () => {
    const box = overlay(
      {},
      {
        'canary/kustomization.yaml': 'resources: [../base]\nnameSuffix: -canary\nnamespace: shop\n',
        'prod/kustomization.yaml': 'resources: [../base, hpa.yaml]\nnamespace: shop\n',
        'all/kustomization.yaml': 'resources: [../prod, ../canary]\n',
      },
    );
    expect(truce(box, STRIP)).toMatchObject({
      changed: [],
      findings: [
        {
          code: 'fight-goes-on',
          message: expect.stringContaining('nothing owns it in all/kustomization.yaml (as Deployment shop/web-canary)'),
        },
      ],
    });
  });

  test("a package's own fight is reported when its kustomization has none", () => {
    const keys = 'resources: [web.yaml]\nreplicas: [{name: web, count: 1}]\n';
    const box = new Sandbox({
      Kptfile: yaml(kptfile('shop')),
      'kustomization.yaml': keys,
      'web.yaml': WEB,
      'hpa.yaml': HPA,
    });
    expect(truce(box, `${STRIP} -- reportOnly=true`)).toMatchObject({
      status: 1,
      codes: ['web.yaml owned-field-stays'],
    });
  });

  test("an overlay's patch can bring the evidence for a CA bundle", () => {
    const title = 'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration a';
    const hook = yaml(object(title, { webhooks: [{ name: 'a', clientConfig: { caBundle: 'Y2E=' } }] }));
    const injects = yaml(
      object(
        title,
        { webhooks: [{ name: 'a', failurePolicy: 'Fail' }] },
        { annotations: { 'cert-manager.io/inject-ca-from': 'a/b' } },
      ),
    );
    const box = overlay({ patches: [{ patch: injects }] }, { 'base/web.yaml': hook });
    expect(truce(box.clone().write({ 'dev/kustomization.yaml': 'resources: [../base]\n' }), STRIP).changed).toEqual([]);
    expect(truce(box, STRIP)).toMatchObject(STRIPPED);
  });
});

describe('other functions in overlays', () => {
  const LABEL = 'eval set-managed-by base';
  const labelled = { 'base/web.yaml': yaml(web({ labels: { [MANAGED_BY]: 'kpt' } })) };
  const HELD = { status: 0, changed: [], codes: ['base/web.yaml overlay-depends'] };
  const pause = { op: 'add', path: '/spec/paused', value: true };

  test('a label that would change what a patch selects is not set', () => {
    expect(truce(overlay(jsonPatch({ labelSelector: `!${MANAGED_BY}` }, pause)), LABEL)).toMatchObject(HELD);
    expect(truce(overlay(jsonPatch({ labelSelector: `${MANAGED_BY}=Helm` }, pause)), LABEL)).toMatchObject(STRIPPED);
  });

  test('the same goes for a patch that is configured as a transformer', () => {
    const [patch] = jsonPatch({ labelSelector: `!${MANAGED_BY}` }, pause).patches;
    expect(truce(overlay({ transformers: [yaml(object('builtin PatchTransformer a', patch))] }), LABEL)).toMatchObject(
      HELD,
    );
  });

  test('a labels map that a JSON patch adds to is not removed, and one that a merge patch adds to is', () => {
    const adding = jsonPatch(DEPLOYMENT, { op: 'add', path: '/metadata/labels/tier', value: 'a' });
    expect(truce(overlay(adding, labelled), `${LABEL} -- remove=true`)).toMatchObject(HELD);
    const merging = { patches: [{ patch: yaml(object('apps/v1 Deployment web', {}, { labels: { tier: 'a' } })) }] };
    expect(truce(overlay(merging, labelled), `${LABEL} -- remove=true`)).toMatchObject(STRIPPED);
  });

  test('exclude and the skip annotation protect the built object', () => {
    expect(truce(overlay({ namespace: 'prod' }), `${LABEL} -- 'exclude=[{namespace: prod}]'`)).toMatchObject(HELD);
    expect(truce(overlay({ commonAnnotations: { 'krm-truce/skip': 'true' } }), LABEL)).toMatchObject(HELD);
  });

  const snapshot = (...namespaces) => {
    const objects = namespaces.map((namespace) =>
      object(`apps/v1 Deployment ${namespace}/eu-web`, { spec: { replicas: 7 } }),
    );
    return yaml(
      object('fn.kpt.dev/v1alpha1 LiveSnapshot live', { spec: { cluster: 'east', objects } }, { annotations: LOCAL }),
    );
  };

  test('a live value is found under the built name, and never put into a base of several objects', () => {
    const box = overlay({ namespace: 'prod', namePrefix: 'eu-' }, { 'live.yaml': snapshot('prod', 'dev') });
    const shared = box
      .clone()
      .write({ 'dev/kustomization.yaml': 'resources: [../base]\nnamespace: dev\nnamePrefix: eu-\n' });
    expect(truce(shared, 'eval retain-live-fields')).toMatchObject({
      changed: [],
      codes: ['base/web.yaml several-objects'],
    });
    truce(box, 'eval retain-live-fields');
    expect(documents(box.read('base/web.yaml'))[0].spec.replicas).toBe(7);
  });

  const DATASET = yaml(object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset data/a'));
  const PINNING = yaml(
    object(
      'core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext data/configconnectorcontext.core.cnrm.cloud.google.com',
      {
        spec: { experiments: { controllerOverrides: { 'BigQueryDataset.bigquery.cnrm.cloud.google.com': 'tf' } } },
      },
    ),
  );

  test("one overlay's context holds a shared base back from the direct controller", () => {
    const box = overlay(
      {},
      { 'base/web.yaml': DATASET, 'prod/hpa.yaml': PINNING, 'dev/kustomization.yaml': 'resources: [../base]\n' },
    );
    expect(truce(box, 'eval opt-in-reconciler base')).toMatchObject({
      changed: [],
      codes: ['base/web.yaml deployments-differ'],
    });
  });

  test("a package's context counts for that package alone", () => {
    const box = new Sandbox({
      'a/Kptfile': yaml(kptfile('a')),
      'a/all.yaml': `${DATASET}---\n${PINNING}`,
      'b/Kptfile': yaml(kptfile('b')),
      'b/all.yaml': DATASET,
    });
    expect(truce(box, 'eval opt-in-reconciler -- version=1.155')).toMatchObject({
      changed: ['b/all.yaml'],
      codes: ['a/all.yaml held-back'],
    });
  });
});

describe('packages and plain files', () => {
  test('in a folder of many, each root package is a deployment, with its subpackages', () => {
    const box = new Sandbox({
      'a/Kptfile': yaml(kptfile('a')),
      'a/web.yaml': WEB,
      'a/sub/Kptfile': yaml(kptfile('sub')),
      'a/sub/hpa.yaml': HPA,
      'b/Kptfile': yaml(kptfile('b')),
      'b/api.yaml': WEB.replace('web', 'api'),
      'loose.yaml': yaml(hpa({}, 'api')),
    });
    expect(truce(box, STRIP).changed).toEqual(['a/web.yaml']);
  });

  test.each([
    [{ 'dev/web.yaml': WEB, 'prod/web.yaml': WEB, 'prod/scaling/hpa.yaml': HPA }, ['prod/web.yaml']],
    [{ 'prod/canary/web.yaml': WEB, 'prod/web.yaml': WEB, 'prod/hpa.yaml': HPA }, ['prod/web.yaml']],
    [{ 'dev.yaml': WEB, 'prod.yaml': yaml(web(), hpa()) }, ['prod.yaml']],
    [{ 'apps/web.yaml': WEB, 'scaling/hpa.yaml': HPA }, ['apps/web.yaml']],
  ])('of twins, evidence counts for the nearest (%#)', (files, changed) => {
    expect(truce(new Sandbox(files), STRIP)).toMatchObject({ changed, findings: [{ code: 'hand-over-first' }] });
  });

  test('twins that are equally near both stay, with a warning', () => {
    const box = new Sandbox({ 'dev/web.yaml': WEB, 'prod/eu/web.yaml': WEB, 'shared/hpa.yaml': HPA });
    expect(truce(box, STRIP)).toMatchObject({
      changed: [],
      codes: ['dev/web.yaml fight-goes-on', 'prod/eu/web.yaml fight-goes-on'],
    });
  });

  test.each([
    ['a template', { 'prod/web.yaml': `${WEB}image: {{ .image }}:1\n` }, '.'],
    ['hidden', { '.krmignore': 'prod/web.yaml\n' }, '.'],
    ['built elsewhere', { 'prod/kustomization.yaml': 'resources: [web.yaml]\n' }, '.'],
    ['not given', {}, 'dev/web.yaml prod/hpa.yaml'],
  ])('a nearer twin that is %s still counts', (_, files, paths) => {
    const box = new Sandbox({ 'dev/web.yaml': WEB, 'prod/web.yaml': WEB, 'prod/hpa.yaml': HPA, ...files });
    expect(truce(box, `${STRIP} ${paths}`)).toMatchObject({
      changed: [],
      codes: expect.arrayContaining(['dev/web.yaml fight-goes-on']),
    });
  });

  test('nothing propagates from one root package into the namespaces of another', () => {
    const box = new Sandbox({
      'dev/Kptfile': yaml(kptfile('dev')),
      'dev/role.yaml': yaml(object('rbac.authorization.k8s.io/v1 Role org/debug')),
      'prod/Kptfile': yaml(kptfile('prod')),
      'prod/tree.yaml': yaml(
        object('v1 Namespace org'),
        object('v1 Namespace team', {}, { annotations: { 'hnc.x-k8s.io/subnamespace-of': 'org' } }),
      ),
    });
    expect(truce(box, 'eval propagate-objects')).toMatchObject({ changed: [], codes: ['dev/role.yaml other-package'] });
  });

  test('two given folders are two deployments, and given files are one', () => {
    const box = new Sandbox({ 'apps/web.yaml': WEB, 'scaling/hpa.yaml': HPA });
    expect(truce(box, `${STRIP} apps scaling`).changed).toEqual([]);
    expect(truce(box, `${STRIP} apps/web.yaml scaling/hpa.yaml`).changed).toEqual(['apps/web.yaml']);
  });

  test.each([
    ['PropagationPolicy', { name: 'web' }, { replicaSchedulingType: 'Divided' }, false],
    ['ClusterPropagationPolicy', { labelSelector: { matchLabels: { tier: 'web' } } }, {}, false],
    ['PropagationPolicy', { name: 'web' }, { replicaSchedulingType: 'Duplicated' }, true],
    ['PropagationPolicy', { name: 'api' }, { replicaSchedulingType: 'Divided' }, true],
    ['PropagationPolicy', { name: 'web' }, undefined, true],
  ])('under a Karmada %s for %j with %j, stripping is %s', (kind, selector, replicaScheduling, strips) => {
    const spec = {
      resourceSelectors: [{ apiVersion: 'apps/v1', ...DEPLOYMENT, ...selector }],
      placement: { replicaScheduling },
    };
    const box = new Sandbox({
      'a.yaml': yaml(web({ labels: { tier: 'web' } }), hpa(), object(`policy.karmada.io/v1alpha1 ${kind} a`, { spec })),
    });
    expect(truce(box, STRIP).changed).toEqual(strips ? ['a.yaml'] : []);
  });
});

describe('Config Sync', () => {
  test.each(['.', 'namespaces'])('in a hierarchical repository the folder gives the namespace, given %s', (path) => {
    const { changed, findings } = truce(layout('cs-hierarchy'), `${STRIP} ${path}`);
    expect(changed).toEqual(['namespaces/prod/web.yaml']);
    expect(findings[0].message).toContain('owned by HorizontalPodAutoscaler prod/web');
  });

  test('so equal names in two folders are two members', () => {
    const box = layout('cs-hierarchy');
    box.must('truce init');
    expect(truce(box, 'render').codes.join()).not.toContain('duplicate-object');
    const deployments = documents(box.read('resourcegroup.yaml'))[0].spec.resources.filter(
      ({ kind }) => kind === 'Deployment',
    );
    expect(deployments.map(({ namespace }) => namespace)).toEqual(['batch', 'prod']);
  });

  test('an abstract namespace hands its objects down to every namespace below', () => {
    const box = layout('cs-hierarchy');
    box.must('mv namespaces/prod/web.yaml namespaces && rm namespaces/batch/web.yaml');
    expect(truce(box, STRIP)).toMatchObject({ changed: [], codes: ['namespaces/web.yaml fight-goes-on'] });
    box.must('mv namespaces/prod/hpa.yaml namespaces');
    expect(truce(box, STRIP).changed).toEqual(['namespaces/web.yaml']);
  });

  test('an autoscaler for some clusters leaves the field, with a warning', () => {
    expect(truce(layout('cs-cluster-selector'), STRIP)).toMatchObject({
      changed: [],
      codes: ['web.yaml fight-goes-on'],
    });
  });

  const SELECTORS = [
    'configsync.gke.io/cluster-name-selector',
    'configmanagement.gke.io/cluster-selector',
    'configmanagement.gke.io/namespace-selector',
  ];
  test.each(SELECTORS)('with %s, evidence needs the same selector or none, and twins are no duplicates', (key) => {
    const on = (value) => ({ namespace: 'shop', annotations: { [key]: value } });
    const box = new Sandbox({
      Kptfile: yaml(kptfile('shop', ['strip-retained-fields', 'generate-inventory'])),
      'east.yaml': yaml(web(on('east'))),
      'west.yaml': yaml(web(on('west'))),
      'hpa.yaml': yaml(hpa(on('east'))),
    });
    expect(truce(box, 'render')).toMatchObject({
      changed: ['east.yaml', 'resourcegroup.yaml'],
      codes: ['east.yaml hand-over-first'],
    });
    box.write({ 'hpa.yaml': yaml(hpa({ namespace: 'shop' })) });
    expect(truce(box, `${STRIP} -- handedOver=true`).changed).toEqual(['west.yaml']);
  });
});

describe('twin inventories', () => {
  function twins(clusterOfA, clusterOfB) {
    const box = layout('twin-inventories');
    for (const [team, cluster] of Object.entries({ a: clusterOfA, b: clusterOfB })) {
      const file = kptfile('rbac', ['generate-inventory']);
      file.metadata.annotations = { ...LOCAL, 'krm-truce/cluster': cluster };
      box.write({ [`team-${team}/rbac/Kptfile`]: yaml(file) });
    }
    box.must('git init -q');
    return box;
  }
  const TWIN = { status: 2, codes: ['team-b/rbac twin-inventory'] };

  test.each(['render', 'render --check'])('one %s refuses the second, and names both and the cure', (command) => {
    const result = truce(twins(), command);
    expect(result).toMatchObject(TWIN);
    expect(result.changed).not.toContain('team-b/rbac/resourcegroup.yaml');
    expect(result.findings[0].message).toMatch(
      /^team-b\/rbac would get the inventory default\/rbac, which team-a\/rbac has.* Set name /,
    );
  });

  test('a later run on the one package finds the other in the repository, and the setting cures it', () => {
    const box = twins();
    box.must('truce render team-a');
    expect(truce(box, 'render team-b')).toMatchObject(TWIN);
    expect(truce(box, 'eval generate-inventory team-b/rbac')).toMatchObject(TWIN);
    const [{ metadata }] = documents(box.read('team-a/rbac/resourcegroup.yaml'));
    const sameId = truce(
      box,
      `eval generate-inventory team-b/rbac -- name=b id=${metadata.labels['cli-utils.sigs.k8s.io/inventory-id']}`,
    );
    expect(sameId.findings[0].message).toContain('Set id ');
    box.must('truce eval generate-inventory team-b/rbac -- name=b && truce render && truce audit');
  });

  test.each([
    ['east', 'west', false],
    ['east, north', 'west,south', false],
    ['east, west', 'west', true],
    ['east', undefined, true],
  ])('the clusters %j and %j conflict: %s', (a, b, conflict) => {
    const box = twins(a, b);
    expect(truce(box, 'render').status).toBe(conflict ? 2 : 0);
    box.must('cp team-a/rbac/resourcegroup.yaml team-b/rbac');
    expect(truce(box, 'audit').status).toBe(conflict ? 1 : 0);
    // Twins that are committed keep rendering, and are left to the audit.
    box.must('git add . && git commit -qm twins && truce render');
  });
});

describe('a dormant rule', () => {
  const canary = yaml(
    object('flagger.app/v1beta1 Canary web', { spec: { targetRef: { kind: 'Deployment', name: 'web' } } }),
  );

  test.each(['.', 'prod'])("names a base's field once on an overlay's evidence, given %s", (path) => {
    const box = overlay({ namespace: 'prod' }, { 'prod/hpa.yaml': canary });
    expect(truce(box, `${STRIP} ${path} -- reportOnly=true`)).toMatchObject({
      status: 0,
      changed: [],
      codes: ['base/web.yaml fields-at-stake'],
    });
  });

  test('is silent where a patch removes the field', () => {
    const box = overlay(jsonPatch(DEPLOYMENT, { op: 'remove', path: '/spec/replicas' }), { 'prod/hpa.yaml': canary });
    expect(truce(box, STRIP)).toMatchObject({ changed: [], codes: [] });
  });
});

test.each([
  ['untracked', 'true'],
  ['tracked although git ignores it', 'echo sync.yaml > .gitignore && git add --force sync.yaml'],
  ['changed since it was staged', 'mv sync.yaml x && echo > sync.yaml && git add sync.yaml && mv x sync.yaml'],
])("a syncer's object counts when its file is %s", (_, prepare) => {
  const web = object('apps/v1 Deployment web', { spec: { replicas: 2 } });
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
  const box = new Sandbox({
    'base/kustomization.yaml': yaml({ resources: ['web.yaml'] }),
    'base/web.yaml': yaml(web),
    'prod/kustomization.yaml': yaml({ resources: ['../base', 'hpa.yaml'] }),
    'prod/hpa.yaml': yaml(object('autoscaling/v2 HorizontalPodAutoscaler web', { spec: { scaleTargetRef } })),
    'sync.yaml': yaml(object('kustomize.toolkit.fluxcd.io/v1 Kustomization dev', { spec: { path: 'base' } })),
  });
  box.must(`git init -q && ${prepare}`);
  expect(truce(box, 'eval strip-retained-fields base').changed).toEqual([]);
  box.remove('sync.yaml');
  expect(truce(box, 'eval strip-retained-fields base').changed).toEqual(['base/web.yaml']);
});

test("a check of one overlay does not name what is at stake in its sibling's build", () => {
  const target = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
  const overlay = (name, owner) => ({
    [`${name}/kustomization.yaml`]: yaml({ namespace: name, resources: ['../base', 'owner.yaml'] }),
    [`${name}/owner.yaml`]: yaml(owner),
  });
  const box = new Sandbox({
    'base/kustomization.yaml': yaml({ resources: ['web.yaml'] }),
    'base/web.yaml': yaml(object('apps/v1 Deployment web', { spec: { replicas: 2 } })),
    ...overlay('a', object('autoscaling/v2 HorizontalPodAutoscaler web', { spec: { scaleTargetRef: target } })),
    ...overlay('b', object('flagger.app/v1beta1 Canary web', { spec: { targetRef: target } })),
  });
  box.must('git init -q');
  const { status, findings } = truce(box, `${STRIP} a -- reportOnly=true`);
  expect(status).toBe(1);
  expect(findings.map(({ code }) => code)).not.toContain('fields-at-stake');
  expect(truce(box, `${STRIP} b`).codes).toEqual(['base/web.yaml fields-at-stake']);
});
