/** The printed commands on fields other than a count: they keep the live value, and touch nothing else. */
import { expect, test } from '@jest/globals';
import { repository } from '../test/git-states';
import { object, yaml } from '../test/objects';
import { live, SERVER_TOOLS, useCluster } from './cluster';
import { describeWith } from './tools';

const MARKER = 'hunter2-marker';
const CA = btoa('the live CA');

const webhooks = (name) =>
  object(
    `admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration ${name}`,
    {
      webhooks: ['a', 'b'].map((hook) => ({
        name: `${hook}.example.com`,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { url: 'https://127.0.0.1:1', caBundle: CA },
      })),
    },
    { annotations: { 'cert-manager.io/inject-ca-from': 'a/b' } },
  );

/** Without what the appliers and the server note about it. */
function contentOf({ metadata, ...rest }) {
  const annotations = { ...metadata.annotations, 'kubectl.kubernetes.io/last-applied-configuration': undefined };
  return { ...rest, labels: metadata.labels, annotations };
}

describeWith(SERVER_TOOLS, 'handing over other fields', () => {
  const connect = useCluster();

  function handOver(box, settings = '') {
    const run = () => box.run(`kubectl get -f o.yaml -o yaml --show-managed-fields | truce hand-over ${settings}`);
    const first = run();
    expect(first.status).toBe(1);
    expect(first.output).not.toContain(btoa(MARKER));
    box.must('sh -e', first.stdout);
    expect(run()).toMatchObject({ status: 0, stdout: '' });
  }

  const WAYS = [
    ['client-side', [''], ''],
    ['server-side', ['--server-side'], '--server-side'],
    ['once-client-side', ['', '--server-side --field-manager=ci'], '--server-side --field-manager=ci'],
  ];

  test.each(WAYS)('the bundles in a list of webhooks, %s', (name, earlier, flags) => {
    const box = connect(repository({ 'o.yaml': yaml(webhooks(name)) }));
    for (const each of earlier) box.must(`kubectl apply ${each} -f o.yaml`);
    const before = contentOf(live(box, '-f o.yaml'));
    handOver(box);
    expect(box.read('o.yaml')).not.toContain('caBundle');
    box.must(`kubectl apply ${flags} -f o.yaml`);
    expect(contentOf(live(box, '-f o.yaml'))).toEqual(before);
  });

  test.each(WAYS)("a Secret's keys, one after the other, %s", (name, earlier, flags) => {
    const data = { 'a.crt': btoa(MARKER), b: btoa(MARKER), mine: btoa('mine') };
    const box = connect(repository({ 'o.yaml': yaml(object(`v1 Secret default/${name}`, { data })) }));
    for (const each of earlier) box.must(`kubectl apply ${each} -f o.yaml`);
    handOver(box, `-- "paths=data['a.crt']"`);
    handOver(box, '-- paths=data.b');
    box.edit('o.yaml', /mine: .*/, `other: ${data.mine}`).must(`kubectl apply ${flags} -f o.yaml`);
    expect(live(box, '-f o.yaml').data).toEqual({ 'a.crt': data['a.crt'], b: data.b, other: data.mine });
  });
});
