import type { JobOutcome } from '../lib/engine';

/** The exit codes, from best to worst. */
export const enum Exit {
  Success = 0,
  /** The command did its work, and found what it was asked to fail on. */
  Findings = 1,
  Error = 2,
}

export function exitFor({ failure }: Pick<JobOutcome, 'failure'>): Exit {
  if (!failure) return Exit.Success;
  return failure === 'verdict' ? Exit.Findings : Exit.Error;
}
