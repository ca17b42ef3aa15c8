import { describeResult, isError, isTerminal, printable, type Result, STDERR, STDOUT } from '../../lib/krm';
import { shortPath } from '../../lib/repo';
import { describePlace, type FileReport, label, type Reporter, type ReporterOptions, verb } from './reporter';
import { Folds } from './folds';
import { type Colors, colorsFor, print } from './terminal';

function findingLine(finding: Result, colors: Colors): string {
  const { severity } = finding;
  const place = describePlace(finding) ?? 'truce';
  const paint = { error: colors.red, warning: colors.yellow, info: colors.cyan }[severity];
  const text = printable(describeResult(finding));
  return `${colors.bold(printable(place))}: ${paint(severity)}: ${text} ${colors.dim(`[${label(finding)}]`)}\n`;
}

function fileLine(report: FileReport): string {
  return `${verb(report)} ${printable(shortPath(report.file))}\n`;
}

function paintPatchLine(line: string, colors: Colors): string {
  const isHeader = /^(diff|---|\+\+\+) /.test(line);
  const paint = isHeader ? colors.bold : { '+': colors.green, '-': colors.red, '@': colors.cyan }[line.charAt(0)];
  const shown = line.split('\t').map(printable).join('\t');
  return paint ? paint(shown) : shown;
}

/** On a terminal a manifest's control characters are shown as escapes; in a pipe the patch stays exact. */
export function printDiffs(files: readonly FileReport[]): void {
  const patch = files.map(({ diff }) => diff ?? '').join('');
  if (patch === '' || !isTerminal(STDOUT)) {
    print(STDOUT, patch);
    return;
  }
  const colors = colorsFor(STDOUT);
  const lines = patch.split(/\r?\n/).map((line) => paintPatchLine(line, colors));
  print(STDOUT, lines.join('\n'));
}

/** Errors and warnings go to stderr, a patch to stdout, and everything else to `descriptor`. */
export function textReporter(descriptor: number, { quiet, verbose }: ReporterOptions): Reporter {
  const colors = colorsFor(descriptor);
  const errorColors = colorsFor(STDERR);
  const folds = new Folds();
  const printFindings = (findings: readonly Result[]): void => {
    const problems = findings.filter(({ severity }) => severity !== 'info');
    const information = findings.filter(({ severity }) => severity === 'info');
    print(STDERR, problems.map((finding) => findingLine(finding, errorColors)).join(''));
    print(descriptor, information.map((finding) => findingLine(finding, colors)).join(''));
  };
  return {
    add(findings, files = []) {
      printFindings(verbose ? findings : folds.unfolded(findings));
      const lines = files.filter(({ diff, fails }) => diff === undefined && (fails || !quiet)).map(fileLine);
      // After a write that has failed half-way, the user needs to know each file that did change.
      const showsAll = verbose === true || findings.some(isError);
      print(descriptor, (showsAll ? lines : folds.unfoldedFiles(lines)).join(''));
      printDiffs(files);
    },
    finish(summary) {
      printFindings(folds.counts());
      if (summary !== undefined && !quiet) print(descriptor, `${colors.bold(summary)}\n`);
    },
  };
}
