/** Where built-in kinds keep their pods, and what the containers in them are told to do. */
import { formatTypeName, type Resource } from '../../krm';
import { child, getIn, itemsOf, type Node, type Path, textIn, textOf } from '../../yaml';
import type { FieldPattern } from '../field-pattern';

const TEMPLATE = ['spec', 'template'];

/** By type, the map that holds a pod's `metadata` and `spec`. */
export const PODS: Readonly<Record<string, readonly string[]>> = {
  'Deployment.apps': TEMPLATE,
  'StatefulSet.apps': TEMPLATE,
  'DaemonSet.apps': TEMPLATE,
  'ReplicaSet.apps': TEMPLATE,
  'ReplicationController.core': TEMPLATE,
  'Job.batch': TEMPLATE,
  'DeploymentConfig.apps.openshift.io': TEMPLATE,
  'CronJob.batch': ['spec', 'jobTemplate', ...TEMPLATE],
  'Pod.core': [],
};

export const REPLICAS = ['spec', 'replicas'];
export const CONTAINER_LISTS = ['containers', 'initContainers'];

/** The type as the keys of a rule's `fields` spell it. */
export function typeKeyOf({ kind, group }: Resource): string {
  return formatTypeName({ kind, group: group || 'core' });
}

/** The same fields of the pod, for each type that has one. */
export function inPods(patterns: readonly FieldPattern[]): Record<string, FieldPattern[]> {
  return Object.fromEntries(
    Object.entries(PODS).map(([type, pod]) => [type, patterns.map((pattern) => [...pod, ...pattern])]),
  );
}

/** Init containers included. */
export function containersOf(workload: Resource): Node[] {
  const pod = PODS[typeKeyOf(workload)];
  const spec = pod && workload.nodeAt(...pod, 'spec');
  return [...itemsOf(child(spec, 'containers')), ...itemsOf(child(spec, 'initContainers'))];
}

/** The name of the container that a field lies directly in. */
export function containerAround(field: Path, workload: Resource): string | undefined {
  return workload.text(...field.slice(0, -1), 'name');
}

/** Go reads these as false. */
export const FALSE_IN_GO = ['0', 'f', 'F', 'false', 'False', 'FALSE'];

/** A container's command and arguments, read as a Go program reads its flags. */
export class CommandLine {
  readonly words: readonly string[];

  constructor(
    private readonly container: Node,
    /** Where the container runs. */
    private readonly namespace: string,
  ) {
    const parts = ['command', 'args'].flatMap((list) => itemsOf(getIn(container, [list])));
    // Behind `sh -c`, the whole command is one part.
    this.words = parts.flatMap((part) => (textOf(part) ?? '').replace(/["']/g, '').split(/\s+/));
  }

  /** `$(NAME)` stands for a variable of the container. One whose value the manifest does not show stays as it is. */
  private expand(text: string): string {
    return text.replace(/\$\((\w+)\)/g, (reference, name: string) => {
      const variable = itemsOf(getIn(this.container, ['env'])).findLast((each) => textIn(each, 'name') === name);
      const isNamespace = textIn(variable, 'valueFrom', 'fieldRef', 'fieldPath') === 'metadata.namespace';
      return isNamespace ? this.namespace : (textIn(variable, 'value') ?? reference);
    });
  }

  /** The last use of a flag, with one dash or two: what follows its `=`, and the word after it. */
  private lastUse(flag: string): { attached: string | undefined; next: string | undefined } | undefined {
    const pattern = new RegExp(`^--?${flag}(?:=(.*))?$`);
    const position = this.words.findLastIndex((word) => pattern.test(word));
    if (position < 0) return undefined;
    return { attached: pattern.exec(this.words[position] ?? '')?.[1], next: this.words[position + 1] };
  }

  /** From `--flag=value` or `--flag value`. */
  value(flag: string): string | undefined {
    const use = this.lastUse(flag);
    const value = use?.attached ?? use?.next;
    return value && this.expand(value);
  }

  /** From `--flag` or `--flag=false`; undefined if it is not given. */
  isOn(flag: string): boolean | undefined {
    const use = this.lastUse(flag);
    return use && !FALSE_IN_GO.includes(this.expand(use.attached ?? 'true'));
  }
}

/** A container's image without the registry and the folders. */
function imageNameOf(container: Node): string {
  const reference = textIn(container, 'image') ?? '';
  return reference.slice(reference.lastIndexOf('/') + 1);
}

/** The command lines of a workload's containers whose image has this name, from any registry and for any architecture. */
export function runsOf(image: string, workload: Resource): CommandLine[] {
  return containersOf(workload)
    .filter((container) => imageNameOf(container).includes(image))
    .map((container) => new CommandLine(container, workload.namespace));
}
