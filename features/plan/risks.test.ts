/** The risks that `truce plan` names in a change to one package. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { LOCAL, object, yaml } from '../../test/objects';
import { claim, committed, FLAGS, KEEP, packageFiles, plan, planOfChange, WEB } from '../../test/plans';

const ABANDON = { 'cnrm.cloud.google.com/deletion-policy': 'abandon' };
const bucket = (annotations) =>
  object('storage.cnrm.cloud.google.com/v1beta1 StorageBucket shop/exports', {}, { annotations });

test('an immutable field is an error at its line', () => {
  const result = planOfChange([WEB], [edited(WEB, { 'spec.selector.matchLabels.app': 'other' })]);
  expect(result.status).toBe(1);
  expect(result.json.findings).toMatchObject([
    { code: 'immutable-field', file: 'shop/objects.yaml', line: 10, field: 'spec.selector.matchLabels.app' },
  ]);
});

test('a prune that destroys data is a warning, as in the preview of generate-inventory', () => {
  const holders = [
    claim('data'),
    object('apps/v1 StatefulSet shop/db'),
    object('v1 PersistentVolume disk'),
    object('v1 Namespace other'),
    bucket(),
  ];
  const box = committed(packageFiles('shop', [FLAGS, WEB, ...holders]));
  const { stderr } = box.write({ 'shop/objects.yaml': yaml(FLAGS) }).must('truce render');
  const result = plan(box);
  expect(result.status).toBe(0);
  expect(result.codes).toEqual(holders.map(() => 'destroys-data'));
  for (const { object: title } of result.json.findings) expect(stderr).toContain(title);
  expect(stderr).not.toContain('Deployment');
});

test('an abandoned cloud resource is pruned without a warning', () => {
  expect(planOfChange([FLAGS, bucket(ABANDON)], [FLAGS])).toMatchObject({
    actions: ['prune StorageBucket shop/exports'],
    codes: [],
  });
});

test('a Namespace that goes while objects are in it is an error, unless they go too', () => {
  const namespace = object('v1 Namespace other');
  const inside = object('v1 ConfigMap other/a');
  expect(planOfChange([FLAGS, namespace, inside], [FLAGS, inside])).toMatchObject({
    status: 1,
    codes: ['removed-while-used', 'destroys-data'],
  });
  expect(planOfChange([FLAGS, namespace, inside], [FLAGS])).toMatchObject({ status: 0, codes: ['destroys-data'] });
});

test('a rename is suspected where a new object resembles a pruned one that holds data', () => {
  const sized = (name, storage) => edited(claim(name), { 'spec.resources.requests.storage': storage });
  const { json } = planOfChange(
    [sized('a', '1Gi'), sized('b', '2Gi'), FLAGS],
    [sized('c', '2Gi'), sized('d', '1Gi'), edited(FLAGS, { 'metadata.name': 'new' })],
  );
  const renames = json.findings.filter(({ code }) => code === 'likely-rename');
  expect(renames.map(({ object: old, message }) => [old, /to (\w+ \S+)\./.exec(message)[1]])).toEqual([
    ['PersistentVolumeClaim shop/a', 'PersistentVolumeClaim shop/d'],
    ['PersistentVolumeClaim shop/b', 'PersistentVolumeClaim shop/c'],
  ]);
});

test.each([
  ['on-remove', claim('data'), claim('data', KEEP)],
  ['deletion-policy', bucket(), bucket(ABANDON)],
])('%s that is added in one commit of a branch protects nothing from the next', (key, bare, marked) => {
  const box = committed(packageFiles('shop', [FLAGS, bare]));
  box.write({ 'shop/objects.yaml': yaml(FLAGS, marked) }).must('git checkout -qb topic && git commit -qam protect');
  box.write({ 'shop/objects.yaml': yaml(FLAGS) }).must('truce render && git commit -qam remove');
  const result = plan(box, '--base main');
  expect(result.codes).toEqual(['destroys-data', 'protected-too-late']);
  expect(result.json.findings[1].message).toContain(key);
  expect(plan(box, '--base HEAD~').codes).toEqual([]);
});

test('neither does one on an object that becomes local config', () => {
  const result = planOfChange([FLAGS], [edited(FLAGS, { 'metadata.annotations': { ...KEEP, ...LOCAL } })]);
  expect(result).toMatchObject({ actions: ['prune ConfigMap shop/flags'], codes: ['protected-too-late'] });
});

test('a stripped field comes with the hand-over command, also when its owner arrives with it', () => {
  const target = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } };
  const hpa = object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { spec: target });
  const { json } = planOfChange([WEB], [edited(WEB, { 'spec.replicas': undefined }), hpa]);
  expect(json.findings).toMatchObject([{ code: 'owned-field-stripped', field: 'spec.replicas' }]);
  expect(json.findings[0].message).toMatch(/: kubectl get deployment.apps .* \| truce hand-over shop$/);
  expect(planOfChange([WEB], [WEB, hpa], ['strip-retained-fields', 'generate-inventory']).codes).toEqual([]);
});

test.each([
  [12, ['count-removed']],
  [1, []],
])('a count of %i that goes with no autoscaler gives %j', (count, codes) => {
  const [before, after] = [count, undefined].map((value) => edited(WEB, { 'spec.replicas': value }));
  expect(planOfChange([before], [after]).codes).toEqual(codes);
});

test('a Config Connector object changes controller by its annotation, or by a context alone', () => {
  const dataset = object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset shop/orders');
  const annotated = edited(dataset, {
    'metadata.annotations': { 'alpha.cnrm.cloud.google.com/reconciler': 'direct' },
  });
  const context = object(
    'core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext shop/configconnectorcontext.core.cnrm.cloud.google.com',
    {
      spec: { experiments: { controllerOverrides: { 'BigQueryDataset.bigquery.cnrm.cloud.google.com': 'direct' } } },
    },
  );
  const warning = {
    code: 'controller-changes',
    object: 'BigQueryDataset shop/orders',
    message: expect.stringContaining('tf controller to direct'),
  };
  expect(planOfChange([dataset], [annotated]).json.findings).toMatchObject([warning]);
  expect(planOfChange([dataset], [dataset, context]).json.findings).toMatchObject([warning]);
  expect(planOfChange([annotated], [dataset, context]).codes).toEqual([]);
});
