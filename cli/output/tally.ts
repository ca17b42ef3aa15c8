import { count, isSilenced, type Result } from '../../lib/krm';
import { Exit } from '../exit';
import type { ReportOptions } from '../report-options';

/** Decides which findings are shown, counts them, and says what they mean for the exit code. */
export class Tally {
  private readonly amounts = { error: 0, warning: 0, info: 0, silenced: 0 };
  private fails = false;

  constructor(private readonly options: ReportOptions) {}

  /** Counts the results, and returns those to show. */
  sift(results: readonly Result[]): Result[] {
    const { silence, quiet, failOn } = this.options;
    return results.filter((result) => {
      const counted = isSilenced(result, silence) ? 'silenced' : result.severity;
      this.amounts[counted]++;
      this.fails ||=
        counted === 'error' || (counted !== 'silenced' && (failOn.includes(counted) || failOn.includes(result.code)));
      return counted !== 'silenced' && !(quiet && counted === 'info');
    });
  }

  /** For the closing line, as in "1 error", "2 warnings" and "3 silenced". */
  counts({ withErrors = true } = {}): string[] {
    const { error, warning, silenced } = this.amounts;
    return [
      ...(withErrors && error > 0 ? [count(error, 'error')] : []),
      ...(warning > 0 ? [count(warning, 'warning')] : []),
      ...(silenced > 0 ? [`${silenced} silenced`] : []),
    ];
  }

  /** `exit` is what the command's own work came to. */
  exitAfter(exit: Exit): Exit {
    return exit === Exit.Success && this.fails ? Exit.Findings : exit;
  }
}
