import { STDERR, STDOUT } from '../../lib/krm/stdio';
import type { Exit } from '../exit';
import type { FileReport } from './file-report';
import type { Finding } from './finding';
import { githubReporter } from './github';
import { jsonReporter } from './json';
import { textReporter } from './text';

export const FORMATS = ['text', 'json', 'github'] as const;
export type Format = (typeof FORMATS)[number];

export interface Reporter {
  add(findings: readonly Finding[], files?: readonly FileReport[]): void;
  finish(summary: string, exitCode: Exit): void;
}

/** With `printsDiff`, stdout is kept for the patch. */
export function createReporter(format: Format, { printsDiff = false } = {}): Reporter {
  if (format === 'json') return jsonReporter();
  const descriptor = printsDiff ? STDERR : STDOUT;
  return format === 'github' ? githubReporter(descriptor) : textReporter(descriptor);
}
