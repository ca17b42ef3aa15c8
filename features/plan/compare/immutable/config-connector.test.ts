import { expect, test } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { edited } from '../../../../test/immutable-cases';
import { object } from '../../../../test/objects';
import { planOfChange } from '../../../../test/plans';
import { Resource } from '../../../../lib/krm';
import { toMapping } from '../../../../lib/yaml';
import { refusalsBetween } from './refusals';

function cloud(type, spec, annotations) {
  const [kind, service] = type.split('.');
  return object(`${service}.cnrm.cloud.google.com/v1beta1 ${kind} shop/a`, { spec }, { annotations });
}

function verdicts(before, after) {
  const refusals = refusalsBetween({ before: new Resource(toMapping(before)), after: new Resource(toMapping(after)) });
  return refusals.map(({ doubt }) => (doubt ? 'likely' : 'certain'));
}

test.each([
  ['a field of a Terraform kind', 'RedisInstance.redis', { region: 'a' }, { region: 'b' }, ['certain']],
  ['a field of a DCL kind', 'IAMWorkforcePool.iam', { location: 'a' }, { location: 'b' }, ['certain']],
  ['a field of a direct kind', 'SQLInstance.sql', { region: 'a' }, { region: 'b' }, ['likely']],
  ['a rule of a direct kind', 'BatchJob.batch', { location: 'a' }, { location: 'b' }, ['certain']],
  ['a field that may change', 'RedisInstance.redis', { memorySizeGb: 1 }, { memorySizeGb: 2 }, []],
  ['a field that is added', 'RedisInstance.redis', {}, { tier: 'BASIC' }, ['likely']],
  ['a field that is dropped', 'RedisInstance.redis', { tier: 'BASIC' }, {}, ['likely']],
  ['a resourceID with a row', 'PubSubTopic.pubsub', { resourceID: 'a' }, { resourceID: 'b' }, ['certain']],
  ['one without', 'BigQueryDataset.bigquery', { resourceID: 'a' }, { resourceID: 'b' }, ['certain']],
  ['one of an unknown kind', 'Novelty.future', { resourceID: 'a' }, { resourceID: 'b' }, ['likely']],
  ['a location without a row', 'StorageBucket.storage', { location: 'US' }, { location: 'EU' }, ['likely']],
  [
    'a part of an object',
    'ContainerCluster.container',
    { nodeConfig: { tags: ['a'] } },
    { nodeConfig: { tags: ['b'] } },
    ['likely'],
  ],
  [
    'a reference',
    'IAMServiceAccountKey.iam',
    { serviceAccountRef: { name: 'a' } },
    { serviceAccountRef: { external: 'a' } },
    ['certain'],
  ],
  [
    "a member's new condition",
    'IAMPolicyMember.iam',
    { role: 'a' },
    { role: 'a', condition: { title: 'b' } },
    ['certain'],
  ],
  ["a policy's bindings", 'IAMPolicy.iam', { bindings: [{ role: 'a' }] }, { bindings: [{ role: 'b' }] }, []],
])('%s: %s', (title, type, before, after, expected) => {
  expect(verdicts(cloud(type, before), cloud(type, after))).toEqual(expected);
});

test.each([
  ['StorageBucket.storage', 'project-id', ['likely']],
  ['Project.resourcemanager', 'folder-id', []],
  ['StorageBucket.storage', 'state-into-spec', ['certain']],
  ['IAMPolicy.iam', 'state-into-spec', []],
])('%s with another %s', (type, name, expected) => {
  const [before, after] = ['a', 'b'].map((value) => cloud(type, {}, { [`cnrm.cloud.google.com/${name}`]: value }));
  expect(verdicts(before, after)).toEqual(expected);
});

test('nothing is certain for an object that asks for the direct controller', () => {
  const cache = cloud('RedisInstance.redis', { region: 'a' }, { 'alpha.cnrm.cloud.google.com/reconciler': 'direct' });
  expect(verdicts(cache, edited(cache, { 'spec.region': 'b' }))).toEqual(['likely']);
});

test('a plan has an error where the refusal is certain, and a warning where it is likely', () => {
  const inRegion = (region) => ['RedisInstance.redis', 'SQLInstance.sql'].map((type) => cloud(type, { region }));
  expect(planOfChange(inRegion('us-central1'), inRegion('europe-west1')).json.findings).toMatchObject([
    { code: 'immutable-field', object: 'RedisInstance shop/a', field: 'spec.region' },
    {
      code: 'may-be-refused',
      object: 'SQLInstance shop/a',
      field: 'spec.region',
      message: expect.not.stringContaining('dry-run'),
    },
  ]);
});

test("the table is in no function's executable, and in no program that cannot plan", () => {
  const programs = readdirSync('dist/cli').flatMap((name) => (name.endsWith('.cjs') ? `cli/${name}` : []));
  const executables = readdirSync('dist').filter((name) => name.startsWith('truce'));
  const hasTable = (name) => readFileSync(`dist/${name}`, 'utf8').includes('alternativeLocationId');
  expect([...executables, ...programs].filter(hasTable)).toEqual(['cli/all.cjs', 'cli/plan.cjs']);
});
