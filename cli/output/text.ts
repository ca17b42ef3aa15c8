import { bySeverity, isTerminal, printable, STDERR, STDOUT } from '../../lib/krm';
import { shortPath } from '../../lib/repo';
import { allLines, briefLines, firstLines } from './finding-lines';
import { type FileReport, type Finding, type Reporter, type ReporterOptions, verb } from './reporter';
import { type Colors, colorsFor, print } from './terminal';

const FILES_SHOWN = 5;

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
  let filesSeen = 0;
  /** That there are more is said at once, since a run may be stopped before its closing line gives their number. */
  const unlessTooMany = (line: string): string => {
    if (++filesSeen <= FILES_SHOWN) return line;
    return filesSeen === FILES_SHOWN + 1 ? 'and more files, which --verbose names\n' : '';
  };
  let hasWritten = false;
  const printFindings = (to: number, findings: readonly Finding[], linesOf: typeof allLines): void => {
    const lines = (verbose ? allLines : linesOf)(findings, colorsFor(to));
    print(to, lines.map((line) => `${line}\n`).join(''));
  };
  return {
    addFiles(files, inFull) {
      hasWritten ||= files.some(({ written }) => written);
      const lines = files.filter(({ diff, fails }) => diff === undefined && (fails || !quiet)).map(fileLine);
      print(descriptor, (verbose || inFull ? lines : lines.map(unlessTooMany)).join(''));
      printDiffs(files);
    },
    addFindings(findings) {
      const problems = findings.filter(({ severity }) => severity !== 'info');
      const information = findings.filter(({ severity }) => severity === 'info');
      // A warning about a written edit does not come again, so a second run with --verbose would not show the rest.
      printFindings(STDERR, problems.sort(bySeverity), hasWritten ? briefLines : firstLines);
      printFindings(descriptor, information, firstLines);
    },
    finish(summary) {
      if (summary !== undefined && !quiet) print(descriptor, `${colorsFor(descriptor).bold(summary)}\n`);
    },
  };
}
