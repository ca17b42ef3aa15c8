/** Makes a unit's build a version that a plan can compare. */
import { join } from 'node:path';
import { groupBy, memoized, Resource } from '../../../lib/krm';
import { shortPath } from '../../../lib/repo';
import { Layout } from '../../../lib/repo/layout/layout';
import { lineOf } from '../../../lib/yaml';
import type { Version } from '../compare/version';
import type { FoundUnit } from './found-unit';

export type Naming = Pick<Version, 'noun' | 'name' | 'folder'>;

/** Returns what names a unit. One that has a namesake under another root is named with its own root's folder. */
export function namingAmong(units: readonly FoundUnit[], top: string): (unit: FoundUnit) => Naming {
  const namesakes = groupBy(units, ({ id }) => id);
  const inRepository = (folder: string | undefined): string | undefined => folder && shortPath(join(top, folder));
  return ({ holder, unit, root, id, side }) => {
    const folder = inRepository(unit.folder);
    if (!holder)
      return { noun: root.form === 'kustomization' ? 'Kustomization' : 'Folder', name: folder ?? '', folder };
    const isAmbiguous = namesakes.get(id)?.some((other) => other.side === side && other.root !== root);
    const where = isAmbiguous ? ` of ${inRepository(root.unit.folder) ?? ''}` : '';
    const name = [holder.namespace, holder.name].filter(Boolean).join('/') + where;
    return { noun: `${unit.applier?.name ?? ''} ${holder.kind}`, name, folder };
  };
}

/** A line of an old file would point at something else in the new one, so only the new version has lines. */
export function builtVersion(
  found: FoundUnit,
  objects: readonly Resource[],
  naming: Naming,
  hasLines: boolean,
): Version {
  // Paths would give the objects the roles of their files, and a generated one is in a kustomization.
  const files = new Map(objects.map((object) => [new Resource(object.node), object.location.path]));
  const items = [...files.keys()];
  const writtenIn = memoized((file: string) => groupBy(found.side.objectsIn(file), ({ kind }) => kind));
  const asWritten = ({ kind, name }: Resource, file: string): Resource | undefined => {
    const ofKind = writtenIn(file).get(kind);
    // An overlay may have put something around the name.
    return ofKind?.find((each) => each.name === name) ?? ofKind?.find((each) => name.includes(each.name));
  };
  return {
    ...naming,
    form: 'build',
    cluster: `${found.root.path}\0${found.destination}`,
    rules: found.unit,
    delay: found.unit.delay,
    items,
    layout: Layout.ofItems(items),
    around: found.side,
    settings: { scope: { defaultNamespace: found.unit.defaultNamespace } },
    placeOf(resource, field = []) {
      const file = files.get(resource);
      const written = hasLines && file !== undefined ? asWritten(resource, file) : undefined;
      return { file, line: written && lineOf(written.original, field) };
    },
  };
}
