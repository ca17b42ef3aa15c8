import type { Splice } from '../../yaml';

/** What is to happen to one file. Working it out reads only; `writeChanges` alone carries it out. */
export interface Change {
  readonly file: string;
  /** Undefined for a new file. */
  readonly before: string | undefined;
  /** Undefined for a file that is deleted. */
  readonly after: string | undefined;
  /** How the one text becomes the other, if there are both. */
  readonly splices: readonly Splice[];
}

export type FileAction = 'create' | 'update' | 'delete';

export function actionOf({ before, after }: Change): FileAction {
  if (before === undefined) return 'create';
  return after === undefined ? 'delete' : 'update';
}
