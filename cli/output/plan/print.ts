import type { PlanOutcome, Section } from '../../../features/plan/compare/plan';
import { bySeverity, groupBy, isError, printable, type Result, STDOUT } from '../../../lib/krm';
import { Exit } from '../../exit';
import type { ReportOptions } from '../../report-options';
import { findingAsJson, printJson } from '../json';
import { createReporter } from '../report';
import { Tally } from '../tally';
import { type Colors, colorsFor, print } from '../terminal';
import { actionAsJson } from './json';
import { isShown, linesOf, summaryOf, titleOf } from './lines';
import { planAsMarkdown } from './markdown';

function sectionAsText(section: Section, colors: Colors, showsAllValues: boolean): string {
  const paints = {
    create: colors.green,
    update: colors.yellow,
    recreate: colors.red,
    prune: colors.red,
    keep: colors.cyan,
    move: colors.cyan,
  };
  const lines = section.actions.flatMap((action) => {
    const [heading = '', ...paths] = linesOf(action, showsAllValues);
    return [paints[action.verb](heading), ...paths].map((line) => `  ${line}\n`);
  });
  return `${colors.bold(printable(titleOf(section)))}\n${lines.join('')}\n`;
}

/** Units of several clusters may be built from one file, and then say the same of it. */
function withoutRepeats(results: readonly Result[]): Result[] {
  return [...groupBy(results, (result) => JSON.stringify(findingAsJson(result))).values()].map(([first]) => first);
}

function exitFor({ problems, risks }: PlanOutcome): Exit {
  if (problems.some(isError)) return Exit.Error;
  return risks.some(isError) ? Exit.Findings : Exit.Success;
}

/** Returns the exit code. */
export function printPlan(
  outcome: PlanOutcome,
  options: ReportOptions,
  { asMarkdown = false, showsAllValues = false } = {},
): Exit {
  const tally = new Tally(options);
  const results = withoutRepeats([...outcome.problems, ...outcome.risks]).sort(bySeverity);
  const findings = tally.sift([...results, ...options.warnings]);
  const exit = tally.exitAfter(exitFor(outcome));
  const summary = summaryOf(outcome, tally.counts());
  const sections = options.quiet ? [] : outcome.sections.filter(isShown);
  if (asMarkdown) print(STDOUT, planAsMarkdown(summary, findings, sections, showsAllValues));
  else if (options.format === 'json') {
    const actions = outcome.sections.flatMap((section) =>
      section.actions.map((action) => actionAsJson(action, showsAllValues)),
    );
    printJson({ actions, findings: findings.map(findingAsJson), summary, exitCode: exit });
  } else {
    const colors = colorsFor(STDOUT);
    print(STDOUT, sections.map((section) => sectionAsText(section, colors, showsAllValues)).join(''));
    // A reviewer has to see every risk.
    const reporter = createReporter(options.format, { ...options, verbose: true });
    reporter.add(findings);
    reporter.finish(summary, exit);
  }
  return exit;
}
