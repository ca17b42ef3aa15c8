import { measure, type Run } from './measure';
import { cell, ratio, row, table, whole } from './table';

export interface Growth {
  readonly work: string;
  /** The smaller of the two sizes. */
  readonly size: number;
  /** What the size counts. */
  readonly of: string;
  readonly runFor: (size: number) => Run;
}

/** Compares processor time, which the load on the machine moves less than it does the clock. */
export function growthTable(title: string, rows: readonly Growth[]): void {
  table(title, 'Work', 'Input', 'CPU and memory', 'At ten times the input', 'CPU', 'Memory');
  for (const { work, size, of, runFor } of rows) {
    const [small, large] = measure([runFor(size), runFor(size * 10)], 1);
    const ratios = [ratio(large, small, 'cpuMs'), ratio(large, small, 'megabytes')];
    row(work, `${whole(size)} ${of}`, cell(small, 'cpuMs'), cell(large, 'cpuMs'), ...ratios);
  }
}
