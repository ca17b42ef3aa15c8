/** The patch that we suggest to users. */
import type { Resource } from '../../krm';
import { type Fields, toNode, writeInline } from '../../yaml';
import { literally } from '../../kube/regular-expression';
import type { BuildItem } from './build-item';
import { firstOrCurrent, identityTest } from './targets';

type PatchTarget = Pick<Resource, 'kind' | 'name' | 'namespace'>;

function targetFields({ kind, name, namespace }: PatchTarget): Fields {
  return { kind, name: literally(name), namespace: namespace || undefined };
}

/**
 * A patch's target for the object at `position`; undefined if it would select another too. A target also selects the
 * objects that first had that name, such as a canary made from the same base.
 */
export function soleTarget(objects: readonly BuildItem[], position: number): PatchTarget | undefined {
  const target = objects[position]?.built;
  if (!target) return undefined;
  const selected = objects.filter(identityTest(toNode(targetFields(target)), firstOrCurrent));
  return selected.length === 1 ? target : undefined;
}

/** An entry for `patches` that applies one JSON patch operation to one object. */
export function patchEntry(target: PatchTarget, operation: Fields): string {
  return `- ${writeInline({ target: targetFields(target), patch: `- ${writeInline(operation)}` })}`;
}
