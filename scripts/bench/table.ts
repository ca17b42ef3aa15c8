/** Prints Markdown tables, a row as soon as it is measured. */
import type { Measurement } from './measure';

export function row(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function table(title: string, ...columns: string[]): void {
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
}

export function whole(number: number): string {
  return Math.round(number).toLocaleString('en-US');
}

export function cell(each: Measurement | undefined, time: 'ms' | 'cpuMs' = 'ms'): string {
  return each ? `${whole(each[time])} ms, ${whole(each.megabytes)} MB` : 'not installed';
}

export function ratio(a: Measurement | undefined, b: Measurement | undefined, of: keyof Measurement = 'ms'): string {
  return a && b ? `${(a[of] / b[of]).toFixed(2)}×` : 'not measured';
}
