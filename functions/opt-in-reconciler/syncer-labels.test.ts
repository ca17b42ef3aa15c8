import { describe, expect, test } from '@jest/globals';
import { CONTEXT_NAME } from '../../lib/kube/config-connector/installation';
import { RECONCILER } from '../../lib/kube/keys';
import { inFile, MANAGED_BY, object, run, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';
import optIn from '.';

const dataset = (metadata) => object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset data/a', {}, metadata);
const flux = (path) => object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/a', { spec: { path } });
const rootSync = (dir) => object('configsync.gke.io/v1beta1 RootSync system/a', { spec: { git: { dir } } });
const argo = (path) => object('argoproj.io/v1alpha1 Application argocd/a', { spec: { source: { path } } });
const FLUX_LABEL = 'kustomize.toolkit.fluxcd.io/name';

function optInWith(syncer, files = {}, settings = '') {
  const box = new Sandbox({ 'data/a.yaml': yaml(dataset()), 'sync.yaml': yaml(syncer), ...files });
  box.must('git init -q');
  const { changed, findings } = truce(box, `eval opt-in-reconciler data -- version=1.155 ${settings}`.trim());
  return { changed, said: findings.map(({ code, message }) => `${code}: ${message}`) };
}

const saying = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
const OPTED_IN = { changed: ['data/a.yaml'], said: [] };

describe.each([
  ['Flux', flux, FLUX_LABEL],
  ['Config Sync', rootSync, MANAGED_BY],
])('the label that %s adds', (name, syncing, key) => {
  const HELD = { changed: [], said: saying(`^held-back: .*${name} adds the label ${key},`) };

  test('holds back an object in a plain folder, and in a base of the overlay that is synced', () => {
    expect(optInWith(syncing('data'))).toEqual(HELD);
    const overlay = {
      'data/kustomization.yaml': yaml({ resources: ['a.yaml'] }),
      'prod/kustomization.yaml': yaml({ resources: ['../data'] }),
    };
    expect(optInWith(syncing('prod'), overlay)).toEqual(HELD);
  });

  test('is warned of on an object that is forced or opted in already, which keeps its annotation', () => {
    const said = saying(`^labels-refused: .*${name} adds ${key}, so take off the annotation ${RECONCILER}`);
    expect(optInWith(syncing('data'), {}, 'force=true')).toEqual({ changed: ['data/a.yaml'], said });
    const annotated = { 'data/a.yaml': yaml(dataset({ annotations: { [RECONCILER]: 'direct' } })) };
    expect(optInWith(syncing('data'), annotated)).toEqual({ changed: [], said });
  });
});

test('no override is written for such an object', () => {
  const context = object(`core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext data/${CONTEXT_NAME}`);
  expect(optInWith(flux('data'), { 'data/context.yaml': yaml(context) }, 'via=context')).toEqual({
    changed: [],
    said: saying('^held-back'),
  });
});

test('a kind that is always direct has no opt-in to take off', () => {
  const batch = object('dataproc.cnrm.cloud.google.com/v1alpha1 DataprocBatch data/a');
  expect(optInWith(flux('data'), { 'data/a.yaml': yaml(batch) }).said).toEqual(saying('apply this object in another'));
});

test.each([
  ['Argo CD applies it, which tracks by an annotation', argo('data'), {}],
  ['the syncer takes another folder', flux('other'), { 'other/b.yaml': yaml(object('v1 ConfigMap b')) }],
  [
    'its direct controller filters labels',
    flux('data'),
    { 'data/a.yaml': yaml(object('pubsub.cnrm.cloud.google.com/v1beta1 PubSubTopic data/a')) },
  ],
])('an object is opted in if %s', (_, syncer, files) => {
  expect(optInWith(syncer, files)).toEqual(OPTED_IN);
});

test('under kpt, a syncer in the package counts', () => {
  const items = [inFile('data/a.yaml', dataset()), inFile('sync.yaml', flux('data'))];
  expect(run(optIn, items, { version: '1.155' })).toMatchObject({ items, warnings: saying(FLUX_LABEL) });
});
