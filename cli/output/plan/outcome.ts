import { bySeverity, isError, type Result } from '../../../lib/krm';
import type { Plan, Section } from '../../../features/plan/compare/plan';
import { Exit } from '../../exit';
import { type Finding, toFinding } from '../finding';

export interface PlanOutcome {
  readonly sections: readonly Section[];
  /** The risks, and what kept the plan from seeing everything. The gravest first. */
  readonly findings: readonly Finding[];
  readonly exit: Exit;
}

export const NO_PLAN: Plan = { sections: [], risks: [] };

/** `problems` came up in reading. An error among them means that something could not be planned. */
export function outcomeOf({ sections, risks }: Plan, problems: readonly Result[]): PlanOutcome {
  const findings = [...problems, ...risks].map((result) => toFinding(result)).sort(bySeverity);
  if (problems.some(isError)) return { sections, findings, exit: Exit.Error };
  return { sections, findings, exit: risks.some(isError) ? Exit.Findings : Exit.Success };
}
