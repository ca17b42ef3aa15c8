/**
 * The kinds whose operator deletes data along with the object. Each row follows the source that its comment names, and
 * no operator was run. A kind that leaves its claims behind, as TidbCluster does, has no row.
 */
import type { Resource } from '../../krm';
import { child, isTrue, type Node, textIn } from '../../yaml';
import { annotation, type Holder, ifItHas, type Safeguard, setting, withoutFinalizer } from './holder';

const VOLUMES = 'its volume claims, and their data unless the reclaim policy is Retain';
const DATABASE = 'the database, with its tables';

/** Strimzi's storage is one volume or a list of them. */
function keepsClaims(...storagePaths: string[][]): Safeguard {
  const volumesOf = (object: Resource): (Node | undefined)[] =>
    storagePaths.flatMap((path) => [object.nodeAt(...path), ...object.list(...path, 'volumes')]);
  return {
    cure: 'apply it with deleteClaim: false in all of its storage',
    isOn: (object) => !volumesOf(object).some((volume) => isTrue(child(volume, 'deleteClaim'))),
  };
}

/** A template's own policy comes before the installation's. */
const RETAINS_CLICKHOUSE_CLAIMS: Safeguard = {
  cure: 'apply it with reclaimPolicy: Retain in each of its volumeClaimTemplates',
  isOn(object) {
    const byDefault = object.text('spec', 'defaults', 'storageManagement', 'reclaimPolicy');
    const policies = object
      .list('spec', 'templates', 'volumeClaimTemplates')
      .map((template) => textIn(template, 'reclaimPolicy') ?? byDefault);
    // With no template of its own, it may get one from a ClickHouseInstallationTemplate.
    return policies.length === 0 ? byDefault === 'Retain' : policies.every((policy) => policy === 'Retain');
  },
};

const OPSTREE_REDIS: Holder = {
  contents: VOLUMES,
  safeguard: ifItHas('spec.storage', setting('spec.storage.keepAfterDelete', 'true')),
};

