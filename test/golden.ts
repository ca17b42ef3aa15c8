import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { expect } from '@jest/globals';

/** With UPDATE_GOLDEN=1 the file is rewritten instead; read the diff before committing it. */
export function expectGolden(actual, path) {
  const file = resolve(__dirname, '..', path);
  if (process.env.UPDATE_GOLDEN) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, actual);
  }
  expect(actual).toBe(existsSync(file) ? readFileSync(file, 'utf8') : `${path} is missing`);
}
