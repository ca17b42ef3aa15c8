/** The folder that holds the inputs, and goes when the benchmark ends. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const scratch = mkdtempSync(join(tmpdir(), 'truce-bench-'));
process.on('exit', () => {
  rmSync(scratch, { recursive: true, force: true });
});

/** Texts by their paths. */
export type Files = Readonly<Record<string, string>>;

export function inScratch(name: string): string {
  return join(scratch, name);
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Returns the new folder. */
export function folderWith(files: Files): string {
  const folder = mkdtempSync(inScratch('input-'));
  writeFiles(folder, files);
  return folder;
}

/** Returns the new file. */
export function fileWith(text: string, name = 'input.yaml'): string {
  return join(folderWith({ [name]: text }), name);
}
