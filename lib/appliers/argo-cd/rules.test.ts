import { expect, test } from '@jest/globals';
import { object } from '../../../test/objects';
import { Resource } from '../../krm';
import { ARGO_CD_UNITS } from './units';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const FINALIZER = 'resources-finalizer.argocd.argoproj.io';
const PRUNING = { automated: { prune: true } };

function unitOf(spec, metadata = {}, kind = 'Application') {
  const holder = Resource.from(object(`argoproj.io/v1alpha1 ${kind} argocd/shop`, { spec }, metadata));
  return ARGO_CD_UNITS.find((each) => each.kind === kind).unitOf(holder);
}

const marked = (annotations, title = 'v1 ConfigMap a') => Resource.from(object(title, {}, { annotations }));
const CRD = marked({}, 'apiextensions.k8s.io/v1 CustomResourceDefinition zones.example.com');
const verdict = (keeping) => (keeping ? (keeping.isCertain ? 'kept' : 'may be kept') : 'deleted');

test.each([
  [PRUNING, {}, 'deleted'],
  [{ automated: {} }, {}, 'kept'],
  [{ automated: { prune: true, enabled: false } }, {}, 'may be kept'],
  [undefined, {}, 'may be kept'],
  [undefined, { [OPTIONS]: 'Prune=false' }, 'kept'],
  [{ automated: {} }, { [OPTIONS]: 'Prune=confirm' }, 'kept'],
  [{ ...PRUNING, syncOptions: ['Prune=false'] }, {}, 'kept'],
  [{ ...PRUNING, syncOptions: ['Prune=false'] }, { [OPTIONS]: 'Prune=confirm' }, 'may be kept'],
  [{ ...PRUNING, syncOptions: ['Delete=false'] }, {}, 'deleted'],
])('under %j, an object with %j that leaves is %s', (syncPolicy, annotations, expected) => {
  const builds = { before: [], after: [marked({})] };
  expect(verdict(unitOf({ syncPolicy }).keeps(marked(annotations), builds))).toBe(expected);
});

test('an empty build is synced only with allowEmpty', () => {
  const builds = { before: [], after: [marked({ 'argocd.argoproj.io/hook': 'Sync' })] };
  const under = (automated) => verdict(unitOf({ syncPolicy: { automated } }).keeps(marked({}), builds));
  expect([under({ prune: true }), under({ prune: true, allowEmpty: true })]).toEqual(['may be kept', 'deleted']);
});

test('a CRD is never deleted', () => {
  const unit = unitOf({ syncPolicy: PRUNING });
  expect([unit.keeps(CRD, { before: [], after: [marked({})] }), unit.outlives(CRD)].map(verdict)).toEqual([
    'kept',
    'kept',
  ]);
});

test.each([
  [[], 'kept'],
  [['example.com/other'], 'kept'],
  [[FINALIZER], 'deleted'],
  [[`${FINALIZER}/background`], 'deleted'],
])('with the finalizers %j, the objects of a deleted Application are %s', (finalizers, expected) => {
  expect(verdict(unitOf({}, { finalizers }).orphans)).toBe(expected);
});

test.each([
  [[], { [OPTIONS]: 'Delete=false' }, 'kept'],
  [[], { 'helm.sh/resource-policy': 'keep' }, 'kept'],
  [[], { [OPTIONS]: 'Delete=confirm' }, 'may be kept'],
  [['Delete=false'], {}, 'kept'],
  [['Prune=false'], { [OPTIONS]: 'Prune=false' }, 'deleted'],
])('a deletion under %j: an object with %j is %s', (syncOptions, annotations, expected) => {
  expect(verdict(unitOf({ syncPolicy: { syncOptions } }).outlives(marked(annotations)))).toBe(expected);
});

test('a binding is made anew if its role changes, unless it is applied server-side', () => {
  const binding = marked({}, 'rbac.authorization.k8s.io/v1 ClusterRoleBinding a');
  const under = (...syncOptions) => unitOf({ syncPolicy: { syncOptions } }).handlingOf(binding, binding)?.way;
  expect([under(), under('ServerSideApply=true')]).toEqual(['recreates-if-refused', undefined]);
});

test.each([
  [{ server: 'https://kubernetes.default.svc/' }, undefined],
  [{ name: 'in-cluster' }, undefined],
  [{ server: '', name: 'north' }, 'north'],
  [{ server: 'https://north.example' }, 'https://north.example'],
])('the destination %j is the cluster %s', (destination, cluster) => {
  expect(unitOf({ destination }).cluster).toBe(cluster);
});

test('a change waits without an automated sync, and in the branch of a hydrator', () => {
  const sourceHydrator = { hydrateTo: { targetBranch: 'next' } };
  expect(
    [{ syncPolicy: PRUNING }, {}, { syncPolicy: PRUNING, sourceHydrator }].map((spec) => unitOf(spec).delay),
  ).toEqual([undefined, 'it has no automated sync', 'its manifests wait in the branch next until someone merges them']);
});

test.each([
  [undefined, 'deleted'],
  ['create-delete', 'deleted'],
  ['create-update', 'may be kept'],
])('with applicationsSync %s, an Application that leaves its set is %s', (applicationsSync, expected) => {
  const set = unitOf({ syncPolicy: { applicationsSync } }, {}, 'ApplicationSet');
  expect(verdict(set.keeps(marked({}), { before: [], after: [] }))).toBe(expected);
});
