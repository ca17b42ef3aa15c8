/** What `helm template` prints may be on its way to kubectl, or only be a look at what Helm itself will install. */
import type { messages as stripMessages } from '../../functions/strip-retained-fields/messages';
import type { messages as planMessages } from '../../features/plan/compare/messages';
import { type Finding, toFinding } from '../output/finding';
import { isSilenced } from '../output/tally';
import type { ReportOptions } from '../report-options';
import { messages } from '../messages';

const HAND_OVERS: ReadonlySet<string> = new Set<keyof (typeof stripMessages.table & typeof planMessages.table)>([
  'hand-over-first',
  'owned-field-stripped',
]);

export function isHelmOutput(text: string): boolean {
  return /^# Source: /m.test(text);
}

/** For the findings about Helm's output. */
export function helmCaveat(findings: readonly Finding[], options: ReportOptions): Finding[] {
  const handOver = findings.find((finding) => HAND_OVERS.has(finding.code) && !isSilenced(finding, options));
  return handOver ? [toFinding(messages.result('hand-over-under-helm', { file: handOver.file }))] : [];
}
