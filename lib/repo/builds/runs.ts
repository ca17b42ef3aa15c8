import { createHash } from 'node:crypto';
import type { Inputs } from './inputs';
import type { Contents } from './scratch';

export function contentsOf({ files }: Inputs): Map<string, Buffer> {
  return new Map([...files].map(([path, file]) => [path, file.read()]));
}

/** Remembers what a program has made, so that it runs once for equal settings and equal files. */
export class Runs<T> {
  private readonly results = new Map<string, Promise<T>>();

  resultOf(settings: readonly unknown[], contents: Contents, run: () => Promise<T>): Promise<T> {
    const hash = createHash('sha256').update(JSON.stringify(settings));
    for (const [path, bytes] of contents) hash.update(JSON.stringify([path, bytes.length])).update(bytes);
    const key = hash.digest('base64');
    const result = this.results.get(key) ?? run();
    this.results.set(key, result);
    return result;
  }
}
