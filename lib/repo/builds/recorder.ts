import { createHash } from 'node:crypto';
import type { Facts } from '../../appliers/site';
import type { SourceFile } from '../../appliers/source';

/** Takes down what decides the result of one build. */
export class Recorder {
  readonly files = new Set<string>();
  readonly asked = new Set<string>();
  readonly branches = new Set<string>();
  facts: Facts = {};
  private readonly notes = new Set<string>();

  dependOn(file: string): void {
    this.files.add(file);
  }

  note(...facts: readonly unknown[]): void {
    this.notes.add(JSON.stringify(facts));
  }

  noteFile(path: string, { origin, text }: Pick<SourceFile, 'origin' | 'text'>): void {
    if (origin !== undefined) this.dependOn(origin);
    this.notes.add(`${path}\0${origin ?? ''}\0${text ?? ''}`);
  }

  /** The notes are sorted, since parts of a build may run side by side. A digest is short, and shows no secret. */
  get signature(): string {
    return createHash('sha256')
      .update([...this.notes].sort().join('\0\0\0'))
      .digest('base64');
  }
}
