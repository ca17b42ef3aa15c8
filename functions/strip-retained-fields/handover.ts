/** An applier deletes a field that it applied before and no longer finds, unless it is made to forget the field first. */
import { type Resource, shellCommand } from '../../lib/krm';
import type { Appearance, Build } from '../../lib/kube/layout/deployment';
import { hazardOf } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import type { Run } from './messages';
import { type Cures, describe } from './plan';

const STDIN = '-';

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

function toRun({ caller }: Run, command: string): Handover {
  return { action: caller.showsFromCurrentFolder ? 'run' : "run, in the package's folder", command };
}

/** The cluster has the built object, whose name, namespace and fields the base file does not show. */
function ofBuild(run: Run, name: string, { folder, namespace }: Build): Handover {
  if (folder === undefined)
    return { action: `pipe what is deployed from ${name} into`, command: setLastApplied(STDIN) };
  return toRun(
    run,
    `${shellCommand(['kubectl', 'kustomize', unlikeOption(folder)])} | ${setLastApplied(STDIN, namespace)}`,
  );
}

function ofFile(run: Run, { resource, built }: Appearance): Handover {
  const { layout, caller } = run;
  // Once a transformer has run, kustomize makes up a path for each object.
  if (caller.kustomize) return { action: 'pipe the build into', command: setLastApplied(STDIN) };
  const path = layout.pathOf(resource);
  if (path === undefined) return { action: 'pipe the stripped manifest into', command: setLastApplied(STDIN) };
  const namespaceByFolder = built.namespace === resource.namespace ? undefined : built.namespace;
  return toRun(run, setLastApplied(asFilenameFlag(unlikeOption(layout.files.show(path))), namespaceByFolder));
}

function handovers(run: Run, resource: Resource): Handover[] {
  const all = run.deployments.appliedOf(resource).map((appearance) => {
    const { name, build } = appearance.deployment;
    return build ? ofBuild(run, name, build) : ofFile(run, appearance);
  });
  return [...new Map(all.map((handover) => [handover.action + handover.command, handover])).values()];
}

function describeLoss(resource: Resource, removals: Cures): string {
  const [loss] = removals.flatMap((removal) => hazardOf(removal)?.loss?.(resource.get(...removal.path)) ?? []);
  return loss === undefined ? '' : `; it held ${loss}`;
}

/** Tells of fields of one owner that are about to go, and of what the next apply would do. */
export function reportRemovals(run: Run, target: Target, removals: Cures): void {
  const { resource, replacingApplier: applier } = target;
  const removed = { resource, field: removals[0].path, fields: describe(removals) };
  const harms = new Set(removals.flatMap((removal) => hazardOf(removal)?.harm ?? []));
  if (harms.size === 0) run.report('removed', removed);
  else if (applier !== undefined) run.report('applier-replaces', { ...removed, applier });
  else {
    const consequences = { loss: describeLoss(resource, removals), harm: [...harms].join(' and ') };
    for (const handover of handovers(run, resource))
      run.report('hand-over-first', { ...removed, ...consequences, ...handover });
  }
}
