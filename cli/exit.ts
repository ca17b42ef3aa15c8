/** The exit codes, from best to worst. */
export const enum Exit {
  Success = 0,
  /** The command did its work, and found what it was asked to fail on. */
  Findings = 1,
  Error = 2,
}
