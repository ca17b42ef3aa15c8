/** What `truce plan` and `truce render` say of an operator's data, and of objects that users mark. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { object, yaml } from '../../test/objects';
import { committed, FLAGS, packageFiles, plan, planOfChange, WEB } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';

const MARK = { 'krm-truce/holds-data': 'true' };
const POSTGRES = object('postgresql.cnpg.io/v1 Cluster shop/orders');
const SEARCH = object('elasticsearch.k8s.elastic.co/v1 Elasticsearch shop/search');

const messagesOf = ({ json }) => json.findings.map(({ code, message }) => `${code}: ${message}`);

test("render and plan both warn of an operator's data, and the cure names its setting if it has one", () => {
  const box = committed(packageFiles('shop', [FLAGS, POSTGRES, SEARCH]));
  const { stderr } = box.write({ 'shop/objects.yaml': yaml(FLAGS) }).must('truce render');
  expect(stderr).toMatch(/Elasticsearch shop\/search, Cluster shop\/orders\..*prunes-data/s);
  expect(messagesOf(plan(box)).sort()).toEqual([
    expect.stringMatching(/^destroys-data: .*with spec.volumeClaimDeletePolicy: DeleteOnScaledownOnly, in a change/),
    expect.stringMatching(/^destroys-data: .*on-remove: keep, in a change/),
  ]);
});

test('the setting ends the warning once the old object has it', () => {
  const safe = edited(SEARCH, { 'spec.volumeClaimDeletePolicy': 'DeleteOnScaledownOnly' });
  expect(planOfChange([FLAGS, safe], [FLAGS])).toMatchObject({
    actions: ['prune Elasticsearch shop/search'],
    codes: [],
  });
});

test('a rename starts empty even where the old data stays', () => {
  const safe = edited(SEARCH, { 'spec.volumeClaimDeletePolicy': 'DeleteOnScaledownOnly' });
  expect(planOfChange([safe], [edited(safe, { 'metadata.name': 'find' })]).codes).toEqual(['likely-rename']);
});

test('a marked object draws no finding until it is pruned or renamed', () => {
  const marked = object('example.com/v1 Ledger shop/books', {}, { annotations: MARK });
  const box = committed(packageFiles('shop', [FLAGS, marked]));
  box.must('truce render --fail-on warning && truce audit --fail-on warning');
  box.write({ 'shop/objects.yaml': yaml(FLAGS, edited(marked, { 'metadata.name': 'accounts' })) }).must('truce render');
  expect(plan(box).codes).toEqual(['destroys-data', 'likely-rename']);
});

const flux = (name, settings) =>
  object(`kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/${name}`, {
    spec: { path: name, prune: true, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...settings },
  });

function underFlux(objects, settings) {
  const box = new Sandbox({
    'cluster/root.yaml': yaml(flux('cluster')),
    'cluster/shop.yaml': yaml(flux('shop', settings)),
    'shop/objects.yaml': yaml(...objects),
  });
  box.must('git init -qb main && git add . && git commit -qm base');
  return box;
}

test('a marked object that is made anew is a warning', () => {
  const marked = edited(WEB, { 'metadata.annotations': MARK });
  const box = underFlux([marked], { force: true });
  box.write({ 'shop/objects.yaml': yaml(edited(marked, { 'spec.selector.matchLabels.tier': 'a' })) });
  expect(plan(box)).toMatchObject({ actions: ['recreate Deployment shop/web'], codes: ['destroys-data'] });
});

test('the cure for a move keeps the object, and not only its data', () => {
  const box = underFlux([FLAGS, SEARCH]);
  box.write({
    'cluster/search.yaml': yaml(flux('search')),
    'search/objects.yaml': yaml(SEARCH),
    'shop/objects.yaml': yaml(FLAGS),
  });
  expect(messagesOf(plan(box))).toContainEqual(expect.stringMatching(/^destroys-data: .*prune: disabled, in a change/));
});

test('a unit that is deleted takes data along', () => {
  const box = underFlux([POSTGRES, FLAGS, edited(WEB, { 'metadata.annotations': MARK })]);
  box.must('git rm -rq cluster/shop.yaml shop');
  const losses = plan(box).json.findings.filter(({ code }) => code === 'destroys-data');
  expect(losses.map((each) => each.object).sort()).toEqual(['Cluster shop/orders', 'Deployment shop/web']);
});

test('neither render nor plan speaks of a prune when an Ingress only changes its group', () => {
  const box = committed(packageFiles('shop', [object('extensions/v1beta1 Ingress shop/front')]));
  box.write({ 'shop/objects.yaml': yaml(object('networking.k8s.io/v1 Ingress shop/front')) });
  expect(box.must('truce render --verbose').output).not.toContain('prune');
  expect(plan(box)).toMatchObject({ actions: ['update Ingress shop/front'], codes: [] });
});
