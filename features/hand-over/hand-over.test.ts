/** What is decided from live objects. Whether the commands work is tried on a real API server, in e2e/. */
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { autoscaler, repository, workload } from '../../test/git-states';
import { documents, kptfile, object, yaml } from '../../test/objects';

const WEB = workload('shop/web');
const STRIPPED = WEB.replace('  replicas: 3\n', '');
const HPA = autoscaler('shop/web');
const MARKER = 'hunter2-marker';

const COUNT = { 'f:spec': { 'f:replicas': {} } };
const REST = { 'f:spec': { 'f:template': {} } };
const ALL = { 'f:spec': { 'f:replicas': {}, 'f:template': {} } };
const applies = (manager, fieldsV1 = ALL) => ({ manager, operation: 'Apply', fieldsV1 });
const updates = (manager, fieldsV1 = ALL) => ({ manager, operation: 'Update', fieldsV1 });
const SCALED = { ...updates('kube-controller-manager', COUNT), subresource: 'scale' };
const SECOND_OWNER = applies('truce-hand-over', COUNT);

const live = (managedFields, metadata = {}, title = 'shop/web') =>
  object(`apps/v1 Deployment ${title}`, { spec: { replicas: 9 } }, { managedFields, ...metadata });
const lastApplied = (text) => ({
  annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(documents(text)[0]) },
});
const CLIENT_SIDE = live([updates('kubectl-client-side-apply', REST), SCALED], lastApplied(`${WEB}token: ${MARKER}\n`));
const HELM = { annotations: { 'meta.helm.sh/release-name': 'shop', 'meta.helm.sh/release-namespace': 'shop' } };
const PAUSED = { annotations: { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' } };

const shop = (files = {}) => repository({ 'app/web.yaml': WEB, 'app/hpa.yaml': HPA, ...files });

/** `steps` are the printed commands, each by its first words. */
function handOver(box, objects, words = 'app') {
  const { status, stdout, stderr } = box.run(
    `truce hand-over ${words}`,
    yaml({ apiVersion: 'v1', kind: 'List', items: objects }),
  );
  const steps = stdout
    .split(/ && |\n/)
    .flatMap((command) => /^kubectl (apply [\w-]+|\w+ \S+)/.exec(command)?.[1] ?? []);
  return { status, steps, stdout, stderr, isStripped: !box.read('app/web.yaml').includes('replicas') };
}

const DONE = { status: 0, stdout: '', isStripped: true };
const held = (...steps) => ({ status: 1, steps, isStripped: false });
const OWN = 'patch deployment.apps/web';
const FORGET = 'apply view-last-applied';
const PAUSE = 'annotate deployment.apps/web';
const EDIT_RELEASE = 'get secret';

test.each([
  ['client-side, though the autoscaler has scaled', CLIENT_SIDE, held(FORGET)],
  ['client-side, once forgotten', live([updates('kubectl-client-side-apply')], lastApplied(STRIPPED)), DONE],
  ['server-side, as the only owner', live([applies('kubectl')]), held(OWN)],
  ['server-side, under an unknown name', live([applies('ci')]), held(OWN)],
  ['server-side, once scaled', live([applies('kubectl', REST), SCALED]), DONE],
  ['server-side, with a second owner', live([applies('kubectl'), SECOND_OWNER]), DONE],
  ['Flux, though the autoscaler has scaled', live([applies('kustomize-controller', REST), SCALED]), held(PAUSE, OWN)],
  ['Flux, paused as the only owner', live([applies('kustomize-controller')], PAUSED), held(OWN)],
  ['Flux, paused and scaled', live([applies('kustomize-controller', REST), SCALED], PAUSED), DONE],
  [
    'Flux, beside an owner that it takes over',
    live([applies('kustomize-controller'), updates('kubectl-edit', COUNT)], PAUSED),
    held(OWN),
  ],
  ['Config Sync', live([applies('configsync.gke.io')]), held('scale deployment.apps/root-reconciler', OWN)],
  ['Config Sync, after the commands', live([applies('configsync.gke.io'), SECOND_OWNER]), DONE],
  ['Helm 3', live([updates('helm', REST), SCALED], HELM), held(EDIT_RELEASE)],
  ['Helm 4, as the only owner', live([applies('helm')], HELM), held(OWN)],
  ['Helm 4, once scaled', live([applies('helm', REST), SCALED], HELM), DONE],
  ['kubectl replace', live([updates('kubectl-replace')]), held()],
])('%s', (_, object, expected) => {
  const outcome = handOver(shop(), [object]);
  expect(outcome).toMatchObject(expected);
  expect(outcome.stdout + outcome.stderr).not.toContain(MARKER);
});

test.each([
  ['team_apps', 'ns-reconciler-team-apps-4'],
  ['team', 'ns-reconciler-team'],
  [':root_infra', 'root-reconciler-infra'],
])("Config Sync's manager %s is paused by its own reconciler", (manager, reconciler) => {
  const synced = live([applies('configsync.gke.io')], { annotations: { 'configsync.gke.io/manager': manager } });
  expect(handOver(shop(), [synced]).steps[0]).toBe(`scale deployment.apps/${reconciler}`);
});

test('a HelmRelease is suspended, and its release is looked for beside it', () => {
  const labels = { 'helm.toolkit.fluxcd.io/name': 'shop', 'helm.toolkit.fluxcd.io/namespace': 'flux-system' };
  const { steps, stdout } = handOver(shop(), [live([updates('helm-controller')], { ...HELM, labels })]);
  expect(steps).toEqual(['patch helmrelease.helm.toolkit.fluxcd.io/shop', EDIT_RELEASE, OWN]);
  expect(stdout).toContain('get secret --namespace=flux-system');
});

test('stderr says how to resume a syncer, also in the run that strips', () => {
  const { stderr } = handOver(shop(), [live([applies('kustomize-controller'), SECOND_OWNER], PAUSED)]);
  expect(stderr).toContain(
    'kubectl annotate deployment.apps/web --namespace=shop kustomize.toolkit.fluxcd.io/reconcile- ',
  );
});

test('the repository shows that Flux is about to take an object over', () => {
  const flux = object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/app', { spec: { path: './app' } });
  expect(handOver(shop({ 'flux.yaml': yaml(flux) }), [CLIENT_SIDE])).toMatchObject(held(PAUSE, FORGET, OWN));
});

describe('under Argo CD', () => {
  const synced = live([updates('argocd-controller', REST), SCALED], {
    annotations: { ...lastApplied(WEB).annotations, 'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/web' },
  });
  const ENTRY = { group: 'apps', kind: 'Deployment', jsonPointers: ['/spec/replicas'] };
  const application = (entry, syncOptions = ['RespectIgnoreDifferences=true'], path = 'app') =>
    object('argoproj.io/v1alpha1 Application argocd/shop', {
      spec: { source: { path }, ignoreDifferences: entry && [entry], syncPolicy: { syncOptions } },
    });

  test('it prints no command, and strips once the entry is committed', () => {
    const box = shop({ 'argo.yaml': yaml(application(undefined, [])) });
    expect(handOver(box, [synced])).toMatchObject({ ...held(), stderr: expect.stringContaining('truce ignore-rules') });
    box.must('truce ignore-rules app --into argo.yaml');
    expect(handOver(box, [synced])).toMatchObject(held());
    box.must('git commit -qam entry');
    expect(handOver(box, [synced, application(undefined)])).toMatchObject(held());
    expect(handOver(box, [synced])).toMatchObject({ ...DONE, stderr: expect.stringContaining('lack its Application') });
  });

  test.each([
    ['in jq', application({ ...ENTRY, jsonPointers: undefined, jqPathExpressions: ['.spec.replicas'] }), DONE],
    ['of an Application that names another folder', application(ENTRY, undefined, 'chart'), DONE],
    ['that syncs do not respect', application(ENTRY, []), held()],
    ['for another object', application({ ...ENTRY, name: 'api' }), held()],
    ['for another field', application({ ...ENTRY, jsonPointers: ['/spec/paused'] }), held()],
    ['with only ApplyOutOfSyncOnly', application(ENTRY, ['ApplyOutOfSyncOnly=true']), held(FORGET)],
  ])('an entry %s', (_, holder, expected) => {
    expect(handOver(shop({ 'argo.yaml': yaml(holder) }), [synced])).toMatchObject(expected);
  });

  test('an entry is not enough for a field in a list', () => {
    const hooks = (metadata) =>
      object(
        'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration policy',
        { webhooks: [{ name: 'a', clientConfig: { caBundle: 'Y2E=' } }] },
        metadata,
      );
    const manifest = yaml(hooks({ annotations: { 'cert-manager.io/inject-ca-from': 'a/b' } }));
    const box = repository({ 'app/web.yaml': manifest, 'argo.yaml': yaml(application(undefined, [])) });
    box.must('truce ignore-rules app --into argo.yaml && git commit -qam entry');
    const recording = (text) => hooks({ managedFields: [updates('argocd-controller', REST)], ...lastApplied(text) });
    expect(handOver(box, [recording(manifest)])).toMatchObject({ status: 1, steps: [FORGET] });
    expect(handOver(box, [recording(manifest.replace('caBundle', 'url'))])).toMatchObject({ status: 0, steps: [] });
    expect(box.read('app/web.yaml')).not.toContain('caBundle');
  });

  test('an Application of another repository counts if it is among the live objects', () => {
    expect(handOver(shop(), [synced])).toMatchObject(held());
    expect(handOver(shop(), [synced, application(ENTRY)])).toMatchObject(DONE);
  });
});

describe("Helm's stored manifest", () => {
  const encode = (manifest) =>
    btoa(gzipSync(JSON.stringify({ manifest, config: { password: MARKER } })).toString('base64'));
  const decode = (release) => JSON.parse(gunzipSync(Buffer.from(atob(release), 'base64')).toString());
  const secret = (release) =>
    object(
      'v1 Secret shop/sh.helm.release.v1.shop.v1',
      { data: { release } },
      { labels: { owner: 'helm', name: 'shop', status: 'deployed' } },
    );
  const FORGET_COUNT = 'truce hand-over --forget=deployment.apps/shop/web spec.replicas';

  test('decides, if its Secret is among the live objects', () => {
    expect(handOver(shop(), [live([updates('helm')], HELM), secret(encode(WEB))])).toMatchObject(held(EDIT_RELEASE));
    expect(handOver(shop(), [live([updates('helm')], HELM), secret(encode(STRIPPED))])).toMatchObject(DONE);
  });

  test('is asked for otherwise', () => {
    expect(handOver(shop(), [live([updates('helm'), SECOND_OWNER], HELM)])).toMatchObject({
      ...held(EDIT_RELEASE),
      stderr: expect.stringContaining('have kubectl get secret too'),
    });
  });

  test('loses one line of one object', () => {
    const manifest = (web) =>
      `---\n# Source: a\n${workload('api')}---\n# Source: b\n${web.replace('  namespace: shop\n', '')}---\n# Source: c\n`;
    const { stdout } = shop().must(FORGET_COUNT, yaml(secret(encode(manifest(WEB)))));
    expect(decode(JSON.parse(stdout).items[0].data.release)).toEqual({
      manifest: manifest(STRIPPED),
      config: { password: MARKER },
    });
  });

  test.each([
    ['no Secret', yaml({ apiVersion: 'v1', kind: 'List', items: [] })],
    ['a Secret of another format', yaml(secret(btoa(MARKER)))],
  ])('%s gives an error, and nothing to replace', (_, input) => {
    expect(shop().run(FORGET_COUNT, input)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('[not-a-release]'),
    });
  });
});

describe('the manifests', () => {
  const ONLY_OWNER = live([applies('kubectl')]);

  test.each(['- --live live.yaml < chart', '<(cat chart) --live live.yaml', '<(cat chart)'])(
    'may be piped: %s',
    (words) => {
      const box = shop({ chart: `${WEB}---\n${HPA}`, 'live.yaml': yaml(ONLY_OWNER) });
      expect(handOver(box, [ONLY_OWNER], words)).toMatchObject(held(OWN));
    },
  );

  test('may have lost the field already', () => {
    const box = shop({ 'app/web.yaml': STRIPPED });
    expect(handOver(box, [ONLY_OWNER])).toMatchObject({ status: 1, steps: [OWN] });
    expect(handOver(box, [live([applies('kustomize-controller', REST), SCALED])])).toMatchObject(DONE);
  });

  test('are still forced back by Flux until the strip is committed', () => {
    const box = shop().write({ 'app/web.yaml': STRIPPED });
    expect(handOver(box, [live([applies('kustomize-controller', REST), SCALED])]).steps).toEqual([PAUSE, OWN]);
  });

  test('of a base are held until every overlay is ready', () => {
    const overlay = (name) => ({
      [`${name}/kustomization.yaml`]: yaml({ resources: ['../app'], namespace: name, namePrefix: 'eu-' }),
    });
    const box = shop({
      'app/kustomization.yaml': 'resources: [web.yaml, hpa.yaml]\n',
      ...overlay('dev'),
      ...overlay('prod'),
    });
    const inDev = live([applies('kubectl'), SECOND_OWNER], {}, 'dev/eu-web');
    expect(handOver(box, [inDev, live([applies('kubectl')], {}, 'prod/eu-web')])).toMatchObject({
      ...held('patch deployment.apps/eu-web'),
      stdout: expect.stringContaining('--namespace=prod'),
    });
  });

  test.each(['app', 'app/web.yaml', '.'])("keep to their package's settings, given %s", (path) => {
    const step = (configMap) => ({
      'app/Kptfile': yaml(kptfile('app', [{ exec: 'truce-strip-retained-fields', configMap }])),
    });
    expect(handOver(shop(step({ exclude: 'Deployment' })), [], path)).toMatchObject({ status: 0, isStripped: false });
    expect(handOver(shop(step({ silence: 'removed' })), [], path)).toMatchObject(DONE);
  });

  const OVERLAY = {
    'app/kustomization.yaml': 'resources: [web.yaml, hpa.yaml]\n',
    'prod/kustomization.yaml': 'resources: [../app]\n',
  };

  test.each([{}, { Kptfile: yaml(kptfile('shop')) }])('of a base that is not given are no all-clear, %#', (files) => {
    expect(handOver(shop({ ...OVERLAY, ...files }), [ONLY_OWNER], 'prod')).toMatchObject({
      ...held(),
      stderr: expect.stringContaining('in a base'),
    });
  });

  test.each(['.', 'prod'])('may get the field from an overlay, given %s', (path) => {
    const prod = yaml({ resources: ['../app'], replicas: [{ name: 'web', count: 12 }] });
    const box = shop({ ...OVERLAY, 'app/web.yaml': STRIPPED, 'prod/kustomization.yaml': prod });
    expect(handOver(box, [ONLY_OWNER], path)).toMatchObject({ status: 1, steps: [OWN] });
    expect(handOver(box, [live([applies('kubectl'), SECOND_OWNER])], path)).toMatchObject({ status: 0, stdout: '' });
  });

  test("are not a chart's templates", () => {
    const box = shop({
      'chart/Chart.yaml': 'name: shop\n',
      'chart/templates/web.yaml': WEB.replace('3', '{{ .Values.count }}'),
    });
    expect(handOver(box, [ONLY_OWNER], 'chart')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('helm template'),
    });
  });

  test('take settings from the command line', () => {
    expect(handOver(shop(), [], 'app -- exclude=Deployment')).toMatchObject({ status: 0, isStripped: false });
  });
});

