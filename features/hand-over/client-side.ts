/** A client-side apply deletes each field that the annotation of the last apply has and the manifest lacks. */
import { type Resource, shellCommand } from '../../lib/krm';
import { LAST_APPLIED } from '../../lib/kube/keys';
import { kubectl, namespaceFlag } from '../../lib/kube/kubectl';
import { placeIn } from '../../lib/kube/pairing';
import { type Node, type Path, Stream, toPointer } from '../../lib/yaml';

/** What kubectl or kpt has last applied to a live object. Paths are into that object. */
export class LastApplied {
  private readonly applied: Node | undefined;

  constructor(private readonly live: Resource) {
    this.applied = Stream.tryToRead(live.annotation(LAST_APPLIED) ?? '')?.filledDocuments[0];
  }

  private placeOf(field: Path): Path | undefined {
    return this.applied && placeIn(this.applied, this.live.node, field);
  }

  has(field: Path): boolean {
    return this.placeOf(field) !== undefined;
  }

  /** kubectl makes the edit in a pipe, since the annotation may hold secrets that no command should show. */
  forgetCommand(fields: readonly Path[]): string {
    const pointers = fields.map((field) => toPointer(this.placeOf(field) ?? field));
    // The last first, so that taking an element out of a list moves none that is still to go.
    const inOrder = [...new Set(pointers)].sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
    const patch = JSON.stringify(inOrder.map((path) => ({ op: 'remove', path })));
    return [
      kubectl('apply view-last-applied', this.live, '-o', 'json'),
      shellCommand(['kubectl', 'patch', '--local', '-f', '-', '--type=json', '--patch', patch, '-o', 'json']),
      shellCommand(['kubectl', 'apply', 'set-last-applied', ...namespaceFlag(this.live), '-f', '-']),
    ].join(' | ');
  }
}
