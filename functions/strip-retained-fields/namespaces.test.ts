/** Charts often name the namespace on only some of their objects. */
import { expect, test } from '@jest/globals';
import { object, run, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import strip from '.';

const web = (id) => object(`apps/v1 Deployment ${id}`, { spec: { replicas: 3 } });
const hpa = (id) =>
  object(`autoscaling/v2 HorizontalPodAutoscaler ${id}`, {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
  });

test.each([
  ['the workload', yaml(web('shop/web'), hpa('web'))],
  ['the autoscaler', yaml(web('web'), hpa('shop/web'))],
])('if only %s of a stream names one, the count stays with a warning', (_, stream) => {
  const { stdout, stderr } = new Sandbox().must('truce eval strip-retained-fields -', stream);
  expect(stdout).toBe(stream);
  expect(stderr).toMatch(/warning: Deployment .*only one of the two names a namespace.*fight-goes-on/);
});

test.each([
  ['both name one, and they differ', [web('blog/web'), hpa('shop/web')]],
  ['the autoscaler has a workload in its own namespace', [web('web'), web('shop/web'), hpa('shop/web')]],
  ['the autoscaler has a workload that names none either', [web('shop/web'), web('web'), hpa('web')]],
  ['the autoscaler is for another name', [web('api'), hpa('shop/web')]],
])('there is no fight if %s', (_, objects) => {
  const { items, warnings } = run(strip, objects, { handedOver: 'true' });
  expect({ replicas: items[0].spec.replicas, warnings }).toEqual({ replicas: 3, warnings: [] });
});

test('a rule that names the field ends the fight', () => {
  const rules = '[{include: [Deployment/web], paths: [spec.replicas]}]';
  const { items, warnings } = run(strip, [web('web'), hpa('shop/web')], { rules, handedOver: 'true' });
  expect({ replicas: items[0].spec.replicas, warnings }).toEqual({ replicas: undefined, warnings: [] });
});

test('the owners of other rules are named too', () => {
  const rollout = object('argoproj.io/v1alpha1 Rollout shop/web', {
    spec: { workloadRef: { kind: 'Deployment', name: 'web', scaleDown: 'onsuccess' } },
  });
  const { items, warnings } = run(strip, [web('web'), rollout]);
  expect(items[0].spec.replicas).toBe(3);
  expect(warnings).toEqual([expect.stringContaining('Rollout shop/web')]);
});
