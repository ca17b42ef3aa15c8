/**
 * The values that the API server works out from other fields. No applier owns them, so they stay on the live object
 * when those fields change or go: a Job that drops `serviceAccountName` still has the `serviceAccount` made from it.
 */
import { Resource } from '../../../../lib/krm';
import {
  type Edit,
  entriesOf,
  getIn,
  isAbsent,
  isTrue,
  Mapping,
  type Node,
  type Path,
  setAllIn,
  toNode,
  type Value,
} from '../../../../lib/yaml';
import { EACH, placesOf } from '../../../../lib/kube/field-pattern';
import { has, isStated, type Versions } from './field';

function fill(object: Resource, path: Path, value: Value | undefined): Edit[] {
  const own = object.nodeAt(...path);
  return value === undefined || isStated(own) || own instanceof Mapping ? [] : [{ path, value: toNode(value) }];
}

function firstStated(object: Resource, at: Path, ...keys: string[]): Node | undefined {
  return keys.map((key) => object.nodeAt(...at, key)).find(isStated);
}

/** For two fields that hold one value. */
function mirrored(object: Resource, at: Path, keys: readonly string[], fallback?: Value): Edit[] {
  const value = firstStated(object, at, ...keys) ?? fallback;
  return keys.flatMap((key) => fill(object, [...at, key], value));
}

function pullPolicyFor(image = ''): string {
  const [reference = '', digest] = image.split('@');
  const tag = /:([^/:]+)$/.exec(reference)?.[1];
  return tag === 'latest' || (tag === undefined && digest === undefined) ? 'Always' : 'IfNotPresent';
}

function containersIn(object: Resource, spec: readonly string[]): Path[] {
  return ['containers', 'initContainers'].flatMap((key) => placesOf([...spec, key, EACH], object.node));
}

function inPodSpec(object: Resource, spec: readonly string[], account?: string): Edit[] {
  const pullPolicies = containersIn(object, spec).flatMap((at) =>
    fill(object, [...at, 'imagePullPolicy'], pullPolicyFor(object.text(...at, 'image'))),
  );
  return [...pullPolicies, ...mirrored(object, spec, ['serviceAccountName', 'serviceAccount'], account)];
}

function inJob(job: Resource): Edit[] {
  const nameLabels = isTrue(job.nodeAt('spec', 'manualSelector')) ? [] : ['job-name', 'batch.kubernetes.io/job-name'];
  return [
    ...nameLabels.flatMap((key) => fill(job, ['spec', 'template', 'metadata', 'labels', key], job.name)),
    ...inPodSpec(job, ['spec', 'template', 'spec']),
    ...fill(job, ['spec', 'completions'], has(job, 'parallelism') ? undefined : 1),
    ...fill(job, ['spec', 'parallelism'], 1),
  ];
}

/** A pod gets more than a template does. */
function inPod(pod: Resource): Edit[] {
  const requests = containersIn(pod, ['spec']).flatMap((at) =>
    entriesOf(pod.nodeAt(...at, 'resources', 'limits')).flatMap(([name, limit]) =>
      fill(pod, [...at, 'resources', 'requests', name], limit),
    ),
  );
  return [...inPodSpec(pod, ['spec'], 'default'), ...requests, ...fill(pod, ['spec', 'enableServiceLinks'], true)];
}

function derivedIn(object: Resource): Edit[] {
  if (object.is('batch', 'Job')) return inJob(object);
  if (object.is('', 'Pod')) return inPod(object);
  return object.is('', 'PersistentVolumeClaim') ? mirrored(object, ['spec'], ['dataSource', 'dataSourceRef']) : [];
}

/** A manifest may be malformed, and an edit goes only where nothing else is in its way. */
function fits(root: Node, path: Path): boolean {
  return path.every((step, depth) => {
    const parent = getIn(root, path.slice(0, depth));
    return typeof step === 'number' ? getIn(parent, [step]) : isAbsent(parent) || parent instanceof Mapping;
  });
}

function filled(object: Resource, edits: readonly Edit[]): Resource {
  const wanted = edits.filter(({ path }) => fits(object.node, path) && !isStated(object.nodeAt(...path)));
  const node = setAllIn(object.node, wanted);
  return node instanceof Mapping ? new Resource(node) : object;
}

/** The live object, and what the apply would make of it. */
export function withDerivedValues(versions: Versions): Versions {
  const { before, after } = versions;
  const lingering = derivedIn(before);
  const merged = filled(after, lingering);
  return { ...versions, before: filled(before, lingering), after: filled(merged, derivedIn(merged)) };
}
