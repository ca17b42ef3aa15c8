/** Where symbolic links lead. */
import { basename, dirname, join, resolve } from 'node:path';
import { type Tree, unlessUnreadable } from './tree';

/** As many as Linux follows. */
export const MAX_LINKS = 40;

export class Links {
  private readonly realPaths = new Map<string, string>();

  constructor(private readonly tree: Tree) {}

  /** The path with every link on it followed, as far as that can be done. */
  realPath(path: string, linksFollowed = 0): string {
    const parent = dirname(path);
    if (parent === path || linksFollowed > MAX_LINKS) return path;
    const known = this.realPaths.get(path);
    if (known !== undefined) return known;
    const inRealFolder = join(this.realPath(parent, linksFollowed), basename(path));
    const target = unlessUnreadable(() => this.tree.stat(inRealFolder))?.linkTarget;
    const real =
      target === undefined ? inRealFolder : this.realPath(resolve(dirname(inRealFolder), target), linksFollowed + 1);
    this.realPaths.set(path, real);
    return real;
  }

  leadsToFile(path: string): boolean {
    return unlessUnreadable(() => this.tree.stat(this.realPath(path)))?.kind === 'file';
  }
}
