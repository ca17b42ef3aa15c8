import { ANNOTATIONS, byText, type Resource } from '../../krm';
import { type Edit, equal, type Path } from '../../yaml';
import { RETAINED } from '../keys';
import { keyedPath } from '../pairing';
import { PathSet } from './path-set';
import type { FieldPath } from './paths/field-path';

export const RETAINED_ANNOTATION = [...ANNOTATIONS, RETAINED];

/** The fields of one object whose values came from a snapshot, and the annotation that lists them. */
export class RetainedFields {
  /** What earlier runs wrote. */
  readonly earlier: PathSet;
  readonly withdrawn: Path[] = [];
  private readonly written: Path[] = [];
  private readonly unmatched: readonly FieldPath[];

  /** `lines` are those of the annotation. */
  constructor(
    private readonly resource: Resource,
    lines: readonly FieldPath[],
  ) {
    const found = lines.map((line) => line.find(resource.node));
    this.earlier = new PathSet(found.flat());
    this.unmatched = lines.filter((_, position) => found[position]?.length === 0);
  }

  /** The lines that lead nowhere, as when a list element has been renamed. A value that is written again revives its line. */
  get deadLines(): string[] {
    return this.unmatched.filter(({ find }) => find(this.resource.node).length === 0).map(({ text }) => text);
  }

  /** A value that the manifest has already stays the user's, and is not recorded. The paths must not overlap. */
  write(edits: readonly Edit[]): void {
    const changes = edits.filter(({ path, value }) => !equal(this.resource.nodeAt(...path), value));
    this.resource.setAll(changes);
    for (const { path } of changes) if (!this.earlier.covers(path)) this.written.push(path);
  }

  /** Takes effect on closing, so that list positions hold until then. */
  withdraw(path: Path): void {
    this.withdrawn.push(path);
  }

  /** Brings the annotation up to date, and returns how many retained fields the object has now. */
  close(): number {
    const { resource, written, withdrawn } = this;
    const kept = this.earlier.without(withdrawn);
    if (written.length + withdrawn.length + this.deadLines.length === 0) return kept.length;
    const lines = [...new Set([...kept, ...written].map((path) => keyedPath(resource.node, path)))].sort(byText);
    resource.remove(...withdrawn);
    if (lines.length > 0) resource.set(RETAINED_ANNOTATION, lines.join('\n'));
    else resource.remove(RETAINED_ANNOTATION);
    return lines.length;
  }
}
