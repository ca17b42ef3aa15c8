/** Finds the contested fields that a manifest cannot do without. A record makes them the user's rule, which strips them. */
import { memoized, type Resource } from '../../krm';
import type { Path } from '../../yaml';
import type { Appearance } from '../layout/deployment';
import { whyNeeded } from '../retention/claim';
import { compileFieldPath } from '../retention/paths/field-path';
import { isRequired } from '../retention/required-fields';
import { Retention } from '../retention/retention';
import type { Contest } from './record';

export class Needs {
  private readonly retention: Retention;

  private readonly matchesOf = memoized((appearance: Appearance) => {
    const deployed = this.retention.asDeployed(appearance);
    return deployed.target.wrapper ? undefined : this.retention.assess(deployed).matches;
  });

  constructor(objects: readonly Resource[]) {
    this.retention = new Retention({}, objects);
  }

  private reasonIn(appearance: Appearance, path: Path): string | undefined {
    const matches = this.matchesOf(appearance);
    // The rules are about the object inside a KubeFed wrapper, and the path is into the wrapper.
    if (!matches) return undefined;
    return isRequired(appearance.built, path)
      ? 'the API server refuses the object without it'
      : whyNeeded(matches, path);
  }

  /** Completes "since …". The record holds in all of the object's `builds`, whose lists may be in another order. */
  reasonToKeep({ appearance, field }: Contest, builds: readonly Appearance[]): string | undefined {
    const find = field.byKeys === undefined ? undefined : compileFieldPath(field.byKeys, 'a record').find;
    const others = builds.filter((build) => build !== appearance);
    const elsewhere = others.flatMap((build) => find?.(build.built.node).map((path) => this.reasonIn(build, path)));
    return this.reasonIn(appearance, field.path) ?? elsewhere.find((reason) => reason !== undefined);
  }
}
