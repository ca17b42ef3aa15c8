import { readHistory } from './git';
import { messages } from '../messages';
import { GitError } from '../tree/tree';

const LINE_FEED = 0x0a;

/** The contents of files as git stores them, by their ids. Asking for many at once takes one process. */
export class Blobs {
  private readonly loaded = new Map<string, Buffer>();

  constructor(private readonly top: string) {}

  load(ids: readonly string[]): void {
    const wanted = [...new Set(ids)].filter((id) => !this.loaded.has(id));
    if (wanted.length === 0) return;
    const output = readHistory(this.top, ['cat-file', '--batch', '--buffer'], `${wanted.join('\n')}\n`);
    // Each is a line "ID blob SIZE", the content, and a line feed.
    let offset = 0;
    for (const id of wanted) {
      const start = output.indexOf(LINE_FEED, offset) + 1;
      const [, type, size] = output.toString('latin1', offset, start).split(' ');
      if (type !== 'blob') throw new GitError(messages.result('partial-clone'));
      const end = start + Number(size);
      this.loaded.set(id, output.subarray(start, end));
      offset = end + 1;
    }
  }

  get(id: string): Buffer {
    this.load([id]);
    return this.loaded.get(id) ?? Buffer.alloc(0);
  }
}
