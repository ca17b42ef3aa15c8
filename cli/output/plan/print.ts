import { printable } from '../../../lib/krm';
import { STDOUT } from '../../../lib/krm/stdio';
import { type Action, isChange, subjectOf } from '../../../lib/kube/plan/actions';
import type { Section } from '../../../lib/kube/plan/plan';
import type { Applied } from '../../../lib/kube/plan/version';
import { shortPath } from '../../files/paths';
import type { PlanOutcome } from '../../run/plan/outcome';
import { findingAsJson, printJson } from '../json';
import { createReporter, type Format } from '../reporter';
import { type Colors, colorsFor, print } from '../terminal';
import { isShown, linesOf, summaryOf, titleOf } from './lines';
import { planAsMarkdown } from './markdown';

export type PlanFormat = Format | 'markdown';

function whereIs({ version, resource }: Applied): { package: string; file: string | null } {
  const { file } = version.placeOf(resource);
  return { package: version.name, file: file === undefined ? null : shortPath(file) };
}

function actionAsJson(action: Action): object {
  const subject = subjectOf(action);
  const { group, kind, namespace, name } = subject;
  return {
    action: action.verb,
    group,
    kind,
    namespace,
    name,
    ...whereIs(subject),
    paths: isChange(action) ? action.paths : undefined,
    from: action.verb === 'move' ? whereIs(action.before) : undefined,
    reason: action.verb === 'keep' ? action.reason : undefined,
  };
}

function sectionAsText(section: Section, colors: Colors): string {
  const paints = {
    create: colors.green,
    update: colors.yellow,
    prune: colors.red,
    keep: colors.cyan,
    move: colors.cyan,
  };
  const lines = section.actions.flatMap((action) => {
    const [heading, ...paths] = linesOf(action);
    return [paints[action.verb](heading), ...paths].map((line) => `  ${line}\n`);
  });
  return `${colors.bold(printable(titleOf(section)))}\n${lines.join('')}\n`;
}

export function printPlan(outcome: PlanOutcome, format: PlanFormat): void {
  const { sections, findings, exit } = outcome;
  const summary = summaryOf(outcome);
  if (format === 'markdown') print(STDOUT, planAsMarkdown(outcome));
  else if (format === 'json') {
    const actions = sections.flatMap((section) => section.actions.map(actionAsJson));
    printJson({ actions, findings: findings.map(findingAsJson), summary, exitCode: exit });
  } else {
    const colors = colorsFor(STDOUT);
    print(
      STDOUT,
      sections
        .filter(isShown)
        .map((section) => sectionAsText(section, colors))
        .join(''),
    );
    const reporter = createReporter(format);
    reporter.add(findings);
    reporter.finish(summary, exit);
  }
}
