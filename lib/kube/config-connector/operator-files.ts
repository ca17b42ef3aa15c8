/** The operator's objects in files that a function was not given. Only `truce` can see any. */
import { posix } from 'node:path';
import { groupBy, memoized, type Resource } from '../../krm';
import { CONFIG_CONNECTOR } from '../kinds';
import type { Files } from '../../repo/layout/files';
import type { Layout } from '../../repo/layout/layout';
import { roleByPath } from '../../repo/layout/roles';

export const OPERATOR_GROUP = `core${CONFIG_CONNECTOR}`;

/** The outermost folder with a Kptfile. The layout knows only the packages whose Kptfiles are among its items. */
function rootPackageAround(files: Files, path: string): string | undefined {
  const folder = posix.dirname(path);
  if (folder === path || path === files.top) return undefined;
  return rootPackageAround(files, folder) ?? (files.exists(posix.join(folder, 'Kptfile')) ? folder : undefined);
}

export class OperatorFiles {
  /** Every step of a render has the same layout, so a package is searched once. */
  private static readonly byLayout = new WeakMap<Layout, OperatorFiles>();
  private readonly byNamespaceIn = memoized((root: string | undefined) =>
    groupBy(this.search(root), (object) => object.namespace),
  );

  private constructor(private readonly layout: Layout) {}

  static of(layout: Layout): OperatorFiles {
    const known = OperatorFiles.byLayout.get(layout) ?? new OperatorFiles(layout);
    OperatorFiles.byLayout.set(layout, known);
    return known;
  }

  /** Those of one namespace in the object's root package. For an object in no package, those that are in none either. */
  around(resource: Resource, namespace: string): readonly Resource[] {
    const path = this.layout.pathOf(resource);
    if (path === undefined) return [];
    const root = rootPackageAround(this.layout.files, path);
    return this.byNamespaceIn(root).get(namespace) ?? [];
  }

  private search(root: string | undefined): Resource[] {
    const { layout } = this;
    const { files, kustomizations } = layout;
    const paths =
      root === undefined
        ? files.mayHoldGroups([OPERATOR_GROUP]).filter((path) => rootPackageAround(files, path) === undefined)
        : files.below(root);
    return paths.flatMap((path) => {
      const objects = layout.objectsIn(path)?.filter(({ group }) => group === OPERATOR_GROUP) ?? [];
      return objects.length > 0 && (roleByPath(kustomizations, path)?.holdsObjects ?? true) ? objects : [];
    });
  }
}
