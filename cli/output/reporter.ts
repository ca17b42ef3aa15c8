import type { Exit } from '../exit';
import type { FileReport } from './file-report';
import type { Finding } from './finding';

export const FORMATS = ['text', 'json', 'github'] as const;
export type Format = (typeof FORMATS)[number];

export interface Reporter {
  add(findings: readonly Finding[], files?: readonly FileReport[]): void;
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
