import type { Resource } from '../../../../lib/krm';
import { entriesOf, equal, fingerprint, isAbsent, isTrue, removeIn, textIn, toNode } from '../../../../lib/yaml';
import { EACH, type FieldPattern } from '../../../../lib/kube/field-pattern';
import { has, type ImmutableField, inSpec, unlessChosen, type Versions } from './field';

export const selector: ImmutableField = {
  path: ['spec', 'selector'],
  // The groups and versions before apps/v1 made a missing one from the template's labels.
  read: (object) =>
    object.nodeAt('spec', 'selector') ??
    toNode({ matchLabels: object.nodeAt('spec', 'template', 'metadata', 'labels') }),
};

const STRATEGY = ['spec', 'strategy'];

const ROLLING_UPDATE = [...STRATEGY, 'rollingUpdate'];

/** A server-side apply removes the map only if it has once set that. A null removes just the keys that it has set. */
function removesRollingUpdate({ before, after }: Versions): boolean {
  const now = after.nodeAt(...ROLLING_UPDATE);
  const wasStated = (...keys: string[]): boolean => before.nodeAt(...ROLLING_UPDATE, ...keys) !== undefined;
  return now && isAbsent(now) ? wasStated('maxSurge') && wasStated('maxUnavailable') : wasStated();
}

/** A client-side apply clears the other keys of a strategy. */
function leavesRollingUpdate(versions: Versions): boolean {
  const { after, method } = versions;
  return method !== 'client-side' && after.text(...STRATEGY, 'type') === 'Recreate' && !removesRollingUpdate(versions);
}

export const deployment: ImmutableField[] = [
  selector,
  {
    path: [...STRATEGY, 'type'],
    when: leavesRollingUpdate,
    doubt: ({ method }) =>
      method === 'unknown' ? 'a server-side apply leaves the rollingUpdate that the object got by default' : undefined,
    leftover: 'rollingUpdate',
  },
];

export const statefulSet: ImmutableField[] = [
  selector,
  ...inSpec('serviceName'),
  {
    path: ['spec', 'volumeClaimTemplates'],
    except: ['apiVersion', 'kind'].map((key) => ['spec', 'volumeClaimTemplates', EACH, key]),
  },
  { path: ['spec', 'podManagementPolicy'], default: 'OrderedReady' },
  {
    path: ['spec', 'updateStrategy', 'type'],
    when: ({ before, after }) =>
      before.text('spec', 'updateStrategy', 'type') === undefined &&
      after.text('spec', 'updateStrategy', 'type') === 'OnDelete',
    doubt: () => 'the live object must first lose the rollingUpdate that it got by default',
  },
];

const SCHEDULING: readonly FieldPattern[] = [
  ['spec', 'template', 'metadata', 'labels'],
  ['spec', 'template', 'metadata', 'annotations'],
  ...['nodeSelector', 'tolerations', 'schedulingGates'].map((key) => ['spec', 'template', 'spec', key]),
  ['spec', 'template', 'spec', 'affinity', 'nodeAffinity'],
];

/** Of two names for one value, the server goes by `serviceAccountName`. */
const OLD_ACCOUNT_KEY = 'serviceAccount';
const TEMPLATE_ACCOUNT = ['spec', 'template', 'spec', OLD_ACCOUNT_KEY];

/** Unless a feature gate is turned on, the server drops these from a pod's spec. */
function behindFeatureGates(...spec: string[]): FieldPattern[] {
  const sources = [...spec, 'volumes', EACH, 'projected', 'sources', EACH] as const;
  return [
    [...spec, 'hostnameOverride'],
    [...spec, 'containers', EACH, 'restartPolicy'],
    [...sources, 'clusterTrustBundle'],
    [...sources, 'podCertificate'],
    ...['containers', 'initContainers'].flatMap((key): FieldPattern[] => [
      [...spec, key, EACH, 'restartPolicyRules'],
      [...spec, key, EACH, 'env', EACH, 'valueFrom', 'fileKeyRef'],
    ]),
  ];
}

const ifGateIsOn = (): string => "it does so if the field's feature gate is on";
const UNSURE_IN_TEMPLATE = [TEMPLATE_ACCOUNT, ...behindFeatureGates('spec', 'template', 'spec')];

const isIndexed = (job: Resource): boolean => job.text('spec', 'completionMode') === 'Indexed';