/** By type. */
export const OPERATOR_KINDS: Readonly<Record<string, Holder>> = {
  // CloudNativePG: the cluster owns its claims (pkg/reconciler/persistentvolumeclaim/build.go), and the Database type.
  'Cluster.postgresql.cnpg.io': { contents: VOLUMES },
  'Database.postgresql.cnpg.io': {
    contents: DATABASE,
    safeguard: setting('spec.databaseReclaimPolicy', 'retain', 'retain'),
  },
  // Zalando: enable_persistent_volume_claim_deletion is true by default, and is set on the operator.
  'postgresql.acid.zalan.do': { contents: 'its volume claims, unless the operator is set up to keep them' },
  // Crunchy: "Delete a Postgres Cluster" and "Storage Retention".
  'PostgresCluster.postgres-operator.crunchydata.com': { contents: VOLUMES },

  // Percona: each operator's docs on deleting a cluster, and on its finalizers.
  'PerconaPGCluster.pgv2.percona.com': { contents: VOLUMES, safeguard: withoutFinalizer('percona.com/delete-pvc') },
  'PerconaXtraDBCluster.pxc.percona.com': {
    contents: VOLUMES,
    safeguard: withoutFinalizer('percona.com/delete-pxc-pvc', 'delete-pxc-pvc'),
  },
  'PerconaServerMySQL.ps.percona.com': {
    contents: VOLUMES,
    safeguard: withoutFinalizer('percona.com/delete-mysql-pvc'),
  },
  'PerconaServerMongoDB.psmdb.percona.com': {
    contents: VOLUMES,
    safeguard: withoutFinalizer('percona.com/delete-psmdb-pvc', 'delete-psmdb-pvc'),
  },

  // mariadb-operator: the Storage type in its API, and "Cleanup policy" in its docs on SQL resources.
  'MariaDB.k8s.mariadb.com': {
    contents: VOLUMES,
    safeguard: setting('spec.storage.pvcRetentionPolicy.whenDeleted', 'Retain', 'Retain'),
  },
  'Database.k8s.mariadb.com': { contents: DATABASE, safeguard: setting('spec.cleanupPolicy', 'Skip') },

  // ECK: VolumeClaimDeletePolicy in its API reference.
  'Elasticsearch.elasticsearch.k8s.elastic.co': {
    contents: VOLUMES,
    safeguard: setting('spec.volumeClaimDeletePolicy', 'DeleteOnScaledownOnly'),
  },

  // Altinity: GetPVCReclaimPolicy in the operator's source.
  'ClickHouseInstallation.clickhouse.altinity.com': { contents: VOLUMES, safeguard: RETAINS_CLICKHOUSE_CLAIMS },

  // cass-operator: the notes of v1.25.0, which brought the annotation.
  'CassandraDatacenter.cassandra.datastax.com': {
    contents: VOLUMES,
    safeguard: annotation({ key: 'cassandra.datastax.com/delete-pvc', value: 'false' }),
  },
  // k8ssandra-operator: its reconciler deletes each CassandraDatacenter.
  'K8ssandraCluster.k8ssandra.io': { contents: 'its datacenters, with their volume claims' },

  // Opstree's redis-operator: the finalizers in its package k8sutils.
  'Redis.redis.redis.opstreelabs.in': OPSTREE_REDIS,
  'RedisCluster.redis.redis.opstreelabs.in': OPSTREE_REDIS,
  'RedisReplication.redis.redis.opstreelabs.in': OPSTREE_REDIS,
  // Spotahome's redis-operator: its README, on persistence.
  'RedisFailover.databases.spotahome.com': {
    contents: VOLUMES,
    safeguard: ifItHas(
      'spec.redis.storage.persistentVolumeClaim',
      setting('spec.redis.storage.keepAfterDeletion', 'true'),
    ),
  },

  // Strimzi: deleteClaim in its API reference, and its docs on topics that are no longer managed.
  'Kafka.kafka.strimzi.io': {
    contents: VOLUMES,
    safeguard: keepsClaims(['spec', 'kafka', 'storage'], ['spec', 'zookeeper', 'storage']),
  },
  'KafkaNodePool.kafka.strimzi.io': { contents: VOLUMES, safeguard: keepsClaims(['spec', 'storage']) },
  'KafkaTopic.kafka.strimzi.io': {
    contents: 'the topic, with its messages',
    safeguard: annotation({ key: 'strimzi.io/managed', value: 'false' }),
  },

  // RabbitMQ's cluster-operator: the cluster owns its claims (internal/resource/statefulset.go).
  'RabbitmqCluster.rabbitmq.com': { contents: VOLUMES },
  // Its messaging-topology-operator: deletionPolicy in the Queue's CRD, and in the Vhost's controller.
  'Queue.rabbitmq.com': {
    contents: 'the queue, with its messages',
    safeguard: setting('spec.deletionPolicy', 'retain'),
  },
  'Vhost.rabbitmq.com': {
    contents: 'the virtual host, with its queues',
    safeguard: setting('spec.deletionPolicy', 'retain'),
  },

  // Rook: "Cleanup", "Bucket Claim", and the page of each CRD.
  'CephCluster.ceph.rook.io': { contents: 'the Ceph cluster that serves its volumes and buckets' },
  'CephBlockPool.ceph.rook.io': { contents: 'the pool, as soon as it has no images or the deletion is forced' },
  'CephFilesystem.ceph.rook.io': {
    contents: 'the file system, with its files',
    safeguard: setting('spec.preserveFilesystemOnDelete', 'true'),
  },
  'CephObjectStore.ceph.rook.io': {
    contents: "the object store's pools",
    safeguard: setting('spec.preservePoolsOnDelete', 'true'),
  },
  'ObjectBucketClaim.objectbucket.io': { contents: 'the bucket, unless its class has the reclaim policy Retain' },

  // Longhorn: the volume controller of longhorn-manager deletes the replicas.
  'Volume.longhorn.io': { contents: "the volume's replicas, with their data" },

  // The CSI external-snapshotter: deletionPolicy in its API types.
  'VolumeSnapshot.snapshot.storage.k8s.io': {
    contents: 'the snapshot, unless its content has the deletion policy Retain',
  },
  'VolumeSnapshotContent.snapshot.storage.k8s.io': {
    contents: 'the snapshot',
    safeguard: setting('spec.deletionPolicy', 'Retain'),
  },
};
