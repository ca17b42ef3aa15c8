import { memoized } from '../../krm';
import type { FolderEntry, Stat } from '../tree/tree';
import { View } from './view';

/** For a command that writes nothing. It asks the disk each thing once, though both sides of a change ask for it. */
export class SnapshotView extends View {
  private readonly listings = memoized((folder: string) => super.list(folder));
  private readonly stats = memoized((path: string) => super.stat(path));
  private readonly contents = memoized((file: string) => super.read(file));
  private readonly searches = new Map<string, ReadonlySet<string>>();

  override list(folder: string): readonly FolderEntry[] {
    return this.listings(folder);
  }

  override stat(path: string): Stat | undefined {
    return this.stats(path);
  }

  override read(file: string, limit?: number): Buffer {
    return limit === undefined ? this.contents(file) : super.read(file, limit);
  }

  override filesWithout(top: string, words: readonly string[], endings: readonly string[]): ReadonlySet<string> {
    const key = JSON.stringify([top, words, endings]);
    const files = this.searches.get(key) ?? super.filesWithout(top, words, endings);
    this.searches.set(key, files);
    return files;
  }
}
