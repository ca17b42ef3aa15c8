/** What a plan learns from how a unit is written, and from the CRDs of its repository. */
import { describe, expect, test } from '@jest/globals';
import { STORE, STORE_CRD } from '../../test/fixed-crd';
import { edited } from '../../test/immutable-cases';
import { object, yaml } from '../../test/objects';
import { committed, packageFiles, plan, planOfChange, WEB } from '../../test/plans';
import { refusalsInPlan } from '../../test/refusals';
import { Sandbox } from '../../test/sandbox';

const OPTIONS = 'argocd.argoproj.io/sync-options';

const application = ({ namespace = 'shop', syncOptions, ignoreDifferences } = {}) =>
  object('argoproj.io/v1alpha1 Application argocd/shop', {
    spec: {
      source: { repoURL: 'https://example.com/fleet.git', path: 'shop' },
      destination: { name: 'in-cluster', namespace },
      syncPolicy: { automated: { prune: true }, syncOptions },
      ignoreDifferences,
    },
  });

function planOfFiles(old, now) {
  const box = new Sandbox(old);
  box.must(
    'git init -qb main && git remote add origin https://example.com/fleet.git && git add . && git commit -qm base',
  );
  return plan(box.write(now));
}

describe('a change to the strategy Recreate', () => {
  const recreating = (web) => edited(web, { 'spec.strategy.type': 'Recreate' });

  test.each([
    [[], undefined, []],
    [['ServerSideApply=true'], undefined, ['default-remains']],
    [[], 'ServerSideApply=true', ['default-remains']],
    [['ServerSideApply=true'], 'ServerSideApply=false', []],
    [['ServerSideApply=true'], 'Replace=true', []],
  ])('with the sync options %j and the annotation %s gives %j', (syncOptions, own, codes) => {
    const web = edited(WEB, { 'metadata.annotations': { [OPTIONS]: own } });
    const old = { 'apps/shop.yaml': yaml(application({ syncOptions })), 'shop/web.yaml': yaml(web) };
    expect(planOfFiles(old, { 'shop/web.yaml': yaml(recreating(web)) })).toMatchObject({
      actions: ['update Deployment shop/web'],
      codes,
    });
  });

  test.each([
    [{ rollingUpdate: { maxSurge: 1 } }, /\. Remove the key rollingUpdate rather than/],
    [undefined, /spelt out, in a change of its own; then remove the key/],
  ])('from %j is not helped by a null', (strategy, cure) => {
    const old = edited(WEB, { 'spec.strategy': strategy });
    const now = edited(WEB, { 'spec.strategy': { type: 'Recreate', rollingUpdate: null } });
    expect(refusalsInPlan(old, now, 'server-side')).toMatchObject([
      { code: 'default-remains', message: expect.stringMatching(cure) },
    ]);
  });

  test('is a warning in a package, which kpt may apply in either way', () => {
    expect(planOfChange([WEB], [recreating(WEB)]).codes).toEqual(['may-be-refused']);
  });
});

describe("a StatefulSet's larger claim template", () => {
  const claim = { metadata: { name: 'data' }, spec: { resources: { requests: { storage: '1Gi' } } } };
  const small = object('apps/v1 StatefulSet db', { spec: { serviceName: 'db', volumeClaimTemplates: [claim] } });
  const large = edited(small, { 'spec.volumeClaimTemplates.0.spec.resources.requests.storage': '2Gi' });
  const RESPECT = ['RespectIgnoreDifferences=true'];
  const TEMPLATES = { jsonPointers: ['/spec/volumeClaimTemplates'] };

  function findingsWith(syncOptions, entry, now) {
    const ignoreDifferences = [{ group: 'apps', kind: 'StatefulSet', ...entry }];
    const old = {
      'apps/shop.yaml': yaml(application({ syncOptions, ignoreDifferences })),
      'shop/db.yaml': yaml(small),
    };
    return planOfFiles(old, { 'shop/db.yaml': yaml(now) }).json.findings;
  }

  test.each([
    [RESPECT, { ...TEMPLATES, namespace: 'shop' }, []],
    [RESPECT, { jqPathExpressions: ['.spec.volumeClaimTemplates[].spec.resources'] }, []],
    [RESPECT, { jsonPointers: ['/spec/volumeClaimTemplates/0/metadata'] }, ['may-be-refused']],
    [RESPECT, { jqPathExpressions: ['.spec | to_entries'] }, ['may-be-refused']],
    [RESPECT, { managedFieldsManagers: ['resizer'] }, ['may-be-refused']],
    [RESPECT, { ...TEMPLATES, name: 'other' }, ['immutable-field']],
    [[], TEMPLATES, ['immutable-field']],
  ])('with the sync options %j and the ignore rule %j gives %j', (syncOptions, entry, codes) => {
    expect(findingsWith(syncOptions, entry, large).map(({ code }) => code)).toEqual(codes);
  });

  test('hides no other refusal when it is ignored', () => {
    expect(findingsWith(RESPECT, TEMPLATES, edited(large, { 'spec.serviceName': 'other' }))).toMatchObject([
      { code: 'immutable-field', field: 'spec.serviceName' },
    ]);
  });

  test('is not met with a new name without a word on the data', () => {
    expect(refusalsInPlan(small, large, 'client-side')[0].message).toMatch(/a new name .* deletes its pods/);
  });
});

