/** GitHub's workflow commands, which it shows as annotations on a pull request. */
import { describeResult, printable, type Result, type Severity } from '../../lib/krm';
import { disk, pathFrom, repositoryRoot } from '../../lib/repo';
import { type FileReport, label, type Reporter, type ReporterOptions, verb } from './reporter';
import { print } from './terminal';
import { printDiffs } from './text';

const COMMANDS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'notice' };

const SPECIAL_IN_PROPERTY = /[%:,]/g;
const SPECIAL_IN_MESSAGE = /%/g;

function escape(text: string, special: RegExp): string {
  return printable(text).replace(special, encodeURIComponent);
}

function annotation(
  severity: Severity,
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${escape(String(value), SPECIAL_IN_PROPERTY)}`,
  );
  return `::${COMMANDS[severity]} ${pairs.join(',')}::${escape(message, SPECIAL_IN_MESSAGE)}\n`;
}

export function githubReporter(descriptor: number, { quiet }: ReporterOptions): Reporter {
  const top = repositoryRoot(disk, process.cwd()) ?? process.cwd();
  const ofFinding = (finding: Result): string => {
    const { severity, file, line, column } = finding;
    const properties = { file: file && pathFrom(top, file), line, col: column, title: label(finding) };
    return annotation(severity, properties, describeResult(finding));
  };
  const ofChange = (change: FileReport): string =>
    annotation(
      change.fails ? 'error' : 'info',
      { file: pathFrom(top, change.file) },
      `truce ${verb(change)} this file.`,
    );
  return {
    addFiles(files) {
      const named = files.filter(({ fails }) => fails || !quiet);
      print(descriptor, named.map(ofChange).join(''));
      printDiffs(files);
    },
    addFindings(findings) {
      print(descriptor, findings.map(ofFinding).join(''));
    },
    finish(summary) {
      if (summary !== undefined && !quiet) print(descriptor, `${summary}\n`);
    },
  };
}
