/** `truce plan --before OLD NEW`. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { object, yaml } from '../../test/objects';
import { claim, FLAGS, plan, planOfChange, WEB } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';

const between = (old, now) =>
  plan(new Sandbox({ 'old.yaml': yaml(...old), 'new.yaml': yaml(...now) }), '--before old.yaml new.yaml');

test.each([
  'old/a.yaml new/a.json',
  'old new',
  '<(cat old/a.yaml) <(cat new/a.json)',
  '- new < old/a.yaml',
  'old - < new/a.json',
])('takes %s', (words) => {
  const box = new Sandbox({
    'old/a.yaml': `---\n# Source: a\n---\n${yaml(WEB, FLAGS)}`,
    'new/a.json': JSON.stringify(edited(WEB, { 'spec.selector.matchLabels.app': 'b' })),
  });
  expect(plan(box, `--before ${words}`)).toMatchObject({
    status: 1,
    actions: ['prune ConfigMap shop/flags', 'update Deployment shop/web'],
    codes: ['immutable-field'],
  });
});

test('no namespace is made up, and spelling out the default one changes nothing', () => {
  expect(between([object('v1 Service a')], [object('v1 Service default/a'), object('v1 Service b')]).actions).toEqual([
    'create Service b',
  ]);
});

test("any applier's markers count in a stream, though none for certain, and only kpt's in a package", () => {
  const kept = claim('data', { 'helm.sh/resource-policy': 'keep' });
  const hook = (image) =>
    object(
      'batch/v1 Job shop/migrate',
      { spec: { template: { spec: { containers: [{ name: 'a', image }] } } } },
      { annotations: { 'helm.sh/hook': 'pre-upgrade' } },
    );
  expect(between([kept, hook('a')], [hook('b')])).toMatchObject({
    actions: ['recreate Job shop/migrate', 'keep PersistentVolumeClaim shop/data'],
    codes: ['destroys-data'],
    json: { actions: [{}, { reason: expect.stringContaining('kept only by Helm') }] },
  });
  expect(between([FLAGS], [FLAGS, hook('a')]).actions).toEqual([]);
  expect(planOfChange([kept, hook('a')], [hook('b')]).codes).toEqual(['immutable-field', 'destroys-data']);
});

const FLUX = 'kustomize.toolkit.fluxcd.io';

test.each([
  [{ labels: { [`${FLUX}/force`]: 'Enabled' } }, 'recreate', ['destroys-data']],
  [{ annotations: { 'argocd.argoproj.io/sync-options': 'Force=true' } }, 'recreate', ['destroys-data']],
  [{ annotations: { [`${FLUX}/ssa`]: 'IfNotPresent' } }, 'update', []],
  [{ annotations: { 'client.lifecycle.config.k8s.io/mutation': 'ignore' } }, 'update', []],
])('with %j, a claim of another class is no error', (metadata, verb, codes) => {
  const ofClass = (storageClassName) =>
    object('v1 PersistentVolumeClaim data', { spec: { storageClassName } }, metadata);
  expect(between([ofClass('slow')], [ofClass('fast')])).toMatchObject({
    json: { actions: [{ action: verb, reason: expect.stringContaining('it carries') }] },
    codes,
  });
});

test('the output of a command that failed is not taken for a clean version', () => {
  const box = new Sandbox({ 'old.yaml': yaml(FLAGS) });
  for (const words of ['old.yaml <(false)', '<(false) old.yaml', 'old.yaml $(mkdir new && echo new)'])
    expect(plan(box, `--before ${words}`)).toMatchObject({ status: 2, actions: [], codes: ['input-empty'] });
  expect(plan(box, '--before old.yaml /dev/null').actions).toEqual(['prune ConfigMap shop/flags']);
  expect(plan(box, '--before old.yaml <(echo Error: no such chart)')).toMatchObject({
    status: 2,
    actions: [],
    codes: ['not-a-manifest'],
  });
});

test('a field that is stripped from a stream gets the hand-over command, and is accepted under either code', () => {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
  const hpa = object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { spec: { scaleTargetRef } });
  const stripped = edited(WEB, { 'spec.replicas': undefined });
  expect(between([WEB, hpa], [stripped, hpa]).codes).toEqual(['owned-field-stripped']);

  const box = new Sandbox({ old: yaml(WEB, hpa), new: yaml(stripped, hpa) });
  expect(plan(box, '--before old - < new').json.findings[0].message).toContain('truce hand-over MANIFESTS --live');
  for (const code of ['owned-field-stripped', 'hand-over-first'])
    expect(plan(box, `--before old new --silence ${code}`).codes).toEqual([]);
});