/** An indexed Job may get another size, if all of its pods then run at once. */
const isResized = ({ after }: Versions): boolean =>
  isIndexed(after) && equal(after.nodeAt('spec', 'completions'), after.nodeAt('spec', 'parallelism') ?? toNode(1));

const jobFields: ImmutableField[] = [
  { path: ['spec', 'template'], except: [...SCHEDULING, ...UNSURE_IN_TEMPLATE] },
  {
    path: ['spec', 'template'],
    except: UNSURE_IN_TEMPLATE,
    doubt: ({ before }) => (isTrue(before.nodeAt('spec', 'suspend')) ? 'the Job must never have started' : undefined),
  },
  { path: ['spec', 'template'], except: [TEMPLATE_ACCOUNT], doubt: ifGateIsOn },
  { path: ['spec', 'selector'], doubt: unlessChosen('selector') },
  ...inSpec('podFailurePolicy', 'successPolicy', 'backoffLimitPerIndex', 'managedBy'),
  { path: ['spec', 'completionMode'], default: 'NonIndexed' },
  { path: ['spec', 'completions'], when: (versions) => !isResized(versions) },
];

/** A Job with a time to live deletes itself, and is then simply made anew. */
export const job = jobFields.map((field): ImmutableField => {
  const doubt: ImmutableField['doubt'] = (versions) =>
    field.doubt?.(versions) ??
    (has(versions.before, 'ttlSecondsAfterFinished') ? 'the Job must have deleted itself by then' : undefined);
  return { ...field, doubt };
});

/** A toleration may be added, and may get another time. */
function tolerationsOf(object: Resource): string[] {
  return object.list('spec', 'tolerations').map((each) => fingerprint(removeIn(each, [['tolerationSeconds']])));
}

const gatesOf = (pod: Resource): (string | undefined)[] =>
  pod.list('spec', 'schedulingGates').map((gate) => textIn(gate, 'name'));
const isGated = (pod: Resource): boolean => gatesOf(pod).length > 0;

const deadlineOf = (pod: Resource): number => Number(pod.text('spec', 'activeDeadlineSeconds') ?? Infinity);

function losesNodeLabel({ before, after }: Versions): boolean {
  const labels = entriesOf(before.nodeAt('spec', 'nodeSelector'));
  return labels.some(([key, value]) => !equal(value, after.nodeAt('spec', 'nodeSelector', key)));
}

/** The server takes these from the pod's PriorityClass. */
const BY_CLASS = ['priority', 'preemptionPolicy'];
const WITH_OWN_ROW = [
  'activeDeadlineSeconds',
  'tolerations',
  'schedulingGates',
  'nodeSelector',
  'affinity',
  ...BY_CLASS,
];

const POD_EXCEPTIONS: readonly FieldPattern[] = [
  ['spec', 'containers', EACH, 'image'],
  ['spec', 'initContainers', EACH, 'image'],
  ...[...WITH_OWN_ROW, OLD_ACCOUNT_KEY].map((key) => ['spec', key]),
];

export const pod: ImmutableField[] = [
  { path: ['spec'], except: [...POD_EXCEPTIONS, ...behindFeatureGates('spec')] },
  { path: ['spec'], except: POD_EXCEPTIONS, doubt: ifGateIsOn },
  {
    path: ['spec', 'affinity'],
    doubt: ({ before }) => (isGated(before) ? 'it may only narrow the choice of nodes, behind a gate' : undefined),
  },
  {
    path: ['spec', 'nodeSelector'],
    doubt: (versions) =>
      isGated(versions.before) && !losesNodeLabel(versions) ? 'the pod must still have a scheduling gate' : undefined,
  },
  {
    path: ['spec', 'tolerations'],
    when: ({ before, after }) => tolerationsOf(before).some((each) => !tolerationsOf(after).includes(each)),
  },
  {
    path: ['spec', 'schedulingGates'],
    when: ({ before, after }) => gatesOf(after).some((gate) => !gatesOf(before).includes(gate)),
  },
  { path: ['spec', 'activeDeadlineSeconds'], when: ({ before, after }) => deadlineOf(after) > deadlineOf(before) },
  ...BY_CLASS.map((key): ImmutableField => ({
    path: ['spec', key],
    when: ({ after }) => has(after, key),
    doubt: unlessChosen(key),
  })),
];
