/** An object names one in `config.kubernetes.io/depends-on` that its unit does not have, or no longer has. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { object, yaml } from '../../test/objects';
import { FLAGS, plan, planOfChange, WEB } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';

const dependingOn = (list) => edited(WEB, { 'metadata.annotations': { 'config.kubernetes.io/depends-on': list } });
const DEPENDENT = dependingOn('/namespaces/shop/ConfigMap/flags');

test.each([
  ['/namespaces/shop/ConfigMap/flags', FLAGS, ['removed-while-used']],
  [
    'nonsense, rbac.authorization.k8s.io/ClusterRole/reader',
    object('rbac.authorization.k8s.io/v1 ClusterRole reader'),
    ['removed-while-used'],
  ],
  ['/namespaces/other/ConfigMap/flags', FLAGS, []],
])('under kpt, %s', (list, removed, codes) => {
  expect(planOfChange([removed, dependingOn(list)], [dependingOn(list)]).codes).toEqual(codes);
});

test('the cure is to take it out of the annotation', () => {
  expect(planOfChange([FLAGS, DEPENDENT], [DEPENDENT]).json.findings[0].message).toMatch(
    /take it out of that annotation/,
  );
});

test.each([
  ['/namespaces/shop/ConfigMap/flags', []],
  ['/namespaces/shop/ConfigMap/flags,/namespaces/shop/ConfigMap/flag', ['dependency-not-in-unit']],
  ['/namespaces/other/ConfigMap/flags', ['dependency-not-in-unit']],
])('a new reference to %s gives %j', (list, codes) => {
  expect(planOfChange([FLAGS, WEB], [FLAGS, dependingOn(list)]).codes).toEqual(codes);
});

test('a package without an inventory may depend on what is applied along with it', () => {
  expect(planOfChange([WEB], [DEPENDENT], []).codes).toEqual([]);
});

test('a new reference to what the change removes is one error', () => {
  expect(planOfChange([FLAGS, WEB], [DEPENDENT]).codes).toEqual(['removed-while-used']);
});

test('the annotation may go in the same change', () => {
  expect(planOfChange([FLAGS, DEPENDENT], [WEB]).codes).toEqual([]);
});

test.each([
  [
    'configsync.gke.io/v1beta1 RootSync config-management-system/root-sync',
    { sourceFormat: 'unstructured', git: { repo: 'https://example.com/infra', dir: 'shop' } },
    ['removed-while-used'],
    ['dependency-not-in-unit'],
  ],
  [
    'kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/shop',
    { path: 'shop', prune: true, sourceRef: { kind: 'GitRepository', name: 'flux-system' } },
    [],
    [],
  ],
])('under %s', (title, spec, codes, codesOfTypo) => {
  const box = new Sandbox({
    'cluster/sync.yaml': yaml(object(title, { spec })),
    'shop/flags.yaml': yaml(FLAGS),
    'shop/web.yaml': yaml(DEPENDENT),
  });
  box.must('git init -qb main && git add . && git commit -qm base && rm shop/flags.yaml');
  expect(plan(box)).toMatchObject({ actions: ['prune ConfigMap shop/flags'], codes });
  box.write({ 'shop/web.yaml': yaml(dependingOn('/Namespace/shop,/namespaces/shop/ConfigMap/flag')) });
  expect(plan(box).codes).toEqual(codesOfTypo);
});
