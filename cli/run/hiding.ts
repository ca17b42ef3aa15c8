/** How the commands keep to `.truceignore`, and what they say about it. */
import { byText, type Result, some } from '../../lib/krm';
import { Exit } from '../exit';
import type { Hidden } from '../../lib/repo/packages/discover';
import { disk, type GivenPath } from '../../lib/repo/tree/disk';
import { messages } from '../../lib/repo/messages';
import { shortPath } from '../../lib/repo/tree/paths';
import { hiddenAmong } from '../../lib/repo/packages/truceignore';
import { Report } from '../output/report';
import type { ReportOptions } from '../report-options';

/** One line for these absolute paths, unless there are none. Only with `verbose` does it name them all. */
export function hiddenNote(paths: readonly string[], { verbose = false } = {}): Result[] {
  const names = [...new Set(paths)].map(shortPath).sort(byText);
  return names.length === 0 ? [] : [messages.result('hidden', { paths: verbose ? names.join(', ') : some(names) })];
}

/** What a search has come across is told only on request, or where it explains why no package was found. */
export function searchNote({ named, below }: Hidden, roots: readonly string[], { verbose }: ReportOptions): Result[] {
  return hiddenNote(verbose || roots.length === 0 ? [...named, ...below] : named, { verbose });
}

export interface Visible {
  /** Empty if all are hidden. */
  readonly paths: readonly GivenPath[];
  readonly note: readonly Result[];
}

/** Hidden single files stay if a visible one is given too, since they are read together and may be evidence for it. */
export function visibleAmong(given: readonly GivenPath[], options: ReportOptions): Visible {
  const hidden = new Set(hiddenAmong(disk, given));
  const hasVisibleFile = given.some((each) => !each.isFolder && !hidden.has(each));
  const named = [...hidden].map(({ path }) => path);
  return {
    paths: given.filter((each) => !hidden.has(each) || (hasVisibleFile && !each.isFolder)),
    note: hiddenNote(named, options),
  };
}

/** Ends a command that has been given only hidden paths. stdout is kept free, since it may be taken for a result. */
export function endHidden(note: readonly Result[], options: ReportOptions): Exit {
  const report = new Report(options, { keepsStdout: true });
  report.addResults(note);
  return report.finish(Exit.Success, () => 'Nothing to do.');
}
