import { posix } from 'node:path';
import { groupBy, isTransient, once, type Resource } from '../../krm';
import { isCrd } from '../../kube/kinds';
import { omitKeys } from '../../yaml';
import { type Content, type Files, isInFolder, KUSTOMIZATION_NAMES } from './files';

/** A kustomization may leave its kind out, and a Chart.yaml has none. */
export function mayGiveRoles({ kind }: Resource): boolean {
  return kind === '' || kind === 'Kustomization' || kind === 'Component';
}

function pathsOf(items: readonly Resource[]): string[] {
  return [...new Set(items.flatMap(({ location }) => location.path ?? []))];
}

/** The files that a ResourceList's items came from. Most runs need none of their paths, which take time to work out. */
export class ItemFiles implements Files {
  readonly top = undefined;
  readonly guessedTops = ['.'];
  private readonly byPath = once(() => groupBy(this.items, ({ location }) => location.path));

  constructor(private readonly items: readonly Resource[]) {}

  kustomizationPaths(): string[] {
    const candidates = this.items.filter(mayGiveRoles);
    return pathsOf(candidates).filter((path) => KUSTOMIZATION_NAMES.includes(posix.basename(path)));
  }

  shortlist(): undefined {
    return undefined;
  }

  below(folder: string): string[] {
    return pathsOf(this.items).filter((path) => isInFolder(path, folder));
  }

  mayHoldGroups(groups: readonly string[]): string[] {
    return pathsOf(this.items.filter(({ group }) => groups.includes(group)));
  }

  mayDefine(): string[] {
    return pathsOf(this.items.filter(isCrd));
  }

  /** kpt sends what a link leads to as a file of its own. */
  linksByTarget(): Map<string, string[]> {
    return new Map();
  }

  takenFrom(folder: string): string[] {
    return this.below(folder);
  }

  exists(path: string): boolean {
    return this.byPath().has(path);
  }

  isHidden(): boolean {
    return false;
  }

  read(path: string): Content | undefined {
    const resources = this.byPath().get(path);
    // The orchestrator's annotations on a patch are no part of it.
    return resources && { resources, documents: resources.map(({ node }) => omitKeys(node, isTransient)) };
  }

  resolve(folder: string, written: string): string {
    return posix.join(folder, written, '.');
  }

  show(path: string): string {
    return path;
  }
}
