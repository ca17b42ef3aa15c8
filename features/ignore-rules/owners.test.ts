/** What `ignore-rules` makes of the rules that strip nothing until they are enabled. */
import { expect, test } from '@jest/globals';
import { documents, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';

const RESPECT = ['RespectIgnoreDifferences=true'];
const ISTIO_WEBHOOK = '.webhooks[]? | select(.name == "validation.istio.io") | ';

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
      Service: [
        '/spec/selector/rollouts-pod-template-hash',
        '/metadata/annotations/argo-rollouts.argoproj.io~1managed-by-rollouts',
      ],
      VirtualService: ['.spec.http[]? | select(.name == "primary") | .route[]?.weight'],
    },
    ['ApplyOutOfSyncOnly=true'],
    ['list-would-freeze'],
  ],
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
