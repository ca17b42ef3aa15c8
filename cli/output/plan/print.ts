import type { PlanOutcome } from '../../../features/plan/compare/plan';
import { distinct } from '../../../lib/engine';
import { bySeverity, isError, STDOUT } from '../../../lib/krm';
import { Exit } from '../../exit';
import type { ReportOptions } from '../../report-options';
import { Findings } from '../findings';
import { findingAsJson, printJson } from '../json';
import { createReporter } from '../report';
import { colorsFor, print } from '../terminal';
import { actionAsJson } from './json';
import { isShown, summaryOf } from './lines';
import { planAsMarkdown } from './markdown';
import { sectionAsText } from './text';

function exitFor({ problems, risks }: PlanOutcome): Exit {
  if (problems.some(isError)) return Exit.Error;
  return risks.some(isError) ? Exit.Findings : Exit.Success;
}

/** A reviewer has to see every risk, so text and JSON have each finding with all its places. Returns the exit code. */
export function printPlan(
  outcome: PlanOutcome,
  options: ReportOptions,
  { asMarkdown = false, showsAllValues = false } = {},
): Exit {
  const collected = new Findings(options);
  // Units of several clusters may be built from one file, and then say the same of it.
  collected.add([...distinct([...outcome.problems, ...outcome.risks]).sort(bySeverity), ...options.warnings]);
  const findings = collected.toShow();
  const exit = collected.exitAfter(exitFor(outcome));
  const summary = summaryOf(outcome, collected.counts(findings));
  const sections = options.quiet ? [] : outcome.sections.filter(isShown);
  if (asMarkdown) print(STDOUT, planAsMarkdown(summary, findings, sections, showsAllValues));
  else if (options.format === 'json') {
    const actions = outcome.sections.flatMap((section) =>
      section.actions.map((action) => actionAsJson(action, showsAllValues)),
    );
    printJson({ actions, findings: findings.map((each) => findingAsJson(each, Infinity)), summary, exitCode: exit });
  } else {
    const colors = colorsFor(STDOUT);
    const wanted = { showsAllValues, verbose: options.verbose };
    print(STDOUT, sections.map((section) => sectionAsText(section, colors, wanted)).join(''));
    const reporter = createReporter(options.format, { ...options, verbose: true });
    reporter.addFindings(findings);
    reporter.finish(summary, exit);
  }
  return exit;
}