describe('a custom resource', () => {
  const store = edited(STORE, { 'metadata.namespace': 'shop' });
  const moved = edited(store, { 'spec.region': 'east' });
  const synced = (crd, item) => ({
    'apps/shop.yaml': yaml(application()),
    'crds/stores.yaml': yaml(crd),
    'shop/store.yaml': yaml(item),
  });

  test('is held to a CRD in a package that has not changed', () => {
    const box = committed({ ...packageFiles('shop', [store]), ...packageFiles('crds', [STORE_CRD]) });
    expect(plan(box.edit('shop/objects.yaml', 'west', 'east'))).toMatchObject({
      status: 1,
      codes: ['immutable-field'],
      json: { findings: [{ message: expect.stringContaining('by the CRD in crds/objects.yaml,') }] },
    });
  });

  test('is held to a CRD in a file that its unit does not read, and its elements go by the keys of that', () => {
    const changed = edited(store, { 'spec.disks.0.size': 11, 'spec.disks.0.name': 'c' });
    const { codes, json } = planOfFiles(synced(STORE_CRD, store), { 'shop/store.yaml': yaml(changed) });
    expect(codes).toEqual(['immutable-field']);
    expect(json.findings[0].message).toContain('by the CRD in crds/stores.yaml,');
    expect(json.actions[0].paths).toEqual(['spec.disks[slot=1,bus="scsi"].size', 'spec.disks[slot=1,bus="scsi"].name']);
  });

  test('is made anew where its applier forces a refused change', () => {
    const forced = (item) => edited(item, { 'metadata.annotations': { [OPTIONS]: 'Force=true' } });
    expect(planOfFiles(synced(STORE_CRD, forced(store)), { 'shop/store.yaml': yaml(forced(moved)) })).toMatchObject({
      actions: ['recreate Store shop/full'],
      codes: [],
    });
  });

  test.each([
    ['Cluster', []],
    ['Namespaced', ['prune Store shop/full', 'create Store mall/full']],
  ])('with the scope %s gives %j when the default namespace changes', (scope, expected) => {
    const old = synced(edited(STORE_CRD, { 'spec.scope': scope }), STORE);
    const { actions } = planOfFiles(old, { 'apps/shop.yaml': yaml(application({ namespace: 'mall' })) });
    expect(actions).toContain('update Application argocd/shop');
    expect(actions.filter((action) => action.includes(' Store '))).toEqual(expected);
  });

  const codes = (before, after, ...crds) => refusalsInPlan(before, after, 'server-side', crds).map(({ code }) => code);
  const withRegion = (schema) =>
    edited(STORE_CRD, { 'spec.versions.0.schema.openAPIV3Schema.properties.spec.properties.region': schema });

  test('is held to a rule on the whole object, and is not told of the file of its own CRD', () => {
    const rules = [{ rule: 'self == oldSelf' }];
    const crd = edited(STORE_CRD, { 'spec.versions.0.schema.openAPIV3Schema.x-kubernetes-validations': rules });
    expect(planOfChange([crd, store], [crd, edited(store, { 'spec.replicas': 3 })]).json.findings).toMatchObject([
      { code: 'immutable-field', field: 'spec', message: expect.not.stringContaining('CRD') },
    ]);
    expect(codes(store, edited(store, { 'spec.network.mtu': 1500 }), crd)).toEqual([]);
  });

  test('gets a warning where two CRDs disagree', () => {
    expect(codes(store, moved, STORE_CRD, withRegion({ type: 'string' }))).toEqual(['may-be-refused']);
  });

  test('gets a warning where a webhook converts it to another version', () => {
    const converting = edited(STORE_CRD, { 'spec.conversion.strategy': 'Webhook' });
    const newer = edited(store, { apiVersion: 'example.com/v2', spec: { replicas: 3 } });
    expect([codes(store, newer, STORE_CRD), codes(store, newer, converting)]).toEqual([
      ['immutable-field'],
      ['may-be-refused'],
    ]);
  });

  test('is not held to a rule with a way out, or to another version', () => {
    const rule = "self == oldSelf || oldSelf == 'west'";
    expect(codes(store, moved, withRegion({ type: 'string', 'x-kubernetes-validations': [{ rule }] }))).toEqual([]);
    const [old, now] = [store, moved].map((each) => edited(each, { apiVersion: 'example.com/v3' }));
    expect(codes(old, now, STORE_CRD)).toEqual([]);
  });
});
