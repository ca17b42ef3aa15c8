/** Finds the contested fields that a manifest cannot do without. A record makes them the user's rule, which strips them. */
import { memoized, type Resource } from '../../lib/krm';
import type { Path } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import { whyNeeded } from '../../lib/kube/retention/claim';
import { compileFieldPath } from '../../lib/kube/retention/paths/field-path';
import { isRequired } from '../../lib/kube/retention/required-fields';
import { Retention } from '../../lib/kube/retention/retention';
import type { Contest } from './record';

export class Needs {
  private readonly retention: Retention;

  private readonly matchesOf = memoized((variant: Variant) => {
    const deployed = this.retention.asDeployed(variant);
    return deployed.target.wrapper ? undefined : this.retention.assess(deployed).matches;
  });

  constructor(objects: readonly Resource[]) {
    this.retention = new Retention({}, objects);
  }

  private reasonIn(variant: Variant, path: Path): string | undefined {
    const matches = this.matchesOf(variant);
    // The rules are about the object inside a KubeFed wrapper, and the path is into the wrapper.
    if (!matches) return undefined;
    return isRequired(variant.built, path) ? 'the API server refuses the object without it' : whyNeeded(matches, path);
  }

  /** Completes "since …". The record holds in all of the object's `builds`, whose lists may be in another order. */
  reasonToKeep({ variant, field }: Contest, builds: readonly Variant[]): string | undefined {
    const find = field.byKeys === undefined ? undefined : compileFieldPath(field.byKeys, 'a record').find;
    const others = builds.filter((build) => build !== variant);
    const elsewhere = others.flatMap((build) => find?.(build.built.node).map((path) => this.reasonIn(build, path)));
    return this.reasonIn(variant, field.path) ?? elsewhere.find((reason) => reason !== undefined);
  }
}
