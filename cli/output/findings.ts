import { distinct } from '../../lib/engine';
import { count, groupBy, isSilenced, type Result } from '../../lib/krm';
import { Exit } from '../exit';
import type { ReportOptions } from '../report-options';
import { type Finding, findingAt } from './reporter';

/** Results with one code and one text are one fact, whichever steps state it. What the user has asked for stays apart. */
function folded(results: readonly Result[]): Finding[] {
  const facts = groupBy(distinct(results), (result) => (result.isAnswer ? result : `${result.code} ${result.message}`));
  return [...facts.values()].map((places) => ({ ...places[0], places }));
}

/** Collects a command's results, and says which findings they make and what those mean for the exit code. */
export class Findings {
  private readonly results: Result[] = [];
  private silenced = 0;

  constructor(private readonly options: ReportOptions) {}

  add(results: readonly Result[]): void {
    const { silence, verbose, failOn } = this.options;
    for (const result of results) {
      if (result.isSummary && !verbose && !failOn.includes(result.code)) continue;
      if (isSilenced(result, silence)) this.silenced++;
      else this.results.push(result);
    }
  }

  toShow(): Finding[] {
    const { quiet, verbose, format } = this.options;
    const wanted = this.results.filter(({ severity }) => !(quiet && severity === 'info'));
    // GitHub shows each annotation at its own line of the diff.
    return verbose || format === 'github' ? wanted.map(findingAt) : folded(wanted);
  }

  /** For the closing line, as in "1 error", "2 warnings" and "3 silenced". */
  counts(shown: readonly Finding[], { withErrors = true } = {}): string[] {
    const bySeverity = groupBy(shown, ({ severity }) => severity);
    const [errors, warnings] = [bySeverity.get('error'), bySeverity.get('warning')];
    return [
      ...(withErrors && errors ? [count(errors.length, 'error')] : []),
      ...(warnings ? [count(warnings.length, 'warning')] : []),
      ...(this.silenced > 0 ? [`${this.silenced} silenced`] : []),
    ];
  }

  /** `exit` is what the command's own work came to. */
  exitAfter(exit: Exit): Exit {
    const failing = ['error', ...this.options.failOn];
    const fails = this.results.some(({ severity, code }) => failing.includes(severity) || failing.includes(code));
    return exit === Exit.Success && fails ? Exit.Findings : exit;
  }
}
