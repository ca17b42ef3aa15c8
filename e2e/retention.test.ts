import { expect, test } from '@jest/globals';
import { kptfile, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { live, printedCommands, SERVER_TOOLS, useCluster } from './cluster';
import { describeWith, RENDER } from './tools';

const INJECTED = Buffer.from('injected CA').toString('base64');

/** The webhook has no rules, so the server never calls it. */
function manifests(name, clientConfig = { caBundle: 'Cg==' }) {
  const labels = { app: name };
  const hook = { name: 'check.example.com', admissionReviewVersions: ['v1'], sideEffects: 'None' };
  return {
    'webhook.yaml': yaml(
      object(
        `admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration ${name}`,
        { webhooks: [{ ...hook, clientConfig: { ...clientConfig, service: { name, namespace: 'default' } } }] },
        { annotations: { 'cert-manager.io/inject-ca-from': 'default/serving' } },
      ),
    ),
    'web server.yaml': yaml(
      object(`apps/v1 Deployment default/${name}`, {
        spec: {
          replicas: 2,
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: { containers: [{ name, image: 'example.com/web' }] } },
        },
      }),
      object(`autoscaling/v2 HorizontalPodAutoscaler default/${name}`, {
        spec: { maxReplicas: 9, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name } },
      }),
    ),
  };
}

function playControllers(box, name) {
  const patch = (what, manager, path, value) =>
    box.must(
      `kubectl patch ${what} ${name} --field-manager=${manager} --type=json -p '${JSON.stringify([{ op: 'add', path, value }])}'`,
    );
  patch('validatingwebhookconfiguration', 'cainjector', '/webhooks/0/clientConfig/caBundle', INJECTED);
  patch('deployment', 'autoscaler', '/spec/replicas', 7);
}

const owned = (box, name) => [
  live(box, `validatingwebhookconfiguration ${name}`).webhooks[0].clientConfig.caBundle,
  live(box, `deployment ${name}`).spec.replicas,
];

/** Runs a hand-over, then the commands that it prints, and then the hand-over again. */
function handOver(box, command) {
  const { status, stdout, stderr } = box.run(command);
  expect([command, status, stderr]).toEqual([command, 1, expect.stringContaining('not-handed-over')]);
  box.must('sh -e', stdout);
  expect(box.must(command).stdout).toBe('');
}

describeWith(SERVER_TOOLS, 'retention on a real API server', () => {
  const connect = useCluster();

  test('server-side apply fights over the fields until they are stripped', () => {
    const box = connect(new Sandbox(manifests('ssa')));
    const apply = 'kubectl apply --server-side -f .';
    box.must(apply);
    playControllers(box, 'ssa');
    const { status, stderr } = box.run(apply);
    expect(status).toBe(1);
    expect(stderr).toMatch(/conflict with "autoscaler".*replicas[^]*conflict with "cainjector".*caBundle/);
    box.must(`${apply} --force-conflicts`);
    expect(owned(box, 'ssa')).toEqual(['Cg==', 2]);

    playControllers(box, 'ssa');
    box.must(`truce eval strip-retained-fields && ${apply} && ${apply} --force-conflicts`);
    expect(owned(box, 'ssa')).toEqual([INJECTED, 7]);
  });

  test('kubectl replace erases the injected values until they are retained', () => {
    const box = connect(new Sandbox(manifests('replace', {})));
    const replace = "kubectl replace -f webhook.yaml -f 'web server.yaml'";
    box.must('kubectl create -f .');
    playControllers(box, 'replace');
    box.must(replace);
    expect(owned(box, 'replace')).toEqual([undefined, 2]);

    playControllers(box, 'replace');
    box.must(
      'kubectl get validatingwebhookconfigurations,deployments -o yaml | truce snapshot --cluster east > live-east.yaml',
    );
    box.must(`truce eval retain-live-fields && truce eval strip-retained-fields && ${replace}`);
    expect(owned(box, 'replace')).toEqual([INJECTED, 7]);
  });

  test.each([
    ['kept', true, 7],
    ['lost', false, 1],
  ])("an overlay's replica count is %s, by whether the printed hand-over is followed", (name, handsOver, expected) => {
    const [deployment, autoscaler] = manifests(name)['web server.yaml'].split('---\n');
    const box = connect(
      new Sandbox({
        'base/kustomization.yaml': 'resources: [web.yaml]\n',
        'base/web.yaml': deployment,
        'prod eu/kustomization.yaml': `resources: [../base, hpa.yaml]\nnamespace: ${name}\nnamePrefix: eu-\n`,
        'prod eu/hpa.yaml': autoscaler,
      }),
    );
    const apply = "kubectl apply -k 'prod eu'";
    box.must(
      `git init -q && git add . && git commit -qm first && kubectl create namespace ${name} && ${apply} && kubectl scale deployment eu-${name} -n ${name} --replicas 7`,
    );
    const strip = 'truce eval strip-retained-fields base';
    const { output } = box.must(strip);
    expect(box.read('base/web.yaml')).toBe(deployment);
    const commands = printedCommands(output);
    expect(commands).toEqual([expect.stringMatching(/\| truce hand-over base$/)]);
    if (handsOver) handOver(box, commands[0]);
    else box.must(`${strip} -- handedOver=true`);
    expect(box.read('base/web.yaml')).not.toContain('replicas');
    box.must(apply);
    expect(live(box, `deployment eu-${name} -n ${name}`).spec.replicas).toBe(expected);
  });

  describeWith(['kpt'], 'under kpt live apply', () => {
    test.each([
      ['handed-over', true, [INJECTED, 7]],
      ['not-handed-over', false, [undefined, 1]],
    ])('the first stripped apply, %s', (name, handsOver, expected) => {
      const box = connect(new Sandbox({ ...manifests(name), Kptfile: yaml(kptfile(name, ['generate-inventory'])) }));
      // No controller makes the Deployment ready, so the wait for it has to run out.
      const apply = () =>
        expect(box.run('kpt live apply --reconcile-timeout=1s').output).toContain('3 attempted, 3 successful');
      box.must(RENDER);
      apply();
      playControllers(box, name);
      const strip = 'kpt fn eval --exec truce-strip-retained-fields --truncate-output=false';
      expect(box.must(strip).output).toContain('| truce hand-over');
      expect(box.read('web server.yaml')).toContain('replicas: 2');
      // The webhook's placeholder is gone at once, and the injected bundle can still be handed over.
      const fetch = 'kubectl get deployments,validatingwebhookconfigurations -o yaml --show-managed-fields';
      if (handsOver) handOver(box, `${fetch} | truce hand-over`);
      else box.must(`${strip} -- handedOver=true`);
      expect(box.read('web server.yaml') + box.read('webhook.yaml')).not.toMatch(/replicas|caBundle/);
      apply();
      expect(owned(box, name)).toEqual(expected);
    });
  });
});
