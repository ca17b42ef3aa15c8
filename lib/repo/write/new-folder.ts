import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messages } from '../messages';
import { disk, onFile } from '../tree/disk';

/** Makes a folder with these files. One that is there already may hold nothing but a new git repository. */
export function createFolder(folder: string, files: ReadonlyMap<string, string>): void {
  const kind = disk.stat(folder)?.kind;
  const isFree = kind === undefined || (kind === 'folder' && disk.list(folder).every(({ name }) => name === '.git'));
  if (!isFree) throw messages.failure('folder-in-use', { file: folder });
  for (const [path, text] of files) {
    const file = join(folder, path);
    onFile('create', file, () => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: 'wx' });
    });
  }
}
