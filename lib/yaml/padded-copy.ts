import type { Event } from 'js-yaml';
import { countUpTo } from './lines';

const OFFSET_FIELDS = ['start', 'valueStart', 'valueEnd', 'anchorStart', 'anchorEnd', 'tagStart', 'tagEnd'] as const;

/** A text with spaces put in, which can turn its own offsets into those of the original. */
export class PaddedCopy {
  readonly text: string;
  /** Where each padding ends in the copy, and how much padding there is up to there. */
  private readonly ends: number[] = [];
  private readonly totals: number[] = [];

  /** @param paddings How many spaces go before each of these offsets in the original. */
  constructor(
    private readonly original: string,
    private readonly paddings: ReadonlyMap<number, number>,
  ) {
    const parts: string[] = [];
    let copiedUpTo = 0;
    let total = 0;
    for (const [offset, width] of [...paddings].sort(([a], [b]) => a - b)) {
      parts.push(original.slice(copiedUpTo, offset), ' '.repeat(width));
      copiedUpTo = offset;
      total += width;
      this.ends.push(offset + total);
      this.totals.push(total);
    }
    this.text = parts.join('') + original.slice(copiedUpTo);
  }

  originalOffset(offset: number): number {
    const paddingsBefore = countUpTo(this.ends, offset);
    return offset - (this.totals[paddingsBefore - 1] ?? 0);
  }

  /** Changes an event of the copy into one of the original. js-yaml gives -1 for an offset that does not apply. */
  restoreOffsets(event: Event): void {
    const offsets = event as Partial<Record<(typeof OFFSET_FIELDS)[number], number>>;
    for (const field of OFFSET_FIELDS) {
      const offset = offsets[field];
      if (offset !== undefined && offset >= 0) offsets[field] = this.originalOffset(offset);
    }
  }

  /** With `width` more spaces before each of these offsets in the copy. */
  padded(offsets: readonly number[], width: number): PaddedCopy {
    const paddings = new Map(this.paddings);
    for (const at of offsets.map((offset) => this.originalOffset(offset))) {
      paddings.set(at, (paddings.get(at) ?? 0) + width);
    }
    return new PaddedCopy(this.original, paddings);
  }

  /** With spaces for the tabs between two offsets in the copy, which moves nothing. */
  withoutTabs(startInCopy: number, endInCopy: number): PaddedCopy {
    const { original } = this;
    const [start, end] = [this.originalOffset(startInCopy), this.originalOffset(endInCopy)];
    const spaced = original.slice(start, end).replaceAll('\t', ' ');
    return new PaddedCopy(original.slice(0, start) + spaced + original.slice(end), this.paddings);
  }
}
