/** Holds the tables of messages to their conventions, and docs/findings.md to the tables. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { CODES } from '../generated/codes';
import { PLACEHOLDER } from '../lib/krm/message-table';
import { DECLARED, MESSAGES } from './messages';
import { ROOT, Sandbox } from './sandbox';

const BY_CODE = new Map(DECLARED.map(([name, message]) => [message.code ?? name, message]));

const codesWhere = (isWrong) => DECLARED.filter(([code, message]) => isWrong(message, code)).map(([code]) => code);

test('a code is short kebab-case, and means one message wherever it is declared', () => {
  expect(MESSAGES.size).toBeGreaterThan(100);
  expect(codesWhere((_, code) => !/^[a-z\d]+(-[a-z\d]+){0,3}$/.test(code))).toEqual([]);
  expect(codesWhere((message, code) => message !== MESSAGES.get(code))).toEqual([]);
});

test('the messages that share a code have one severity, one cause and one cure', () => {
  const meaning = ({ severity, cause, cure }) => [severity, cause, cure].join();
  expect(codesWhere((message, name) => meaning(message) !== meaning(BY_CODE.get(message.code ?? name)))).toEqual([]);
});

test('the build finds the code of every message, and the name of every error', () => {
  const isError = ({ severity }) => severity === 'error';
  const codes = (areErrors) => [...BY_CODE].filter(([, each]) => isError(each) === areErrors).map(([code]) => code);
  const errors = [...new Set([...codes(true), ...codesWhere(isError)])];
  expect(CODES).toEqual({ errors: errors.sort(), others: codes(false).sort() });
});

/** A placeholder that stands after a full stop, or before a capital, is filled with a sentence. */
const BETWEEN_SENTENCES = /\. |\.(?=\{)|(?<=(?:^|\. ?)\{\w+\}) (?=[A-Z"]|\{\w+\}$)/;
const LONGEST_TEXT = 160;

test('a message has at most two short sentences, and no placeholder that is taken for its place', () => {
  expect(codesWhere(({ text }) => text.split(BETWEEN_SENTENCES).length > 2)).toEqual([]);
  expect(codesWhere(({ text }) => text.length > LONGEST_TEXT)).toEqual([]);
  const placeholders = (text) => [...text.matchAll(PLACEHOLDER)].map(([, name]) => name);
  const PLACE = ['resource', 'field', 'file', 'line', 'column'];
  expect(codesWhere(({ text }) => placeholders(text).some((name) => PLACE.includes(name)))).toEqual([]);
});

test('the manual lists every warning and error once, with a cause and a cure', () => {
  const page = readFileSync(`${ROOT}/docs/findings.md`, 'utf8');
  const entries = page.split(/^- /m).slice(1);
  const ENTRY = /^`([\w-]+)` \((\w+)\)\.\s+\S[^]+\*\*Cure:\*\*\s+\S/;
  const listed = entries.map((entry) => ENTRY.exec(entry)?.slice(1).join(' ') ?? `malformed: ${entry}`);
  const declared = [...BY_CODE].filter(([, { severity }]) => severity !== 'info');
  expect(listed.sort()).toEqual(declared.map(([code, { severity }]) => `${code} ${severity}`).sort());
});

test('a cause and a cure can be read alone, as "truce explain" prints them', () => {
  expect(codesWhere(({ cause = '', cure = '' }) => /^As for /.test(cure) || /^`[\w-]+`, with/.test(cause))).toEqual([]);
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
