/** Of several definitions of one object or key, a plan follows the last. So it has to say when another may matter. */
import { duplicateKeyWarnings, groupBy, type Result } from '../../../lib/krm';
import { fingerprint } from '../../../lib/yaml';
import type { Comparison } from './actions';
import { type Namesakes, selectionKey } from './members';
import { messages } from './messages';
import { type Applied, at } from './version';

/** Patches are no definitions, and what kustomize builds is planned as a unit of its own. */
function isDefinition({ resource, version: { layout } }: Applied): boolean {
  return layout.holdsObjects(resource) && !layout.isInKustomization(resource);
}

function rivalsAmong(namesakes: readonly Applied[]): [Applied, ...Applied[]] | undefined {
  if (namesakes.length < 2) return undefined;
  return [...groupBy(namesakes.filter(isDefinition), selectionKey).values()].find(({ length }) => length > 1);
}

function contentOf(namesakes: readonly Applied[]): string {
  return namesakes.map(({ resource }) => fingerprint(resource.node)).join('\0');
}

/** A lost `---` makes one object of two, and the first then looks pruned. */
export function mergedObjects({ pair: { after }, actions }: Comparison): Result[] {
  if (!after || !actions.some(({ verb }) => verb === 'prune')) return [];
  return after.items.flatMap((resource) =>
    duplicateKeyWarnings(resource).map((warning) => ({
      ...warning,
      ...at({ resource, version: after }, warning.field),
    })),
  );
}

export function changedDuplicates({ before, after }: Namesakes): Result[] {
  const rivals = rivalsAmong(after) ?? rivalsAmong(before);
  if (!rivals || contentOf(before) === contentOf(after)) return [];
  return rivals.map((rival) => messages.result('defined-twice', at(rival)));
}
