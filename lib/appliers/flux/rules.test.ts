import { describe, expect, test } from '@jest/globals';
import { object } from '../../../test/objects';
import { Resource } from '../../krm';
import { helm } from '../helm';
import { flux } from '.';
import { unitOfKustomization } from './kustomization';
import { unitOfRelease } from './release';
import { releaseNameOf } from './release/identity';

const F = 'kustomize.toolkit.fluxcd.io';
const claim = (metadata = {}) => Resource.from(object('v1 PersistentVolumeClaim shop/data', {}, metadata));
const annotated = (key, value) => claim({ annotations: { [key]: value } });
const sync = (spec) => unitOfKustomization(Resource.from(object(`${F}/v1 Kustomization flux/web`, { spec })));
const holder = (spec) => Resource.from(object('helm.toolkit.fluxcd.io/v2 HelmRelease shop/db', { spec }));
const release = (spec = {}) => unitOfRelease(holder(spec));

describe.each(['labels', 'annotations'])("Flux's markers in %s", (field) => {
  test.each([
    ['prune', 'disabled', true, undefined],
    ['prune', 'Disabled', true, undefined],
    ['prune', 'enabled', undefined, undefined],
    ['reconcile', 'disabled', false, 'never-updates'],
    ['ssa', 'Ignore', false, 'never-updates'],
    ['ssa', 'IfNotPresent', undefined, 'never-updates'],
    ['ssa', 'Merge', undefined, undefined],
    ['force', 'Enabled', undefined, 'recreates-if-refused'],
  ])('%s: %s', (name, value, isCertain, way) => {
    const marked = claim({ [field]: { [`${F}/${name}`]: value } });
    const reason = `it carries ${F}/${name}: ${value}`;
    expect(flux.keeps(marked)).toEqual(isCertain === undefined ? undefined : { reason, isCertain });
    expect(flux.handlingOf(marked)).toEqual(way && { way, reason });
  });
});

test('Helm reads annotations only, and exactly', () => {
  const policy = 'helm.sh/resource-policy';
  const marked = [annotated(policy, 'keep'), annotated(policy, 'Keep'), claim({ labels: { [policy]: 'keep' } })];
  expect(marked.map((each) => helm.keeps(each)?.reason)).toEqual([`it carries ${policy}: keep`, undefined, undefined]);
  const hook = annotated('helm.sh/hook', 'pre-install');
  expect([helm.keeps(hook).isCertain, helm.handlingOf(hook).way]).toEqual([true, 'recreates']);
});

describe('a Kustomization', () => {
  test.each([
    [{ prune: true }, false, false],
    [{ prune: false }, true, true],
    [{ prune: true, deletionPolicy: 'Orphan' }, false, true],
    [{ prune: false, deletionPolicy: 'MirrorPrune' }, true, true],
    [{ prune: false, deletionPolicy: 'Delete' }, true, false],
    [{ prune: false, deletionPolicy: 'WaitForTermination' }, true, false],
    [{ prune: true, deletionPolicy: 'Delete', suspend: true }, false, true],
  ])('with %j keeps: %s, and orphans: %s', (spec, keeps, orphans) => {
    const unit = sync(spec);
    expect([unit.keeps(claim()), unit.orphans].map((each) => each?.isCertain ?? false)).toEqual([keeps, orphans]);
  });

  test('is not sure to keep anything when prune is unknown', () => {
    expect(sync({ prune: '${PRUNE}' }).keeps(claim()).isCertain).toBe(false);
  });

  test("heeds its own marker, and not Helm's", () => {
    const unit = sync({ prune: true });
    const marked = [annotated(`${F}/prune`, 'disabled'), annotated('helm.sh/resource-policy', 'keep')];
    expect(marked.map((each) => unit.keeps(each)?.isCertain)).toEqual([true, undefined]);
    expect(marked.map((each) => unit.outlives(each)?.isCertain)).toEqual([true, undefined]);
  });

  test('forces by its spec or by a marker on either side, but not what it never updates', () => {
    const forced = annotated(`${F}/force`, 'enabled');
    const handlings = [
      sync({ force: true }).handlingOf(claim(), claim()),
      sync({}).handlingOf(forced, claim()),
      sync({}).handlingOf(claim(), forced),
      sync({ force: true }).handlingOf(claim(), annotated(`${F}/ssa`, 'IfNotPresent')),
      sync({}).handlingOf(annotated(`${F}/reconcile`, 'disabled'), claim()),
    ];
    expect(handlings.map((each) => each?.way)).toEqual([
      ...Array(3).fill('recreates-if-refused'),
      'never-updates',
      undefined,
    ]);
  });

  test('names its dependencies, its cluster and its folder', () => {
    const dependsOn = [{ name: 'a' }, { name: 'b', namespace: 'other' }, 'malformed'];
    expect(sync({ dependsOn, path: '/../apps/', kubeConfig: { secretRef: { name: 'edge' } } })).toMatchObject({
      folder: 'apps',
      cluster: 'flux/edge',
      dependencies: [
        { group: F, kind: 'Kustomization', namespace: 'flux', name: 'a' },
        { group: F, kind: 'Kustomization', namespace: 'other', name: 'b' },
      ],
    });
  });
});

describe('a HelmRelease', () => {
  test.each([
    [{}, { releaseName: 'db' }, undefined],
    [{}, { releaseName: 'db2' }, 'its release name changes from db to db2'],
    [{}, { targetNamespace: 'shop' }, 'its release name changes from db to shop-db'],
    [{}, { targetNamespace: 'shop', releaseName: 'db' }, undefined],
    [{}, { targetNamespace: 'data', releaseName: 'db' }, 'its release namespace changes from shop to data'],
    [{}, { storageNamespace: 'helm' }, 'its storage namespace changes from shop to helm'],
  ])('from %j to %j: %s', (before, after, reason) => {
    expect(release(after).replaces(holder(before), [{}, {}])).toBe(reason);
  });

  test.each([
    ['b', {}, 'its chart changes from a to b'],
    ['b', { upgrade: { chartNameChangeStrategy: 'InPlaceUpdate' } }, undefined],
    ['a', {}, undefined],
    [undefined, {}, undefined],
  ])('from the chart a to %s, with %j: %s', (chartName, spec, reason) => {
    expect(release(spec).replaces(holder({}), [{ chartName: 'a' }, { chartName }])).toBe(reason);
  });

  test('shortens a long name with a hash', () => {
    expect(releaseNameOf(holder({ targetNamespace: 'n'.repeat(60) }))).toMatch(/^n{40}-[\da-f]{12}$/);
  });

  test('spares any policy when it is uninstalled, and only keep when it is upgraded', () => {
    const marked = annotated('helm.sh/resource-policy', 'delete');
    expect([release().outlives(marked)?.isCertain, release().keeps(marked)]).toEqual([true, undefined]);
  });

  test.each([
    ['pre-install, post-upgrade', {}, 'recreates'],
    ['pre-install', {}, 'never-updates'],
    ['pre-upgrade', { upgrade: { disableHooks: true } }, 'never-updates'],
  ])('takes a hook for %s, with %j, as one that it %s', (events, spec, way) => {
    const hook = annotated('helm.sh/hook', events);
    expect(release(spec).handlingOf(hook, hook).way).toBe(way);
  });

  test('has a known method only if it names one for upgrades', () => {
    const methodWith = (serverSideApply) => release({ upgrade: { serverSideApply } }).methodOf(claim());
    expect(['enabled', 'disabled', 'auto'].map(methodWith)).toEqual(['server-side', 'client-side', 'unknown']);
  });
});
