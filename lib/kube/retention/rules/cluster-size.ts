/** The rules for add-ons that size a workload by the size of the cluster, and name it in their arguments. */
import type { Resource } from '../../../krm';
import { entriesOf } from '../../../yaml';
import { EACH } from '../../field-pattern';
import { type Lookup, namesOf, type RelatedObject } from '../evidence';
import { type CommandLine, containerAround, REPLICAS, runsOf } from '../pods';
import type { NeededField, Rule } from '../rule';
import { needsOfCount, ONE_POD } from './autoscalers';

const SCALABLE_KINDS = ['Deployment', 'ReplicaSet', 'ReplicationController'];

/** A manifest without a namespace may be applied to the one that the flag names, as a chart's output is. */
function namespacesMeant(command: CommandLine, addOn: Resource): string[] {
  const named = command.value('namespace') ?? '';
  if (named === '') return [addOn.namespace];
  return addOn.namespace === '' ? [named, ''] : [named];
}

function caveatOf(
  { object: addOn, caveat }: RelatedObject,
  commands: readonly CommandLine[],
  target: Resource,
): string | undefined {
  const named =
    target.namespace === '' ? commands.map((command) => command.value('namespace')).find(Boolean) : undefined;
  return caveat ?? (named && `${addOn.toString()} works in the namespace ${named}, and this manifest names none`);
}

/** As `Kind/namespace/name`. `--target` is a list of `kind/name`, in any letter case. */
function scaledBy(command: CommandLine, addOn: Resource): string[] {
  const targets = command.value('target')?.toLowerCase().split(',') ?? [];
  return targets.flatMap((target) => {
    const [lowerKind, name] = target.split('/');
    const kind = SCALABLE_KINDS.find((each) => each.toLowerCase() === lowerKind);
    return kind && name ? namespacesMeant(command, addOn).map((namespace) => `${kind}/${namespace}/${name}`) : [];
  });
}

function resizedBy(command: CommandLine, addOn: Resource): string[] {
  const name = command.value('deployment');
  return name ? namespacesMeant(command, addOn).map((namespace) => `Deployment/${namespace}/${name}`) : [];
}

const AUTOSCALER_IMAGE = 'cluster-proportional-autoscaler';
const AUTOSCALERS: Lookup = {
  kinds: ['Deployment'],
  keysOf: (addOn) => runsOf(AUTOSCALER_IMAGE, addOn).flatMap((command) => scaledBy(command, addOn)),
};

const RESIZER_IMAGE = 'addon-resizer';
const RESIZERS: Lookup = {
  kinds: ['Deployment'],
  keysOf: (addOn) => runsOf(RESIZER_IMAGE, addOn).flatMap((command) => resizedBy(command, addOn)),
};

export const proportionalReplicas: Rule = {
  name: 'proportional-replicas',
  on: 'dormant',
  owner: AUTOSCALER_IMAGE,
  evidence: 'A Deployment runs that image with it as a `--target`',
  fields: { 'Deployment.apps': [REPLICAS], 'ReplicaSet.apps': [REPLICAS], 'ReplicationController.core': [REPLICAS] },
  hazard: ONE_POD,
  scales: true,
  find({ manifest, evidence }) {
    const found = evidence.about(manifest, AUTOSCALERS);
    if (!found) return undefined;
    const caveat = caveatOf(found, runsOf(AUTOSCALER_IMAGE, found.object), manifest);
    return { owner: `${AUTOSCALER_IMAGE} in ${found.object.toString()}`, needs: needsOfCount(manifest), caveat };
  },
};

/** By namespace. Under a quota on CPU or memory, a pod that states none is refused. */
const COMPUTE_QUOTAS: Lookup = {
  kinds: ['ResourceQuota'],
  keysOf(quota) {
    const limited = entriesOf(quota.nodeAt('spec', 'hard')).map(([resource]) => resource);
    return limited.some((resource) => /^(requests\.|limits\.)?(cpu|memory)$/.test(resource)) ? [quota.namespace] : [];
  },
};

const UNDER_QUOTA: NeededField = { field: [], reason: 'A ResourceQuota refuses pods that state no resources.' };

export const addonResizer: Rule = {
  name: 'addon-resizer',
  on: 'dormant',
  owner: RESIZER_IMAGE,
  evidence:
    'A Deployment runs that image with it as `--deployment`; the container is `--container`, or else `pod-nanny`',
  fields: { 'Deployment.apps': [['spec', 'template', 'spec', 'containers', EACH, 'resources']] },
  hazard: { harm: 'the next apply restarts the pods without requests and limits' },
  find({ manifest, object, evidence }, placesIn) {
    const found = evidence.about(manifest, RESIZERS);
    if (!found) return undefined;
    const names = namesOf(manifest);
    const commands = runsOf(RESIZER_IMAGE, found.object).filter((each) =>
      names.includes(each.value('deployment') ?? ''),
    );
    const containers = commands.map((command) => command.value('container') ?? 'pod-nanny');
    return {
      owner: `${RESIZER_IMAGE} in ${found.object.toString()}`,
      fields: placesIn(object).filter((path) => containers.includes(containerAround(path, object) ?? '')),
      needs: evidence.all(COMPUTE_QUOTAS, manifest.namespace).length > 0 ? [UNDER_QUOTA] : [],
      caveat: caveatOf(found, commands, manifest),
    };
  },
};
