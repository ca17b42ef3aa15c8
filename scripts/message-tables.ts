/** Loads every table of messages. A function has only its own, and a user may silence any code anywhere. */
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import type { Messages, Table } from '../lib/krm';
import type { Explanation } from '../lib/krm/message-table';
import type { Codes } from '../lib/krm/silence';

const load = createRequire(resolve('package.json'));

/** A function that only reports has a plain table. Code that also makes results or errors of its own wraps it. */
function tableIn(file: string): Table {
  const { messages } = load(`./${file}`) as { messages: Messages | Table };
  return 'table' in messages ? (messages as Messages).table : messages;
}

/** By the path of its file. */
export function messageTables(): Map<string, Table> {
  const files = ['cli', 'features', 'functions', 'lib']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => `${folder}/${path}`))
    .filter((path) => basename(path) === 'messages.ts')
    .sort();
  return new Map(files.map((file) => [file, tableIn(file)]));
}

export function collectCodes(): Codes {
  const messages = [...messageTables().values()].flatMap((table) => Object.entries(table));
  const codesOf = (areErrors: boolean): string[] => {
    const chosen = messages.filter(([, { severity }]) => (severity === 'error') === areErrors);
    return [...new Set(chosen.map(([code]) => code))].sort();
  };
  return { errors: codesOf(true), others: codesOf(false) };
}

/** By the name of each message. Information has no cause and cure, so its text stands for them. */
export function collectExplanations(): Record<string, Explanation> {
  const messages = [...messageTables().values()].flatMap((table) => Object.entries(table));
  const explained = messages.map(([name, { code = name, severity, text, cause = text, cure }]) => {
    return [name, { code, severity, cause, cure }] as const;
  });
  return Object.fromEntries(explained);
}
