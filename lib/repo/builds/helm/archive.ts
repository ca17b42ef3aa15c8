import { gunzipSync } from 'node:zlib';

const BLOCK = 512;
/** Helm takes no chart that unpacks to more. */
const MAX_UNPACKED_BYTES = 100 * 2 ** 20;

function unpacked(archive: Buffer): Buffer {
  try {
    return gunzipSync(archive, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch {
    // Helm will say what is wrong with it.
    return Buffer.alloc(0);
  }
}

/** The files of a packaged chart. Of a long path, the start may be missing. */
export function* filesInArchive(archive: Buffer): Generator<[path: string, bytes: Buffer]> {
  let tar = unpacked(archive);
  let longPath: string | undefined;
  while (tar.length >= BLOCK) {
    const [path = ''] = tar.toString('utf8', 0, 100).split('\0');
    const size = Number.parseInt(tar.toString('latin1', 124, 136), 8);
    if (!(size >= 0)) return;
    const bytes = tar.subarray(BLOCK, BLOCK + size);
    yield [longPath ?? path, bytes];

    // An entry of one of these types holds the path of the next.
    const type = tar.toString('latin1', 156, 157);
    longPath = 'xL'.includes(type) ? /(?:^\d+ path=|^(?!\d+ ))([^\n\0]+)/m.exec(bytes.toString())?.[1] : undefined;
    tar = tar.subarray(BLOCK + Math.ceil(size / BLOCK) * BLOCK);
  }
}
