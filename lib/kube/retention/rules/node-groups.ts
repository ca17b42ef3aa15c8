/** The rules for groups of machines that a cluster autoscaler sizes. */
import { isAbsent, textIn } from '../../../yaml';
import { REPLICAS } from '../pods';
import { AS_DESCRIBED, type Rule } from '../rule';

const NODE_GROUP = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group';

export const clusterApiReplicas: Rule = {
  name: 'cluster-api-replicas',
  on: 'dormant',
  owner: 'the cluster autoscaler',
  evidence: `Both annotations \`${NODE_GROUP}-min-size\` and \`-max-size\``,
  fields: {
    'MachineDeployment.cluster.x-k8s.io': [REPLICAS],
    'MachineSet.cluster.x-k8s.io': [REPLICAS],
    'MachinePool.cluster.x-k8s.io': [REPLICAS],
  },
  hazard: {
    harm: 'the next apply may reset the number of machines (a MachineDeployment keeps it from Cluster API 1.4 on)',
  },
  scales: true,
  find: ({ annotations }) =>
    ['min', 'max'].every((bound) => textIn(annotations, `${NODE_GROUP}-${bound}-size`)) ? AS_DESCRIBED : undefined,
};

export const nodePoolCount: Rule = {
  name: 'node-pool-count',
  on: 'dormant',
  owner: "GKE's autoscaler",
  evidence: '`spec.autoscaling`',
  fields: { 'ContainerNodePool.container.cnrm.cloud.google.com': [['spec', 'nodeCount']] },
  ignoringIsPointless: 'The fight is between Config Connector and GKE, and the syncer has no part in it.',
  advice: 'A new pool needs spec.initialNodeCount in its place, which can only be set at creation.',
  // The cluster's object holds what was applied, and not the pool's size.
  neverRetained: true,
  find: ({ manifest }) => (isAbsent(manifest.nodeAt('spec', 'autoscaling')) ? undefined : AS_DESCRIBED),
};
