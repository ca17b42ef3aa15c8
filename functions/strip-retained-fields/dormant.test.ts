/** An upgrade strips no more by itself, and what a manifest needs stays. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { RULES } from '../../lib/kube/retention/rules';
import { documents, object, run } from '../../test/objects';
import { ROOT } from '../../test/sandbox';
import strip from '.';

const itemsOf = (name) =>
  documents(readFileSync(`${ROOT}/testdata/strip-retained-fields/${name}/input.yaml`, 'utf8'))[0].items;
const findings = ({ results }) =>
  results.filter(({ tags }) => tags.code !== 'stripped').map(({ severity, tags }) => `${severity} ${tags.code}`);

describe.each(RULES.filter(({ on }) => on === 'dormant').map(({ name }) => name))('%s', (name) => {
  const items = itemsOf(name);

  test.each([{}, { reportOnly: 'true' }])('with %j it changes nothing, passes, and speaks once', (data) => {
    const outcome = run(strip, items, data);
    expect(outcome).toMatchObject({ exitCode: 0, items });
    expect(findings(outcome)).toEqual([name === 'template-metadata' ? 'info fields-left' : 'warning fields-at-stake']);
  });

  test('once enabled, a check fails exactly while there is something to strip', () => {
    const check = (input) => run(strip, input, { enable: name, reportOnly: 'true' }).exitCode;
    const onlyNeeds = name.startsWith('rollouts') || ['knative-bindings', 'openshift-triggers'].includes(name);
    expect([check(items), check(run(strip, items, { enable: name }).items)]).toEqual([onlyNeeds ? 0 : 1, 0]);
  });

  test('it is silent when disabled, and without its evidence', () => {
    expect(findings(run(strip, items, { disable: name }))).toEqual([]);
    expect(findings(run(strip, itemsOf(`${name}-without-evidence`), { enable: name }))).toEqual([]);
  });
});

const hpa = object('autoscaling/v2 HorizontalPodAutoscaler shop/auth', {
  spec: { scaleTargetRef: { kind: 'Deployment', name: 'auth' } },
});

test('what one rule needs no other strips, unless the first is disabled', () => {
  const items = [...itemsOf('flagger-target'), hpa];
  expect(run(strip, items)).toMatchObject({ items, warnings: [expect.stringContaining('truce ignore-rules')] });
  expect(run(strip, items, { disable: 'flagger' }).items[0].spec).not.toHaveProperty('replicas');
});

test.each([
  ['another rule', [...itemsOf('flagger'), hpa].filter(({ kind }) => kind !== 'Service'), {}, []],
  [
    "a user's rule, even where it is needed",
    itemsOf('flagger-target'),
    { paths: 'spec.replicas' },
    ['warning field-is-needed'],
  ],
])('a field that %s strips is not named as at stake', (_, items, data, caveats) => {
  expect(findings(run(strip, items, data))).toEqual([...caveats, 'warning hand-over-first']);
});

test("a manifest that has the owner's value is in no fight", () => {
  const [deployment, rollout] = itemsOf('rollouts-workloadref');
  const [, webhook] = itemsOf('istio-failure-policy');
  deployment.spec.replicas = 0;
  webhook.webhooks[0].failurePolicy = 'Fail';
  expect(findings(run(strip, [deployment, rollout, webhook]))).toEqual([]);
});

test('one warning names the cure for each sort of field', () => {
  expect(run(strip, itemsOf('istio')).warnings).toEqual([
    expect.stringMatching(
      /istiod.*set enable=istio to strip webhooks\[\].clientConfig.caBundle, .*ignore-rules" for webhooks\[\].failurePolicy/,
    ),
  ]);
});

test('an unreadable trigger annotation is a warning once its rule is enabled', () => {
  const [item] = itemsOf('openshift-triggers');
  item.metadata.annotations['image.openshift.io/triggers'] = '[{';
  expect(run(strip, [item]).warnings).toEqual([]);
  expect(run(strip, [item], { enable: 'openshift-triggers' }).warnings[0]).toContain('is no JSON list');
});

test('a KubeFed wrapper gets its switch only from an enabled rule', () => {
  const [target, autoscaler] = itemsOf('proportional-replicas');
  const wrapper = object('types.kubefed.io/v1beta1 FederatedDeployment kube-system/coredns', {
    spec: { template: { spec: target.spec } },
  });
  const items = [wrapper, autoscaler];
  expect(run(strip, items)).toMatchObject({ items, warnings: [expect.stringContaining('retain-live-fields')] });
  expect(run(strip, items, { enable: 'proportional-replicas' }).items[0].spec).toEqual({
    ...wrapper.spec,
    retainReplicas: true,
  });
});

describe("a user's rule", () => {
  const [web] = itemsOf('required-field');
  const federated = object('types.kubefed.io/v1beta1 FederatedDeployment shop/web', {
    spec: { template: { spec: web.spec } },
  });
  const IMAGE = 'spec.template.spec.containers[].image';
  const REQUIRED = 'warning field-is-required';

  test.each([
    [web, { paths: 'spec.template' }, [REQUIRED, 'warning hand-over-first']],
    [web, { paths: IMAGE, reportOnly: 'true' }, ['error sets-owned-field', REQUIRED]],
    [federated, { paths: IMAGE }, [REQUIRED, 'warning applier-replaces']],
    [{ ...web, apiVersion: 'example.com/v1' }, { paths: IMAGE }, ['warning hand-over-first']],
  ])('warns where it takes what the API server requires (%#)', (item, data, expected) => {
    expect(findings(run(strip, [item], data))).toEqual(expected);
  });

  test('may take a whole container with its image', () => {
    const containers = [...web.spec.template.spec.containers, { name: 'proxy', image: 'a' }];
    const item = { ...web, spec: { template: { spec: { containers } } } };
    const paths = "spec.template.spec.containers[?@.name=='proxy']";
    expect(findings(run(strip, [item], { paths }))).toEqual(['warning hand-over-first']);
  });
});
