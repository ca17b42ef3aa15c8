import type { PullPolicy } from '../../repo';

/** Which of the programs that a repository names may be started. Only a command line can give it. */
export interface Consent {
  readonly exec?: boolean;
  /** If images may be run, when to pull them. */
  readonly images?: PullPolicy | undefined;
}

export function allowsAny({ exec = false, images }: Consent = {}): boolean {
  return exec || images !== undefined;
}
