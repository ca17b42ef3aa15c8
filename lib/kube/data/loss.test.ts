import { expect, test } from '@jest/globals';
import { edited } from '../../../test/immutable-cases';
import { object } from '../../../test/objects';
import { Resource } from '../../krm';
import { toMapping } from '../../yaml';
import { kindHoldsData, lossOf } from './loss';
import { OPERATOR_KINDS } from './operators';

function loses(type, edits) {
  const [kind, ...group] = type.split('.');
  const manifest = edited(object(`${group.join('.')}/v1 ${kind} shop/a`), edits);
  return lossOf(new Resource(toMapping(manifest))) !== undefined;
}

const finalizer = (name) => ({ 'metadata.finalizers': ['example.com/other', name] });
const annotated = (key, value) => ({ 'metadata.annotations': { [key]: value } });
const templates = (...policies) => ({
  'spec.templates.volumeClaimTemplates': policies.map((reclaimPolicy) => ({ name: 'data', reclaimPolicy })),
});
const RETAIN_ALL = { 'spec.defaults.storageManagement.reclaimPolicy': 'Retain' };
const FAILOVER_CLAIM = { 'spec.redis.storage.persistentVolumeClaim': { metadata: { name: 'data' } } };
const ORPHAN = { 'spec.deletionPolicy': 'Orphan' };

/** A type, settings with which its data goes, and settings with which that stays. */
const CASES = [
  ['Database.postgresql.cnpg.io', { 'spec.databaseReclaimPolicy': 'delete' }, {}],
  ['PerconaPGCluster.pgv2.percona.com', finalizer('percona.com/delete-pvc'), finalizer('percona.com/delete-ssl')],
  ['PerconaXtraDBCluster.pxc.percona.com', finalizer('percona.com/delete-pxc-pvc'), {}],
  ['PerconaServerMySQL.ps.percona.com', finalizer('percona.com/delete-mysql-pvc'), {}],
  ['PerconaServerMongoDB.psmdb.percona.com', finalizer('delete-psmdb-pvc'), {}],
  ['MariaDB.k8s.mariadb.com', { 'spec.storage.pvcRetentionPolicy.whenDeleted': 'Delete' }, {}],
  ['Database.k8s.mariadb.com', {}, { 'spec.cleanupPolicy': 'Skip' }],
  ['Elasticsearch.elasticsearch.k8s.elastic.co', {}, { 'spec.volumeClaimDeletePolicy': 'DeleteOnScaledownOnly' }],
  ['ClickHouseInstallation.clickhouse.altinity.com', templates('Retain', 'Delete'), templates('Retain')],
  ['ClickHouseInstallation.clickhouse.altinity.com', { ...RETAIN_ALL, ...templates('Delete') }, RETAIN_ALL],
  ['CassandraDatacenter.cassandra.datastax.com', {}, annotated('cassandra.datastax.com/delete-pvc', 'false')],
  ...['Redis', 'RedisCluster', 'RedisReplication'].map((kind) => [
    `${kind}.redis.redis.opstreelabs.in`,
    { 'spec.storage.keepAfterDelete': false },
    { 'spec.storage.keepAfterDelete': true },
  ]),
  ['RedisFailover.databases.spotahome.com', FAILOVER_CLAIM, {}],
  [
    'RedisFailover.databases.spotahome.com',
    FAILOVER_CLAIM,
    { ...FAILOVER_CLAIM, 'spec.redis.storage.keepAfterDeletion': true },
  ],
  ['Kafka.kafka.strimzi.io', { 'spec.kafka.storage.deleteClaim': true }, { 'spec.kafka.storage.deleteClaim': false }],
  [
    'KafkaNodePool.kafka.strimzi.io',
    { 'spec.storage.volumes': [{ id: 0 }, { id: 1, deleteClaim: true }] },
    { 'spec.storage.volumes': [{ id: 0 }] },
  ],
  ['KafkaTopic.kafka.strimzi.io', {}, annotated('strimzi.io/managed', 'false')],
  ['Queue.rabbitmq.com', {}, { 'spec.deletionPolicy': 'retain' }],
  ['Vhost.rabbitmq.com', {}, { 'spec.deletionPolicy': 'retain' }],
  ['CephFilesystem.ceph.rook.io', {}, { 'spec.preserveFilesystemOnDelete': true }],
  ['CephObjectStore.ceph.rook.io', {}, { 'spec.preservePoolsOnDelete': true }],
  ['VolumeSnapshotContent.snapshot.storage.k8s.io', {}, { 'spec.deletionPolicy': 'Retain' }],
  ['Bucket.s3.services.k8s.aws', {}, annotated('services.k8s.aws/deletion-policy', 'retain')],
  ['Instance.rds.aws.upbound.io', {}, ORPHAN],
  ['ResourceGroup.azure.upbound.io', { ...ORPHAN, 'spec.managementPolicies': ['Observe', 'Delete'] }, ORPHAN],
  ['Bucket.s3.aws.m.upbound.io', { 'spec.managementPolicies': ['*'] }, { 'spec.managementPolicies': ['Observe'] }],
  ['Widget.example.com', annotated('krm-truce/holds-data', 'true'), annotated('krm-truce/holds-data', 'false')],
  ['Widget.example.com', annotated('krm-truce/holds-data', 'True'), annotated('krm-truce/holds-data', 'False')],
  ['Widget.example.com', annotated('krm-truce/holds-data', 'yes'), {}],
  ['IAMPolicyMember.iam.cnrm.cloud.google.com', {}, annotated('cnrm.cloud.google.com/deletion-policy', 'abandon')],
  ['Database.postgresql.cnpg.io', annotated('krm-truce/holds-data', 'true'), {}],
];

test.each(CASES)('%s loses data with %j, but not with %j', (type, unsafe, safe) => {
  expect([loses(type, unsafe), loses(type, safe)]).toEqual([true, false]);
});

test('a kind without a safeguard always loses data, and every other has a case', () => {
  for (const [type, { safeguard }] of Object.entries(OPERATOR_KINDS)) {
    expect([type, safeguard ? CASES.some(([each]) => each === type) : loses(type, {})]).toEqual([type, true]);
  }
});

test.each([
  ['ProviderConfig', 'aws.upbound.io'],
  ['Provider', 'pkg.crossplane.io'],
  ['FieldExport', 'services.k8s.aws'],
  ['Cluster', 'cluster.x-k8s.io'],
  ['User', 'iam.services.k8s.aws'],
  ['RolePolicyAttachment', 'iam.aws.upbound.io'],
  ['BucketIAMMember', 'storage.gcp.upbound.io'],
  ['DBSubnetGroup', 'rds.services.k8s.aws'],
])('%s of %s holds no data', (kind, group) => {
  expect(kindHoldsData({ group, kind })).toBe(false);
});
