/** The files that one run of a program needs, and what stands in the way of that run. */
import { posix } from 'node:path';
import { Unbuildable } from '../../appliers/site';
import { pathIn, type SourceFile } from '../../appliers/source';

/** The path that `written` means in a folder. Undefined if that is outside the source. */
export function pathInside(folder: string, written: string): string | undefined {
  const path = pathIn(folder, written);
  const isOutside = posix.isAbsolute(written) || posix.isAbsolute(path) || path === '..' || path.startsWith('../');
  return isOutside ? undefined : path;
}

export class Inputs {
  /** By their paths in the folder where the program runs. */
  readonly files = new Map<string, SourceFile>();
  /** The paths of those that hold nothing but secret values. */
  readonly secretFiles = new Set<string>();
  /** Whether the run fetches something. */
  usesNetwork = false;
  private readonly faults: Unbuildable[] = [];

  constructor(private readonly allowsNetwork: boolean) {}

  /** A file that has been rewritten stays so, even if something else names it too. */
  add(path: string, file: SourceFile): void {
    if (!this.files.has(path)) this.files.set(path, file);
  }

  /** A fault ends only this part of the search, so that the other files are still found. */
  attempt(search: () => void): void {
    try {
      search();
    } catch (error) {
      if (!(error instanceof Unbuildable)) throw error;
      this.faults.push(error);
    }
  }

  /** `need` is a clause, such as "its chart is in a chart repository". */
  needNetwork(need: string): void {
    this.usesNetwork = true;
    if (this.allowsNetwork) return;
    this.faults.push(new Unbuildable('out-of-reach', `${need}, and nothing is fetched without --allow-network`));
  }

  /** What is broken comes first, since no flag would help with that. */
  get fault(): Unbuildable | undefined {
    return this.faults.find(({ fault }) => fault === 'broken') ?? this.faults[0];
  }
}
