import type { Result } from '../../lib/krm';
import type { Plan } from './compare/plan';

/** A plan, as far as one could be made. */
export interface PlanOutcome extends Plan {
  /** What came up in reading. An error among them means that something could not be planned. */
  readonly problems: readonly Result[];
  /** Whether a version is what `helm template` has printed. */
  readonly isFromHelm?: boolean;
}

export function noPlan(problems: readonly Result[]): PlanOutcome {
  return { sections: [], risks: [], problems };
}
