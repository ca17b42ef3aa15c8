import type { Resource } from '../../../../lib/krm';
import { fingerprint, isTrue, removeIn, toNode } from '../../../../lib/yaml';
import { EACH, type FieldPattern } from '../../../../lib/kube/field-pattern';
import { has, type ImmutableField, inSpec } from './field';

export const selector: ImmutableField = {
  path: ['spec', 'selector'],
  // The groups and versions before apps/v1 made a missing one from the template's labels.
  read: (object) =>
    object.nodeAt('spec', 'selector') ??
    toNode({ matchLabels: object.nodeAt('spec', 'template', 'metadata', 'labels') }),
};

export const statefulSet: ImmutableField[] = [
  selector,
  ...inSpec('serviceName', 'volumeClaimTemplates'),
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

const isIndexed = (job: Resource): boolean => job.text('spec', 'completionMode') === 'Indexed';

const jobFields: ImmutableField[] = [
  { path: ['spec', 'template'], except: SCHEDULING },
  {
    path: ['spec', 'template'],
    doubt: ({ before }) => (isTrue(before.nodeAt('spec', 'suspend')) ? 'the Job must never have started' : undefined),
  },
  ...inSpec('selector', 'podFailurePolicy', 'successPolicy', 'backoffLimitPerIndex', 'managedBy'),
  { path: ['spec', 'completionMode'], default: 'NonIndexed' },
  {
    path: ['spec', 'completions'],
    read: (job) => job.nodeAt('spec', 'completions') ?? (has(job, 'parallelism') ? undefined : toNode(1)),
    when: ({ before, after }) => !isIndexed(before) && (has(before, 'completions') || has(after, 'completions')),
  },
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

export const pod: ImmutableField[] = [
  {
    path: ['spec'],
    except: [
      ['spec', 'containers', EACH, 'image'],
      ['spec', 'initContainers', EACH, 'image'],
      ...['activeDeadlineSeconds', 'tolerations', 'schedulingGates'].map((key) => ['spec', key]),
    ],
  },
  {
    path: ['spec', 'tolerations'],
    when: ({ before, after }) => tolerationsOf(before).some((each) => !tolerationsOf(after).includes(each)),
  },
];
