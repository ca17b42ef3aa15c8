/** Finds users' paths that go into a list and select nothing there. Entries are made from the manifest's own elements. */
import type { Resource } from '../../lib/krm';
import { Sequence } from '../../lib/yaml';
import type { FieldPath } from '../../lib/kube/retention/paths/field-path';
import type { UserRule } from '../../lib/kube/retention/user-rules';
import { entersList } from './lists';

/** The details of the message `element-not-in-manifest`. */
interface MissingElement {
  readonly resource: Resource;
  readonly path: string;
  readonly origin: string;
}

/** A list that the manifest lacks altogether is left alone by the syncer, unless it lies in another. */
function reachesList({ stops }: FieldPath, built: Resource): boolean {
  return stops(built.node).some(({ path }) => entersList(path) || built.nodeAt(...path) instanceof Sequence);
}

export class MissingElements {
  /**
   * By the object for its own annotation, by the origin for a rule that covers many, and then by path. A path that has
   * selected something stays 'found'.
   */
  private readonly byScope = new Map<Resource | string, Map<string, MissingElement | 'found'>>();

  /** `built` is `resource` in one of its deployments. */
  note(rules: readonly UserRule[], built: Resource, resource: Resource): void {
    for (const { origin, isOwn, paths } of rules) {
      const scope = isOwn ? resource : origin;
      const known = this.byScope.get(scope) ?? new Map<string, MissingElement | 'found'>();
      this.byScope.set(scope, known);
      for (const path of paths) {
        const { text } = path;
        if (known.get(text) === 'found') continue;
        if (path.places(built.node).length > 0) known.set(text, 'found');
        else if (!known.has(text) && reachesList(path, built)) known.set(text, { resource, path: text, origin });
      }
    }
  }

  /** Once every object has been noted. */
  get all(): MissingElement[] {
    return [...this.byScope.values()].flatMap((known) => [...known.values()].filter((each) => each !== 'found'));
  }
}
