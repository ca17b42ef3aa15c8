import { groupBy } from '../../krm';
import { type Path, toPointer } from '../../yaml';

function prefixes(path: Path): string[] {
  return path.map((_, depth) => toPointer(path.slice(0, depth + 1)));
}

/** Paths, with quick answers about what lies inside and around them. */
export class PathSet {
  private readonly own = new Set<string>();
  private readonly withAncestors = new Set<string>();

  constructor(private readonly paths: readonly Path[]) {
    for (const path of paths) {
      this.own.add(toPointer(path));
      for (const prefix of prefixes(path)) this.withAncestors.add(prefix);
    }
  }

  /** Whether the path is one of these, or inside one. */
  covers(path: Path): boolean {
    return this.own.size > 0 && prefixes(path).some((prefix) => this.own.has(prefix));
  }

  /** Those of the paths that are outside all of `others`. */
  without(others: readonly Path[]): Path[] {
    const removed = new PathSet(others);
    return this.paths.filter((path) => !removed.covers(path));
  }

  /** Whether the path is one of these, inside one, or around one. */
  overlaps(path: Path): boolean {
    return this.covers(path) || this.withAncestors.has(toPointer(path));
  }
}

/** Finds the first of the entries that has a path at or around a given one. */
export function firstCovering<T>(entries: readonly T[], pathsOf: (entry: T) => Path[]): (path: Path) => T | undefined {
  const found = entries.flatMap((entry, position) => pathsOf(entry).map((path) => ({ path, position })));
  const byPointer = groupBy(found, ({ path }) => toPointer(path));
  return (path) => {
    const positions = prefixes(path).flatMap((prefix) => byPointer.get(prefix)?.[0].position ?? []);
    return positions.length > 0 ? entries[Math.min(...positions)] : undefined;
  };
}

/** Drops claims inside other claims, and all but the first on any one field. */
export function outermost<T extends { readonly path: Path }>(claims: readonly T[]): readonly T[] {
  if (claims.length < 2) return claims;
  const all = new PathSet(claims.map(({ path }) => path));
  const outer = claims.filter(({ path }) => !all.covers(path.slice(0, -1)));
  return [...groupBy(outer, ({ path }) => toPointer(path)).values()].map(([first]) => first);
}
