import { expect, test } from '@jest/globals';
import { object, run } from '../../test/objects';
import optIn from '.';
import { TABLE } from '../../lib/kube/config-connector/table';

const isAnnotated = ({ metadata }) => metadata.annotations?.['alpha.cnrm.cloud.google.com/reconciler'] === 'direct';
const ofType = (type, body, metadata) =>
  object(`${type.split('.')[1]}.cnrm.cloud.google.com/v1beta1 ${type.split('.')[0]} data/a`, body, metadata);
const EVERY_KIND = TABLE.trim()
  .split('\n')
  .map((line) => ofType(line.split(' ')[0]));

test.each([
  ['1.135', 12],
  ['1.144', 17],
  ['v1.151.0', 17],
  ['1.152', 19],
  ['1.153', 29],
  ['1.154', 76],
  [undefined, 77],
])('at %s the annotation changes %i kinds', (version, kinds) => {
  expect(run(optIn, EVERY_KIND, { version }).items.filter(isAnnotated)).toHaveLength(kinds);
});

test('support can be lost and regained', () => {
  const annotated = (version) => isAnnotated(run(optIn, [ofType('IAMPartialPolicy.iam')], { version }).items[0]);
  expect(['1.136', '1.137', '1.138.1', '1.139'].map(annotated)).toEqual([false, true, false, true]);
});

test('the group has to match too', () => {
  const others = [object('example.com/v1 BigQueryDataset a'), ofType('BigQueryDataset.storage')];
  expect(run(optIn, others).items).toEqual(others);
});

test.each([
  ['BigQueryTable.bigquery', { labels: {} }],
  ['ComputeForwardingRule.compute', { target: { googleAPIsBundle: 'all-apis' } }],
  ['ComputeTargetTCPProxy.compute', { location: 'global' }],
  ['SecretManagerSecret.secretmanager', { labels: { a: 'b' } }],
  ['SpannerInstance.spanner', { autoscalingConfig: {} }],
])('a %s with %j is direct already', (type, spec) => {
  const { items, infos } = run(optIn, [ofType(type, { spec }), ofType(type)]);
  expect(items.map(isAnnotated)).toEqual([false, true]);
  expect(infos).toEqual(['1 object opted in, 1 already direct, 0 without a direct controller, 0 left out.']);
});

test('remove keeps an override that an excluded object relies on, and says so', () => {
  const spec = { experiments: { controllerOverrides: { 'BigQueryDataset.bigquery.cnrm.cloud.google.com': 'direct' } } };
  const context = object(
    'core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext data/configconnectorcontext.core.cnrm.cloud.google.com',
    { spec },
  );
  const items = [
    context,
    ofType('BigQueryDataset.bigquery'),
    object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset data/b'),
  ];
  expect(run(optIn, items, { remove: 'true', exclude: '*/b' })).toMatchObject({
    items,
    warnings: [expect.stringContaining('stays on the direct controller')],
  });
});

test('tidy moves from annotations to an override in one run', () => {
  const annotations = { 'alpha.cnrm.cloud.google.com/reconciler': 'direct' };
  const context = object(
    'core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext data/configconnectorcontext.core.cnrm.cloud.google.com',
  );
  const dataset = object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset data/a', {}, { annotations });
  const { items } = run(optIn, [context, dataset], { via: 'context', tidy: 'true' });
  expect(Object.values(items[0].spec.experiments.controllerOverrides)).toEqual(['direct']);
  expect(items[1]).toEqual(ofType('BigQueryDataset.bigquery'));
});

test.each(['RedisInstance.redis', 'DataflowJob.dataflow'])(
  'a %s is opted in, with a warning about its labels',
  (type) => {
    const optInWith = (labels) => run(optIn, [ofType(type, {}, { labels })], { version: '1.155' });
    const { items, warnings } = optInWith({ team: 'a', 'example.com/tier': 'b' });
    expect(items.map(isAnnotated)).toEqual([true]);
    expect(warnings).toEqual([expect.stringContaining('sends no labels, so team will not reach')]);
    expect(optInWith({ 'example.com/tier': 'b' }).warnings).toEqual([]);
  },
);

test('opting in on the fallback release is one warning, the same on every run', () => {
  const topic = ofType('PubSubTopic.pubsub');
  const first = run(optIn, [topic, ofType('BigQueryTable.bigquery')]);
  expect(first.warnings).toEqual([expect.stringContaining('the opt-in rests on the table for v1.155.1')]);
  expect(run(optIn, first.items).warnings).toEqual(first.warnings);

  const context = object(
    'core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext data/configconnectorcontext.core.cnrm.cloud.google.com',
    { spec: { version: '1.155.1' } },
  );
  expect(run(optIn, [topic, context]).warnings).toEqual([]);
  expect(run(optIn, [topic], { version: 'v1.155.1' }).warnings).toEqual([]);
  expect(run(optIn, first.items, { remove: 'true' }).warnings).toEqual([]);
  expect(run(optIn, [ofType('StorageBucket.storage'), ofType('SQLInstance.sql')]).warnings).toEqual([]);
});
