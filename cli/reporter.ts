/** The three output formats. */
import { relative, resolve, sep } from 'node:path';
import { printable, type Severity } from '../lib/krm';
import { isTerminal, STDERR, STDOUT } from '../lib/krm/stdio';
import type { Finding } from './finding';
import { repositoryRoot } from './git';
import { type Colors, colorsFor, print } from './terminal';

export const FORMATS = ['text', 'json', 'github'] as const;
export type Format = (typeof FORMATS)[number];

export interface FileReport {
  readonly file: string;
  readonly action: 'create' | 'update' | 'delete';
  readonly written: boolean;
  /** Whether this change makes the command fail. */
  readonly fails: boolean;
  readonly diff: string | undefined;
}

export interface Reporter {
  add(findings: readonly Finding[], files?: readonly FileReport[]): void;
  finish(summary: string, exitCode: number): void;
}

export function shortPath(file: string, from = process.cwd()): string {
  return relative(from, resolve(file)).replaceAll(sep, '/') || '.';
}

function describe({ object, field, message }: Finding): string {
  return object === undefined ? message : `${object}${field ? ` ${field}` : ''}: ${message}`;
}

function verb({ action, written }: FileReport): string {
  return written ? `${action}d` : `would ${action}`;
}

function textLine(finding: Finding, colors: Colors): string {
  const { file, line, column, severity, function: fn } = finding;
  const place = file === undefined ? 'truce' : [shortPath(file), line, column].filter(Boolean).join(':');
  const paint = { error: colors.red, warning: colors.yellow, info: colors.cyan }[severity];
  return `${colors.bold(printable(place))}: ${paint(severity)}: ${printable(describe(finding))}${fn ? colors.dim(` [${fn}]`) : ''}\n`;
}

/** On a terminal a manifest's control characters are shown as escapes; in a pipe the patch stays exact. */
function printDiffs(files: readonly FileReport[]): void {
  const colors = colorsFor(STDOUT);
  const patch = files.map(({ diff }) => diff ?? '').join('');
  const paint = (line: string): string => {
    const color = /^(diff|[-+]{3}) /.test(line)
      ? colors.bold
      : { '+': colors.green, '-': colors.red, '@': colors.cyan }[line.charAt(0)];
    return (color ?? String)(line.split('\t').map(printable).join('\t'));
  };
  print(STDOUT, patch !== '' && isTerminal(STDOUT) ? patch.split(/\r?\n/).map(paint).join('\n') : patch);
}

/** Errors and warnings go to stderr. So does everything else when stdout is for a patch. */
function textReporter(main: number): Reporter {
  const [mainColors, errorColors] = [colorsFor(main), colorsFor(STDERR)];
  return {
    add(findings, files = []) {
      print(STDERR, findings.flatMap((each) => (each.severity === 'info' ? [] : textLine(each, errorColors))).join(''));
      print(main, findings.flatMap((each) => (each.severity === 'info' ? textLine(each, mainColors) : [])).join(''));
      print(
        main,
        files
          .flatMap((each) => (each.diff === undefined ? `${verb(each)} ${printable(shortPath(each.file))}\n` : []))
          .join(''),
      );
      printDiffs(files);
    },
    finish(summary) {
      print(main, `${mainColors.bold(summary)}\n`);
    },
  };
}

const GITHUB_COMMANDS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'notice' };

function githubReporter(main: number): Reporter {
  const root = repositoryRoot(process.cwd());
  const escape = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
  const annotation = (finding: Finding): string => {
    const { file, line, column, function: title } = finding;
    const properties = Object.entries({ file: file && shortPath(file, root), line, col: column, title })
      .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${escape(String(value), /[%:,]/g)}`))
      .join(',');
    return `::${GITHUB_COMMANDS[finding.severity]}${properties && ` ${properties}`}::${escape(describe(finding), /%/g)}\n`;
  };
  return {
    add(findings, files = []) {
      const changes = files.map((each): Finding => ({
        severity: each.fails ? 'error' : 'info',
        file: each.file,
        message: `truce ${verb(each)} this file.`,
      }));
      print(main, [...findings, ...changes].map(annotation).join(''));
      printDiffs(files);
    },
    finish(summary) {
      print(main, `${summary}\n`);
    },
  };
}

function jsonReporter(): Reporter {
  const findings: object[] = [];
  const changes: object[] = [];
  return {
    add(found, files = []) {
      for (const finding of found) findings.push({ ...finding, file: finding.file && shortPath(finding.file) });
      for (const { file, action, written, diff } of files)
        changes.push({ file: shortPath(file), action, written, diff });
    },
    finish(summary, exitCode) {
      const json = JSON.stringify({ findings, changes, summary, exitCode }, null, 2);
      print(STDOUT, `${json.split('\n').map(printable).join('\n')}\n`);
    },
  };
}

export function createReporter(format: Format, printsDiff = false): Reporter {
  if (format === 'json') return jsonReporter();
  return (format === 'github' ? githubReporter : textReporter)(printsDiff ? STDERR : STDOUT);
}
