/** A temporary folder for one run of a program. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { onExit } from 'signal-exit';
import { once } from '../../krm';
import { onFile } from '../tree/disk';

export type Contents = ReadonlyMap<string, Buffer>;

export interface Scratch {
  /** It has no link on it, so programs print it as it is here. */
  readonly folder: string;
  /** The folder in it that has the contents. */
  readonly files: string;
}

/** A program that is being stopped may still add a file. */
const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

function fill(folder: string, contents: Contents): void {
  const files = [...contents].map(([path, bytes]) => ({ file: join(folder, path), bytes }));
  for (const parent of new Set(files.map(({ file }) => dirname(file)))) mkdirSync(parent, { recursive: true });
  for (const { file, bytes } of files) writeFileSync(file, bytes);
}

async function useNow<T>(contents: Contents, use: (scratch: Scratch) => Promise<T>): Promise<T> {
  const made: string[] = [];
  const remove = (): void => {
    for (const folder of made) rmSync(folder, REMOVAL);
  };
  // A signal that came before this would end truce at once. The programs are stopped first.
  const forget = onExit(remove, { alwaysLast: true });
  try {
    const folder = onFile('create', tmpdir(), () => mkdtempSync(join(realpathSync(tmpdir()), 'truce-')));
    made.push(folder);
    const files = join(folder, 'files');
    onFile('write', files, () => {
      fill(files, contents);
    });
    return await use({ folder, files });
  } finally {
    remove();
    forget();
  }
}

const onePerCore = once(() => pLimit(availableParallelism()));

/** Waits for a free core first. The folder goes when `use` ends, or truce does. */
export function inScratch<T>(contents: Contents, use: (scratch: Scratch) => Promise<T>): Promise<T> {
  return onePerCore()(() => useNow(contents, use));
}
