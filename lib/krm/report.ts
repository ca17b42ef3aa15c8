import type { Path } from '../yaml';
import type { Resource } from './resource';

export type Severity = 'error' | 'warning' | 'info';

export interface Result {
  readonly severity: Severity;
  readonly message: string;
  readonly resource?: Resource | undefined;
  readonly field?: Path | undefined;
}

const RANK: Readonly<Record<Severity, number>> = { error: 0, warning: 1, info: 2 };

/** The worst first, because kpt shows only four results. */
export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return RANK[a.severity] - RANK[b.severity];
}

/** Collects a function's results. Any error fails the run and undoes its edits. */
export class Report {
  private readonly found: Record<Severity, Result[]> = { error: [], warning: [], info: [] };

  error(message: string, resource?: Resource, field?: Path): void {
    this.found.error.push({ severity: 'error', message, resource, field });
  }

  warning(message: string, resource?: Resource, field?: Path): void {
    this.found.warning.push({ severity: 'warning', message, resource, field });
  }

  info(message: string, resource?: Resource, field?: Path): void {
    this.found.info.push({ severity: 'info', message, resource, field });
  }

  /** The end state, worded so that it reads the same on every render. */
  summary(message: string): void {
    this.found.info.unshift({ severity: 'info', message });
  }

  get failed(): boolean {
    return this.found.error.length > 0;
  }

  /** A failed run did nothing, so it has no information to give. */
  get results(): Result[] {
    const { error, warning, info } = this.found;
    return [...error, ...warning, ...(this.failed ? [] : info)];
  }
}
