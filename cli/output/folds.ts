import { bySeverity, type Result } from '../../lib/krm';
import { label } from './reporter';

const FINDINGS_SHOWN = 3;
const FILES_SHOWN = 10;

/** Keeps text output short: of the findings with one code, and of the changed files, only the first few are shown. */
export class Folds {
  private readonly byLabel = new Map<string, { readonly first: Result; seen: number }>();
  private filesSeen = 0;

  unfolded(findings: readonly Result[]): Result[] {
    return findings.filter((finding) => {
      if (finding.isAnswer) return true;
      const fold = this.byLabel.get(label(finding)) ?? { first: finding, seen: 0 };
      this.byLabel.set(label(finding), fold);
      return ++fold.seen <= FINDINGS_SHOWN;
    });
  }

  /** That there are more is said at once, since a run may be stopped before its closing line gives their number. */
  unfoldedFiles(lines: readonly string[]): string[] {
    return lines.flatMap((line) => {
      if (++this.filesSeen <= FILES_SHOWN) return line;
      return this.filesSeen === FILES_SHOWN + 1 ? 'and more files, which --verbose names\n' : [];
    });
  }

  /** One line for each code that has more findings than were shown. */
  counts(): Result[] {
    const folded = [...this.byLabel.values()].filter(({ seen }) => seen > FINDINGS_SHOWN);
    const lines = folded.map(({ first: { severity, code, step }, seen }) => {
      const message = `and ${seen - FINDINGS_SHOWN} more with this code, which --verbose shows.`;
      return { severity, code, step, message };
    });
    return lines.sort(bySeverity);
  }
}
