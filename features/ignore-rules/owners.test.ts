/** What `ignore-rules` makes of the rules that strip nothing until they are enabled. */
import { expect, test } from '@jest/globals';
import { documents, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';

const RESPECT = ['RespectIgnoreDifferences=true'];
const ISTIO_WEBHOOK = '.webhooks[]? | select(.name == "validation.istio.io") | ';
const KNATIVE_WEBHOOK = '.webhooks[]? | select(.name == "config.webhook.eventing.knative.dev") | ';
const OF_SERVICE = [
  '/spec/selector/rollouts-pod-template-hash',
  '/metadata/annotations/argo-rollouts.argoproj.io~1managed-by-rollouts',
];
const weightOf = (backend) => `.spec.rules[]?.backendRefs[]? | select(.name == "${backend}") | .weight`;

test.each([
  [
    'istio',
    { ValidatingWebhookConfiguration: [`${ISTIO_WEBHOOK}.clientConfig.caBundle`, `${ISTIO_WEBHOOK}.failurePolicy`] },
    RESPECT,
    [],
  ],
  ['flagger', { Deployment: ['/spec/replicas'] }, RESPECT, []],
  ['rollouts-workload', { Deployment: ['/spec/replicas'], Rollout: ['/spec/replicas'] }, RESPECT, []],
  [
    'rollouts-traffic',
    {
      Service: OF_SERVICE,
      VirtualService: ['.spec.http[]? | select(.name == "primary") | .route[]?.weight'],
    },
    ['ApplyOutOfSyncOnly=true'],
    ['list-would-freeze'],
  ],
  ['rollouts-ping-pong', { Service: OF_SERVICE }, RESPECT, []],
  [
    'rollouts-gateway-api',
    { HTTPRoute: ['web', 'web-next'].map(weightOf) },
    ['ApplyOutOfSyncOnly=true'],
    ['list-would-freeze'],
  ],
  [
    'flagger-knative',
    { Service: ['/spec/traffic', '/metadata/annotations/flagger.app~1primary-revision'] },
    RESPECT,
    [],
  ],
  [
    'knative-config',
    {
      ValidatingWebhookConfiguration: ['.rules', '.clientConfig.caBundle', '.clientConfig.service.path'].map(
        (field) => KNATIVE_WEBHOOK + field,
      ),
    },
    RESPECT,
    [],
  ],
  ['sql-disk', {}, undefined, ['ignoring-cannot-help']],
  ['node-pool', {}, undefined, ['ignoring-cannot-help']],
])('%s', (name, pathsByKind, syncOptions, codes) => {
  const application = object('argoproj.io/v1alpha1 Application shop', { spec: {} });
  const box = Sandbox.copyOf('testdata/ignore-rules').write({ 'sync.yaml': yaml(application) });
  const { findings } = truce(box, `ignore-rules ${name}.yaml --into sync.yaml`);
  const { ignoreDifferences = [], syncPolicy } = documents(box.read('sync.yaml'))[0].spec;
  const paths = ignoreDifferences.map((entry) => [entry.kind, entry.jsonPointers ?? entry.jqPathExpressions]);
  expect(Object.fromEntries(paths)).toEqual(pathsByKind);
  expect(syncPolicy?.syncOptions).toEqual(syncOptions);
  expect(findings.map(({ code }) => code)).toEqual(codes);
});
