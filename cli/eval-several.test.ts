import { expect, test } from '@jest/globals';
import { documents, kptfile, MANAGED_BY, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { truce } from '../test/truce';

const SPEC = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 };
const WEB = yaml(
  object('apps/v1 Deployment shop/web', { spec: { replicas: 3, paused: false } }),
  object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { spec: SPEC }),
);
const BOTH = 'set-managed-by,strip-retained-fields';
const typed = (kind, spec) => yaml(object(`fn.kpt.dev/v1alpha1 ${kind} settings`, { spec }));

function shop() {
  return new Sandbox({
    'shop/web.yaml': WEB,
    'label.yaml': typed('SetManagedBy', { manager: 'flux' }),
    'strip.yaml': typed('StripRetainedFields', { exclude: ['Deployment'] }),
    'map.yaml': yaml(object('v1 ConfigMap settings', { data: { manager: 'flux' } })),
  });
}

function workloadIn(text) {
  const [{ metadata, spec }] = documents(text);
  return { manager: metadata.labels?.[MANAGED_BY], replicas: spec.replicas };
}

test.each(['shop', 'shop/web.yaml', '- <shop/web.yaml >out && mv out shop/web.yaml'])(
  'several functions run over %s, each with its settings',
  (path) => {
    const box = shop();
    const [input, ...afterwards] = path.split(' && ');
    box.must([`truce eval ${BOTH} ${input} -- set-managed-by.manager=flux`, ...afterwards].join(' && '));
    expect(workloadIn(box.read('shop/web.yaml'))).toEqual({ manager: 'flux', replicas: undefined });
  },
);

test('they run once each, in the order of a pipeline, and give what that pipeline gives', () => {
  const steps = ['strip-retained-fields', 'generate-inventory', 'set-managed-by'];
  const box = shop().write({ 'shop/Kptfile': yaml(kptfile('shop', steps)) });
  const rendered = box.clone();
  rendered.must('truce render shop');
  const { output } = truce(box, `eval ${steps.toReversed().join()},truce-set-managed-by shop`);
  const summaries = JSON.parse(output).findings.filter(({ object: about }) => about === undefined);
  expect(summaries.map((finding) => finding.function)).toEqual(steps);
  expect(box.files()).toEqual(rendered.files());
});

test('--require-tracked knows that one of them keeps the inventory', () => {
  const box = shop();
  const words = 'eval generate-inventory,strip-retained-fields shop --require-tracked -- generate-inventory.name=shop';
  box.must(`git init -q && git add . && truce ${words}`);
  expect(truce(box, words).codes).toEqual(['shop/resourcegroup.yaml untracked-file']);
});

test('one function takes its settings with its name or without', () => {
  const box = shop();
  box.must('truce eval set-managed-by shop -- set-managed-by.manager=flux exclude=HorizontalPodAutoscaler');
  expect(box.read('shop/web.yaml').match(/managed-by: .*/g)).toEqual(['managed-by: flux']);
});

test('each --fn-config goes to the function of its kind', () => {
  const box = shop();
  box.must(`truce eval ${BOTH} shop --fn-config label.yaml --fn-config strip.yaml`);
  expect(workloadIn(box.read('shop/web.yaml'))).toEqual({ manager: 'flux', replicas: 3 });
});

test.each([
  [`${BOTH} shop -- manager=flux`, 'usage', 'set-managed-by.manager=VALUE'],
  [`${BOTH} shop -- disable-status.exclude=Pod`, 'usage', 'strip-retained-fields, set-managed-by'],
  [`${BOTH} shop -- set-managed-by.manger=flux`, 'unknown-setting', 'Did you mean "manager"?'],
  [`${BOTH} shop set-managed-by.manager=flux`, 'usage', 'put -- before it'],
  [`${BOTH} -- shop`, 'usage', 'paths and options go before'],
  [`${BOTH} shop --fn-config map.yaml`, 'usage', 'StripRetainedFields, SetManagedBy'],
  [`${BOTH} shop --fn-config label.yaml -- set-managed-by.manager=a`, 'usage', 'not both'],
  ['set-managed-by,disable-stats shop', 'unknown-function', 'Did you mean "disable-status"?'],
  [', shop', 'usage', 'needs the name'],
])('%s changes nothing, and says why', (words, code, message) => {
  const { status, changed, findings } = truce(shop(), `eval ${words}`);
  expect({ status, changed }).toEqual({ status: 2, changed: [] });
  expect(findings[0]).toMatchObject({ code, message: expect.stringContaining(message) });
});

test('--help shows the settings of each', () => {
  const { stdout } = shop().must(`truce eval ${BOTH} --help`);
  expect(stdout).toMatch(/^ {2}reportOnly \([^]*^ {2}manager \(/m);
});

test('a setting that is given twice is refused for a single function too, and nothing is edited', () => {
  const box = new Sandbox({ 'a.yaml': yaml(object('v1 Secret a')) });
  const before = box.files();
  const { status, stderr } = box.run('truce eval set-managed-by -- exclude=Secret exclude=ConfigMap');
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('[setting-repeated]') });
  expect(box.files()).toEqual(before);
});
