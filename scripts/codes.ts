/** Collects the code of every message. A function has only its own tables, and a user may silence any code anywhere. */
import { readdirSync, readFileSync } from 'node:fs';
import type { Codes } from '../lib/krm/silence';

/** An entry of a table, as in `'other-manager': warning(`. A test compares the codes found with the tables themselves. */
const ENTRY = /'?([a-z][a-z\d-]*)'?: (?:answer\(\s*)?(error|warning|info|summary)\(/g;

export function collectCodes(): Codes {
  const sources = ['cli', 'features', 'functions', 'lib']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => `${folder}/${path}`))
    .filter((path) => path.endsWith('.ts') && !path.endsWith('.test.ts'));
  const entries = sources.flatMap((path) => [...readFileSync(path, 'utf8').matchAll(ENTRY)]);
  const codesOf = (areErrors: boolean): string[] => {
    const chosen = entries.filter(([, , severity]) => (severity === 'error') === areErrors);
    return [...new Set(chosen.map(([, code = '']) => code))].sort();
  };
  return { errors: codesOf(true), others: codesOf(false) };
}
