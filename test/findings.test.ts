/** Holds the tables of messages to their conventions, and docs/findings.md to the tables. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { CODES } from '../generated/codes';
import { PLACEHOLDER } from '../lib/krm/message-table';
import { ROOT, Sandbox } from './sandbox';

const TABLES = ['cli', 'features', 'functions', 'lib'].flatMap((folder) =>
  readdirSync(`${ROOT}/${folder}`, { recursive: true })
    .filter((path) => path.endsWith('messages.ts'))
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- a new table must not go unnoticed
    .map((path) => require(`${ROOT}/${folder}/${path}`).messages)
    .map((messages) => messages.table ?? messages),
);
const DECLARED = TABLES.flatMap(Object.entries);
const MESSAGES = new Map(DECLARED);

const codesWhere = (isWrong) => DECLARED.filter(([code, message]) => isWrong(message, code)).map(([code]) => code);

test('a code is short kebab-case, and means one message wherever it is declared', () => {
  expect(MESSAGES.size).toBeGreaterThan(100);
  expect(codesWhere((_, code) => !/^[a-z\d]+(-[a-z\d]+){0,3}$/.test(code))).toEqual([]);
  expect(codesWhere((message, code) => message !== MESSAGES.get(code))).toEqual([]);
});

test('the build finds the code of every message', () => {
  const codes = (areErrors) => codesWhere(({ severity }) => (severity === 'error') === areErrors);
  expect(CODES).toEqual({ errors: [...new Set(codes(true))].sort(), others: [...new Set(codes(false))].sort() });
});

test('a message has at most two sentences, and no placeholder that is taken for its place', () => {
  expect(codesWhere(({ text }) => text.split(/\. /).length > 2)).toEqual([]);
  const placeholders = (text) => [...text.matchAll(PLACEHOLDER)].map(([, name]) => name);
  const PLACE = ['resource', 'field', 'file', 'line', 'column'];
  expect(codesWhere(({ text }) => placeholders(text).some((name) => PLACE.includes(name)))).toEqual([]);
});

test('the manual lists every warning and error once, with a cause and a cure', () => {
  const page = readFileSync(`${ROOT}/docs/findings.md`, 'utf8');
  const entries = page.split(/^- /m).slice(1);
  const ENTRY = /^`([\w-]+)` \((\w+)\)\.\s+\S[^]+\*\*Cure:\*\*\s+\S/;
  const listed = entries.map((entry) => ENTRY.exec(entry)?.slice(1).join(' ') ?? `malformed: ${entry}`);
  const declared = [...MESSAGES].filter(([, { severity }]) => severity !== 'info');
  expect(listed.sort()).toEqual(declared.map(([code, { severity }]) => `${code} ${severity}`).sort());
});

test('the manual is what "make docs" writes', () => {
  const { stdout } = new Sandbox().must(`cd '${ROOT}' && node_modules/.bin/tsx scripts/findings.ts`);
  expect(readFileSync(`${ROOT}/docs/findings.md`, 'utf8')).toBe(stdout);
});

test('every table is in a file where the build finds it', () => {
  const search = `grep -rlF 'new Messages(' cli features functions lib`;
  const files = new Sandbox().must(`cd '${ROOT}' && ${search}`).stdout.trim().split('\n');
  expect(files.filter((file) => !file.endsWith('/messages.ts'))).toEqual(['lib/krm/message-table.ts']);
});
