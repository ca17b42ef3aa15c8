import { ANNOTATIONS, byText, type Resource } from '../../lib/krm';
import { RETAINED } from '../../lib/kube/keys';
import { keyedPath } from '../../lib/kube/pairing';
import { OVERRIDES } from '../../lib/kube/retention/federated-target';
import type { PathSet } from '../../lib/kube/retention/path-set';
import { type Edit, equal, getIn, type Path, Sequence, startsWith } from '../../lib/yaml';

function removeEmptyOverrides(wrapper: Resource): void {
  const empty = wrapper.list(...OVERRIDES).flatMap((entry, position) => {
    const patches = getIn(entry, ['clusterOverrides']);
    return patches instanceof Sequence && patches.size === 0 ? [[...OVERRIDES, position]] : [];
  });
  wrapper.remove(...empty);
  wrapper.removeIfEmpty(OVERRIDES, { inside: ['spec'] });
}

/** The edits to one object, and the annotation that says which of its values came from a snapshot. */
export class Ledger {
  private readonly written: Path[] = [];
  private readonly withdrawn: Path[] = [];

  constructor(
    readonly resource: Resource,
    /** What earlier runs wrote. */
    readonly earlier: PathSet,
  ) {}

  /** A value that the manifest has already stays the user's, and is not recorded. The paths must not overlap. */
  writeAll(edits: readonly Edit[]): void {
    const changes = edits.filter(({ path, value }) => !equal(this.resource.get(...path), value));
    this.resource.setAll(changes);
    for (const { path } of changes) if (!this.earlier.covers(path)) this.written.push(path);
  }

  /** Takes effect on closing, so that list positions hold until then. */
  withdraw(path: Path): void {
    this.withdrawn.push(path);
  }

  /** Returns how many retained fields the object has now. With `hasDeadPaths` the annotation is written anew in any case. */
  close({ hasDeadPaths }: { hasDeadPaths: boolean }): number {
    const { resource, written, withdrawn } = this;
    const kept = this.earlier.without(withdrawn);
    if (written.length === 0 && withdrawn.length === 0 && !hasDeadPaths) return kept.length;
    const lines = [...new Set([...kept, ...written].map((path) => keyedPath(resource.node, path)))].sort(byText);
    resource.remove(...withdrawn);
    if (withdrawn.some((path) => startsWith(path, OVERRIDES))) removeEmptyOverrides(resource);
    if (lines.length > 0) resource.set([...ANNOTATIONS, RETAINED], lines.join('\n'));
    else resource.remove([...ANNOTATIONS, RETAINED]);
    return lines.length;
  }
}
