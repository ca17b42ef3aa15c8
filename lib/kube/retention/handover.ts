/** An applier deletes a field that it applied before and no longer finds, unless it is made to forget the field first. */
import { type Resource, shellCommand } from '../../krm';
import type { Caller } from '../../engine/function';
import type { Variant, Build } from '../deployment';
import type { Deployments } from '../../repo/layout/deployments';
import type { Layout } from '../../repo/layout/layout';

const STDIN = '-';

/** Where the objects are, and from where the user would run a command. */
interface Scene {
  readonly layout: Layout;
  readonly deployments: Deployments;
  readonly caller: Caller;
}

interface Handover {
  /** Completes "unless you first …". */
  readonly action: string;
  readonly command: string;
}

function unlikeOption(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

/** kubectl reads the value of `-f` as a line of CSV, which may name several files. */
function asFilenameFlag(path: string): string {
  return /[,"]/.test(path) ? `"${path.replaceAll('"', '""')}"` : path;
}

function setLastApplied(file: string, namespace?: string): string {
  const namespaceFlag = namespace === undefined ? [] : [`--namespace=${namespace}`];
  return shellCommand(['kubectl', 'apply', 'set-last-applied', '--create-annotation', ...namespaceFlag, '-f', file]);
}

function toRun({ caller }: Scene, command: string): Handover {
  return { action: caller.showsFromCurrentFolder ? 'run' : "run, in the package's folder", command };
}

/** The cluster has the built object, whose name, namespace and fields the base file does not show. */
function ofBuild(scene: Scene, name: string, { folder, namespace }: Build): Handover {
  if (folder === undefined)
    return { action: `pipe what is deployed from ${name} into`, command: setLastApplied(STDIN) };
  return toRun(
    scene,
    `${shellCommand(['kubectl', 'kustomize', unlikeOption(folder)])} | ${setLastApplied(STDIN, namespace)}`,
  );
}

function ofFile(scene: Scene, { resource, built }: Variant): Handover {
  const { layout, caller } = scene;
  // Once a transformer has run, kustomize makes up a path for each object.
  if (caller.kustomize) return { action: 'pipe the build into', command: setLastApplied(STDIN) };
  const path = layout.pathOf(resource);
  if (path === undefined) return { action: 'pipe the stripped manifest into', command: setLastApplied(STDIN) };
  const namespaceByFolder = built.namespace === resource.namespace ? undefined : built.namespace;
  return toRun(scene, setLastApplied(asFilenameFlag(unlikeOption(layout.files.show(path))), namespaceByFolder));
}

/** What to run before the next apply, once for each way in which the object reaches a cluster. */
export function handovers(scene: Scene, resource: Resource): Handover[] {
  const all = scene.deployments.appliedOf(resource).map((variant) => {
    const { name, build } = variant.deployment;
    return build ? ofBuild(scene, name, build) : ofFile(scene, variant);
  });
  return [...new Map(all.map((handover) => [handover.action + handover.command, handover])).values()];
}
