/** An applier deletes a field that it applied before and no longer finds, unless it is made to forget the field first. */
import { shellCommand } from '../../lib/krm';
import { hazardOf } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import type { Run } from './messages';
import { describe, type Removal } from './plan';

const STDIN = '-';

/** To kubectl, `-` alone is stdin, and the value is a line of CSV that may name several files. */
function asFilenameFlag(path: string): string {
  const unlikeStdin = path.startsWith('-') ? `./${path}` : path;
  return /[,"]/.test(unlikeStdin) ? `"${unlikeStdin.replaceAll('"', '""')}"` : unlikeStdin;
}

function handover(path: string | undefined): { action: string; command: string } {
  const file = path === undefined ? STDIN : asFilenameFlag(path);
  return {
    action: path === undefined ? 'pipe the stripped manifest into' : "run, in the package's folder",
    command: shellCommand(['kubectl', 'apply', 'set-last-applied', '--create-annotation', '-f', file]),
  };
}

/** Tells of fields of one owner that are about to go, and of what the next apply would do. */
export function reportRemovals({ report }: Run, target: Target, removals: readonly [Removal, ...Removal[]]): void {
  const { resource, replacingApplier: applier } = target;
  const removed = { resource, field: removals[0].path, fields: describe(removals) };
  const harms = new Set(removals.flatMap((removal) => hazardOf(removal)?.harm ?? []));
  if (harms.size === 0) report('removed', removed);
  else if (applier !== undefined) report('applier-replaces', { ...removed, applier });
  else {
    const [loss] = removals.flatMap((removal) => hazardOf(removal)?.loss?.(resource.get(...removal.path)) ?? []);
    report('hand-over-first', {
      ...removed,
      ...handover(resource.location.path),
      loss: loss === undefined ? '' : `; it held ${loss}`,
      harm: [...harms].join(' and '),
    });
  }
}
