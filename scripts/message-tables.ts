/** Loads every table of messages. A function has only its own, and a user may silence any code anywhere. */
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import type { Messages, Table } from '../lib/krm';
import type { Explanation, Message } from '../lib/krm/message-table';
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

function allMessages(): [name: string, message: Message][] {
  return [...messageTables().values()].flatMap((table) => Object.entries(table));
}

/** An error also goes by its name, which a stored setting may have from a release where that was its code. */
export function collectCodes(): Codes {
  const errors = new Set<string>();
  const others = new Set<string>();
  for (const [name, { code = name, severity }] of allMessages()) {
    if (severity === 'error') errors.add(code).add(name);
    else others.add(code);
  }
  return { errors: [...errors].sort(), others: [...others].sort() };
}

/** By each message's code, and by its name. Information has no cause and cure, so its text stands for them. */
export function collectExplanations(): Record<string, Explanation> {
  const explanations: Record<string, Explanation> = {};
  for (const [name, { code = name, severity, text, cause = text, cure }] of allMessages()) {
    explanations[code] = explanations[name] = { code, severity, cause, cure };
  }
  return explanations;
}
