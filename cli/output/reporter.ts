/** What the output formats have in common. */
import type { Result } from '../../lib/krm';
import { type FileAction, shortPath } from '../../lib/repo';
import type { Exit } from '../exit';
import type { Patch } from './diff';

export const FORMATS = ['text', 'json', 'github'] as const;
export type Format = (typeof FORMATS)[number];

/** One fact. It reads as the first of the results that state it, each about another place. */
export interface Finding extends Result {
  readonly places: readonly Result[];
}

export function findingAt(place: Result): Finding {
  return { ...place, places: [place] };
}

/** Of one finding. */
export const PLACES_SHOWN = 3;

/** A change, as `truce` shows it. */
export interface FileReport extends Patch {
  readonly file: string;
  readonly action: FileAction;
  readonly written: boolean;
  /** Whether this change makes the command fail. */
  readonly fails: boolean;
}

export interface Reporter {
  /** `inFull` names each file, however many there are. */
  addFiles(files: readonly FileReport[], inFull: boolean): void;
  addFindings(findings: readonly Finding[]): void;
  /** Without a summary there is no closing line. */
  finish(summary: string | undefined, exitCode: Exit): void;
}

export interface ReporterOptions {
  /** Stdout is kept for a patch or another product of the command. */
  readonly keepsStdout?: boolean;
  /** For a product that, unlike a patch, cannot go inside the JSON. */
  readonly jsonOnStderr?: boolean;
  /** Only the files that fail the run are named, and there is no closing line. */
  readonly quiet?: boolean;
  /** Nothing is folded. */
  readonly verbose?: boolean;
}

/** As in "updated" or "would update". */
export function verb({ action, written }: FileReport): string {
  return written ? `${action}d` : `would ${action}`;
}

/** As in `web.yaml:3`; undefined for a finding about no file. */
export function describePlace({ file, line, column }: Result): string | undefined {
  return file && [shortPath(file), line, column].filter(Boolean).join(':');
}

/** As in `set-managed-by: other-manager`; the code alone where no function is speaking. */
export function label({ step, code }: Result): string {
  return step === undefined ? code : `${step}: ${code}`;
}
