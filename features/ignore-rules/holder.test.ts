/** What the syncer's own object, and the patches on it, mean for the entries. */
import { describe, expect, test } from '@jest/globals';
import { documents, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';

const INTO = 'ignore-rules app --into sync/sync.yaml';

const scaled = (workload, autoscaler = workload) =>
  yaml(
    object(`apps/v1 Deployment ${workload}`, { spec: { replicas: 2 } }),
    object(`autoscaling/v2 HorizontalPodAutoscaler ${autoscaler}`, {
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
    }),
  );
const application = (spec = {}) => object('argoproj.io/v1alpha1 Application argocd/shop', { spec });
const release = (spec = {}) => object('helm.toolkit.fluxcd.io/v2 HelmRelease shop/web', { spec });
const deploying = (namespace, path = 'app') => ({ source: { path }, destination: { namespace } });
const applicationSet = (spec) => object('argoproj.io/v1alpha1 ApplicationSet shop', { spec: { template: { spec } } });

function repository(holder, manifests, more = {}) {
  const box = new Sandbox({ 'sync/sync.yaml': yaml(holder), 'app/web.yaml': manifests, ...more });
  box.must('git init -q && git add .');
  return box;
}
const overlay = (folder, patch, target) => ({
  'sync/kustomization.yaml': yaml({ resources: ['sync.yaml'] }),
  [`${folder}/kustomization.yaml`]: yaml({
    resources: ['../sync'],
    patches: [{ patch: JSON.stringify(patch), target }],
  }),
});

function getsEntry(box, words = INTO, input) {
  box.must(`truce ${words}`, input);
  return box.read('sync/sync.yaml').includes('/spec/replicas');
}

describe.each([
  ['web', 'shop/web'],
  ['shop/web', 'web'],
])('the workload %s and the autoscaler %s', (workload, autoscaler) => {
  const manifests = scaled(workload, autoscaler);

  test.each([
    [application(deploying('shop')), true],
    [application(deploying('other')), false],
    [application({ source: { path: 'app' } }), false],
    [applicationSet(deploying('shop')), true],
    [applicationSet(deploying('{{namespace}}')), false],
    [release(), true],
    [release({ targetNamespace: 'other' }), false],
  ])("meet only in the holder's namespace, from files or a pipe, case %#", (holder, meet) => {
    expect(getsEntry(repository(holder, manifests))).toBe(meet);
    expect(getsEntry(repository(holder, ''), INTO.replace('app', '-'), manifests)).toBe(meet);
  });

  test('meet in a kustomization, and in what is printed', () => {
    const files = { 'app/kustomization.yaml': yaml({ resources: ['web.yaml'] }) };
    const box = repository(application(deploying('shop')), manifests, files);
    const [printed] = documents(box.must('truce ignore-rules app --for argocd').stdout);
    expect(getsEntry(box)).toBe(true);
    expect(documents(box.read('sync/sync.yaml'))[0].spec).toMatchObject(printed);
  });

  test.each([
    ['other', 'shop', true],
    ['shop', 'other', false],
  ])('go by a patch that turns the destination %s into %s', (inFile, patched, meet) => {
    const files = overlay('prod', application({ destination: { namespace: patched } }));
    expect(getsEntry(repository(application(deploying(inFile)), manifests, files))).toBe(meet);
  });
});

describe('a patch on the holder', () => {
  const RESPECT = 'RespectIgnoreDifferences=true';
  const options = (...syncOptions) => application({ syncPolicy: { syncOptions } });
  const overridden = (box) =>
    truce(box, INTO).findings.map(({ code, field, message }) => `${code} ${field} ${/by (.*?),/.exec(message)?.[1]}`);
  const warning = (field) => [`overridden-in-build spec.${field} a patch in prod/kustomization.yaml`];

  test.each([
    [application(), options('CreateNamespace=true'), warning('syncPolicy.syncOptions')],
    [options(RESPECT), options('CreateNamespace=true'), warning('syncPolicy.syncOptions')],
    [application(), application({ syncPolicy: null }), warning('syncPolicy.syncOptions')],
    [application(), application({ ignoreDifferences: [{ kind: 'Secret' }] }), warning('ignoreDifferences')],
    [release(), release({ driftDetection: { ignore: [] } }), warning('driftDetection.ignore')],
    [release(), release({ driftDetection: { mode: 'disabled' } }), warning('driftDetection.mode')],
    [application(), options('CreateNamespace=true', RESPECT), []],
    [application(), application({ project: 'prod' }), []],
    [release(), release({ driftDetection: { mode: 'enabled' } }), []],
  ])('is named on every run if it drops what the entries need, case %#', (holder, patch, warnings) => {
    const box = repository(holder, scaled('shop/web'), overlay('prod', patch));
    expect([overridden(box), overridden(box)]).toEqual([warnings, warnings]);
  });

  test.each([
    [{ op: 'add', path: '/spec/syncPolicy/syncOptions/-', value: 'Prune=false' }, []],
    [{ op: 'replace', path: '/spec/syncPolicy/syncOptions', value: [] }, warning('syncPolicy.syncOptions')],
  ])('may be the JSON patch %j', (operation, warnings) => {
    const files = overlay('prod', [operation], { kind: 'Application' });
    expect(overridden(repository(application(), scaled('shop/web'), files))).toEqual(warnings);
  });
});
