import type { FileAction } from '../../lib/repo';

/** A change, as `truce` shows it. */
export interface FileReport {
  readonly file: string;
  readonly action: FileAction;
  readonly written: boolean;
  /** Whether this change makes the command fail. */
  readonly fails: boolean;
  readonly diff: string | undefined;
}

/** As in "updated" or "would update". */
export function verb({ action, written }: FileReport): string {
  return written ? `${action}d` : `would ${action}`;
}