describe('the live objects', () => {
  test('may lack the object, which is then stripped with a warning', () => {
    expect(handOver(shop(), [])).toMatchObject({ ...DONE, stderr: expect.stringContaining('not-among-live') });
  });

  test.each([WEB, STRIPPED])('of other types alone prove nothing, %#', (text) => {
    const other = object('v1 Service shop/web', {}, { managedFields: [applies('kubectl')] });
    const box = shop().write({ 'app/web.yaml': text });
    expect(handOver(box, [other])).toMatchObject({ status: 1, stderr: expect.stringContaining('no deployment.apps') });
    expect(box.read('app/web.yaml')).toBe(text);
  });

  test('strip nothing if the manifest could be any of several', () => {
    const box = shop({ 'app/web.yaml': workload('web'), 'app/hpa.yaml': autoscaler('web') });
    const twins = ['a/web', 'b/web'].map((title) => live([applies('kubectl')], {}, title));
    expect(handOver(box, twins)).toMatchObject({ ...held(), stderr: expect.stringContaining('several-live-objects') });
    box.edit('app/web.yaml', '  replicas: 3\n', '');
    expect(handOver(box, twins)).toMatchObject({ status: 1, stderr: expect.stringContaining('several-live-objects') });
  });

  test("strip nothing without the object's managedFields", () => {
    expect(handOver(shop(), [live(undefined)])).toMatchObject({ status: 2, stdout: '', isStripped: false });
    expect(handOver(shop(), [live(undefined), live([SCALED], {}, 'shop/api')])).toMatchObject(held());
  });

  test.each(['text', 'json', 'github'])(
    'that kubectl has failed to print are an error, with nothing on stdout in %s',
    (format) => {
      const box = shop();
      expect(box.run(`truce hand-over app --format ${format}`)).toMatchObject({ status: 2, stdout: '' });
      expect(handOver(box, [CLIENT_SIDE], `app --format ${format}`).stdout).toMatch(/^kubectl [^\n]*\n$/);
    },
  );
});
