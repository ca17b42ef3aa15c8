/** `krm-truce/sdk/testing`. It only throws, so it needs no particular test runner. types/testing.d.ts describes it. */
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Finding, GoldenCases, Outcome, TextCase } from '../../types/testing';
import type { KrmFunction } from '../engine/function';
import { requireFunction, runOnText } from './core';
import type { TestConfig } from './text-run';

const UPDATE = 'UPDATE_GOLDEN';
const KEYS = { input: ['input', 'settings', 'expected', 'codes', 'secondRun'], folder: ['folder', 'secondRun'] };

/** A paragraph with the diff, if the two differ. */
function difference(what: string, expected: string, actual: string): string[] {
  if (expected === actual) return [];
  const patch = createTwoFilesPatch('expected', 'actual', expected, actual, undefined, undefined, {
    headerOptions: FILE_HEADERS_ONLY,
  });
  return [`${what}\n${patch}`];
}

function describeFindings(findings: readonly Finding[]): string {
  return findings.map(({ severity, message, code }) => `${severity}: ${message} [${code}]\n`).join('');
}

function hasFailed({ findings }: Outcome): boolean {
  return findings.some(({ severity }) => severity === 'error');
}

async function faultsOfSecondRun(fn: KrmFunction, first: Outcome, config: TestConfig): Promise<string[]> {
  if (hasFailed(first)) return [];
  const second = await runOnText(fn, first.output, config);
  if (hasFailed(second)) return [`A second run fails:\n${describeFindings(second.findings)}`];
  return difference('A second run changes the output again:', first.output, second.output);
}

function faultsOfFindings(outcome: Outcome, codes: TextCase['codes']): string[] {
  const problems = outcome.findings.filter(({ severity }) => severity !== 'info');
  if (codes === undefined)
    return hasFailed(outcome)
      ? [`The function has failed. If it should, give its codes.\n${describeFindings(problems)}`]
      : [];
  const found = problems.map(({ code }) => code);
  return found.join() === codes.join()
    ? []
    : [`Expected the codes [${codes.join(', ')}], but got [${found.join(', ')}].\n${describeFindings(problems)}`];
}

function failOn(faults: readonly string[]): void {
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

async function testText(
  fn: KrmFunction,
  { input, settings, expected, codes, secondRun = true }: TextCase,
): Promise<Outcome> {
  const outcome = await runOnText(fn, input, settings);
  failOn([
    ...faultsOfFindings(outcome, codes),
    ...difference('The output is not as expected:', expected ?? outcome.output, outcome.output),
    ...(secondRun ? await faultsOfSecondRun(fn, outcome, settings) : []),
  ]);
  return outcome;
}

function readIfThere(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

async function faultsOfCase(fn: KrmFunction, folder: string, secondRun: boolean): Promise<string[]> {
  const [inputFile, expectedFile, findingsFile] = [
    join(folder, 'input.yaml'),
    join(folder, 'expected.yaml'),
    join(folder, 'findings.txt'),
  ];
  const [input, config] = [readIfThere(inputFile), readIfThere(join(folder, 'config.yaml'))];
  if (input === undefined) return [`${inputFile} is missing.`];
  const outcome = await runOnText(fn, input, config);
  const findings = describeFindings(outcome.findings);
  if (process.env[UPDATE]) {
    writeFileSync(expectedFile, outcome.output);
    if (findings === '') rmSync(findingsFile, { force: true });
    else writeFileSync(findingsFile, findings);
  }
  const expected = readIfThere(expectedFile);
  if (expected === undefined) return [`${expectedFile} is missing. Write it, or run with ${UPDATE}=1 and read it.`];
  const expectedFindings = readIfThere(findingsFile)?.replaceAll('\r\n', '\n').trim() ?? '';
  const ofSecondRun = secondRun ? await faultsOfSecondRun(fn, outcome, config) : [];
  return [
    ...difference(`The output is not that in ${expectedFile}:`, expected, outcome.output),
    ...difference(`The findings are not those in ${findingsFile}:`, `${expectedFindings}\n`, `${findings.trim()}\n`),
    ...ofSecondRun.map((fault) => `${folder}: ${fault}`),
  ];
}

async function testFolder(fn: KrmFunction, { folder, secondRun = true }: GoldenCases): Promise<void> {
  const cases = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && !entry.name.startsWith('.'),
  );
  if (cases.length === 0)
    throw new Error(`${folder} has no cases. Each is a folder with input.yaml and expected.yaml.`);
  const faults: string[] = [];
  for (const { name } of cases) faults.push(...(await faultsOfCase(fn, join(folder, name), secondRun)));
  failOn(faults);
}

export async function testFunction(fn: unknown, test: TextCase | GoldenCases): Promise<Outcome | undefined> {
  requireFunction(fn);
  const given = typeof test === 'object' ? Object.keys(test) : [];
  const form = (['input', 'folder'] as const).find((key) => given.includes(key));
  if (!form) throw new TypeError('testFunction takes { input: YAML } or { folder: PATH } as its second argument.');
  const unknown = given.find((key) => !KEYS[form].includes(key));
  if (unknown !== undefined)
    throw new TypeError(`testFunction: unknown key "${unknown}"; allowed: ${KEYS[form].join(', ')}.`);
  if ('input' in test) return testText(fn, test);
  await testFolder(fn, test);
  return undefined;
}
