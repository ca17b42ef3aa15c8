/** Flux writes its Kustomization's keys into the kustomization of its folder, and is no overlay on top of that. */
import { expect, test } from '@jest/globals';
import { documents, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { truce } from '../test/truce';
import { describeWith } from './tools';

const deployment = (name) => object(`apps/v1 Deployment ${name}`, { spec: { replicas: 2 } });
const autoscaler = (name) =>
  object(`autoscaling/v2 HorizontalPodAutoscaler ${name}`, {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name } },
  });

function sync(more) {
  const spec = { path: './prod', interval: '5m', sourceRef: { kind: 'GitRepository', name: 'web' }, ...more };
  return { 'sync.yaml': yaml(object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/web', { spec })) };
}

/** Only prod has an autoscaler, so the base keeps its count. */
function repository(spec) {
  const box = new Sandbox({
    ...sync(spec),
    'base/kustomization.yaml': yaml({ resources: ['web.yaml'] }),
    'base/web.yaml': yaml(deployment('web')),
    'staging/kustomization.yaml': yaml({ resources: ['../base'] }),
    'prod/kustomization.yaml': yaml({
      resources: ['../base', 'hpa.yaml'],
      namespace: 'prod',
      namePrefix: 'p-',
      nameSuffix: '-q',
    }),
    'prod/hpa.yaml': yaml(autoscaler('web')),
    'extra/kustomization.yaml': yaml({
      apiVersion: 'kustomize.config.k8s.io/v1alpha1',
      kind: 'Component',
      resources: ['worker.yaml'],
    }),
    'extra/worker.yaml': yaml(deployment('worker'), autoscaler('worker')),
  });
  box.must('git init -q');
  return box;
}

function builtDeployments(box) {
  const { stdout } = box.must('flux build kustomization web --path ./prod --kustomization-file sync.yaml --dry-run');
  return documents(stdout).filter(({ kind }) => kind === 'Deployment');
}

describeWith(['flux'], "against Flux's own build", () => {
  test.each([{ namePrefix: 'x-' }, { nameSuffix: '-y' }, { targetNamespace: 'live' }, { components: ['../extra'] }])(
    'ignore rules name the built objects, with %j',
    (spec) => {
      const box = repository(spec);
      const targets = builtDeployments(box).map(({ metadata: { name, namespace } }) => ({
        target: { name, namespace },
      }));
      box.must('truce ignore-rules . --into sync.yaml');
      expect(documents(box.read('sync.yaml'))[0].spec.ignore).toMatchObject(targets);
    },
  );

  const fightIn = (box) =>
    truce(box, 'eval strip-retained-fields base').findings.find(({ code }) => code === 'fight-needs-patch');

  test('the suggested patch ends the fight', () => {
    const box = repository();
    const [patches] = documents(/- \{target.*/.exec(fightIn(box).message)[0]);
    box.write(sync({ patches }));
    expect([builtDeployments(box)[0].spec.replicas, fightIn(box)]).toEqual([undefined, undefined]);
  });

  test('a patch for the final name comes too early, and does not', () => {
    const target = { kind: 'Deployment', name: 'p-web-q', namespace: 'prod' };
    const box = repository({ patches: [{ target, patch: '- {op: remove, path: /spec/replicas}' }] });
    expect(builtDeployments(box)[0].spec.replicas).toBe(2);
    expect(fightIn(box)).toBeDefined();
  });
});
