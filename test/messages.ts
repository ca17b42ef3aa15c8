/** All tables of messages, as they are in the source. */
import { readdirSync } from 'node:fs';
import { ROOT } from './sandbox';

const TABLES = ['cli', 'features', 'functions', 'lib'].flatMap((folder) =>
  readdirSync(`${ROOT}/${folder}`, { recursive: true })
    .filter((path) => path.endsWith('messages.ts'))
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- a new table must not go unnoticed
    .map((path) => require(`${ROOT}/${folder}/${path}`).messages)
    .map((messages) => messages.table ?? messages),
);

/** Each message with its name. One that several tables take is here several times. */
export const DECLARED = TABLES.flatMap(Object.entries);
export const MESSAGES = new Map(DECLARED);

export const codeOf = (name) => MESSAGES.get(name).code ?? name;

/** The longest words of a message that read the same in every format. They tell it from others with its code. */
export const wordsOf = (name) =>
  MESSAGES.get(name)
    .text.split(/\{\w+\}|["%]/)
    .sort((a, b) => b.length - a.length)[0];
