/** Holds the list of required fields to a real API server, by dry runs. */
import { expect, test } from '@jest/globals';
import { formatPattern, placesOf } from '../lib/kube/field-pattern';
import { REQUIRED_FIELDS } from '../lib/kube/retention/required-fields';
import { getIn, removeIn, toJson, toMapping } from '../lib/yaml';
import { object } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { SERVER_TOOLS, useCluster } from './cluster';
import { describeWith } from './tools';

const labels = { app: 'a' };
const pod = (more) => ({
  metadata: { labels },
  spec: {
    containers: [{ name: 'a', image: 'example.com/a', ports: [{ containerPort: 80 }] }],
    initContainers: [{ name: 'b', image: 'example.com/b' }],
    ...more,
  },
});
const job = { template: pod({ restartPolicy: 'Never' }) };
const selecting = (kind) => [`apps/v1 ${kind}`, { spec: { selector: { matchLabels: labels }, template: pod() } }];
const binding = (kind) => [
  `rbac.authorization.k8s.io/v1 ${kind}`,
  { roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' } },
];
const clientConfig = { service: { name: 'a', namespace: 'default' } };
const hooks = (sort) => [
  `admissionregistration.k8s.io/v1 ${sort}WebhookConfiguration`,
  { webhooks: [{ name: 'a.example.com', clientConfig, sideEffects: 'None', admissionReviewVersions: ['v1'] }] },
];

const VALID = [
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map(selecting),
  ...['RoleBinding', 'ClusterRoleBinding'].map(binding),
  ...['Mutating', 'Validating'].map(hooks),
  ['v1 ReplicationController', { spec: { template: pod() } }],
  ['batch/v1 Job', { spec: job }],
  ['batch/v1 CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: job } } }],
  ['v1 Pod', { spec: pod().spec }],
  ['v1 Service', { spec: { ports: [{ name: 'a', port: 80 }] } }],
  [
    'v1 PersistentVolumeClaim',
    { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
  ],
  [
    'autoscaling/v2 HorizontalPodAutoscaler',
    { spec: { maxReplicas: 2, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' } } },
  ],
];

describeWith(SERVER_TOOLS, 'required fields on a real API server', () => {
  const connect = useCluster();

  test.each([...REQUIRED_FIELDS])('a %s is accepted whole, and refused without any one of them', (type, patterns) => {
    const [title, body] = VALID.find(([each]) => each.endsWith(` ${type.split('.')[0]}`));
    const whole = toMapping(object(`${title} whole`, body));
    const lacking = patterns.map((pattern, position) => {
      const node = toMapping(object(`${title} lacking-${position}`, body));
      const [place] = placesOf(pattern, node);
      if (!getIn(node, place ?? ['missing'])) throw new Error(`the example has no ${formatPattern(pattern)}`);
      return removeIn(node, [place]);
    });
    const box = connect(new Sandbox());
    // No controller makes the account that a Pod is given.
    box.run('kubectl create serviceaccount default');
    const list = { apiVersion: 'v1', kind: 'List', items: [whole, ...lacking].map((node) => toJson(node)) };
    const { stdout, stderr } = box.run(
      'kubectl create --dry-run=server --validate=false -o name -f -',
      JSON.stringify(list),
    );
    expect(stdout).toMatch(/^\S+\/whole\n$/);
    expect(stderr.match(/"lacking-\d+" is invalid/g)).toHaveLength(patterns.length);
  });
});
