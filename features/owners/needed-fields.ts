/** Finds the contested fields that a manifest cannot do without. Stripping leaves them, so their fights go on. */
import { memoized, type Resource } from '../../lib/krm';
import type { Path } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import { whyNeeded } from '../../lib/kube/retention/needed-fields';
import { compileFieldPath } from '../../lib/kube/retention/paths/field-path';
import { Retention } from '../../lib/kube/retention/retention';
import type { Contest } from './record';

export class NeededFields {
  private readonly retention: Retention;

  private readonly claimsIn = memoized((variant: Variant) => this.retention.ownersOf(variant).byRules());

  constructor(objects: readonly Resource[]) {
    this.retention = new Retention({}, objects);
  }

  private reasonIn(variant: Variant, path: Path): string | undefined {
    // The rules are about the object in a template, and the path is from the top of the item.
    if (this.retention.targetOf(variant.built).template) return undefined;
    return whyNeeded(variant.built, path, this.claimsIn(variant), variant.deployment.definitionsOf);
  }

  /** As a sentence. The record holds in all of the object's `builds`, whose lists may be in another order. */
  reasonToKeep({ variant, field }: Contest, builds: readonly Variant[]): string | undefined {
    const find = field.byKeys === undefined ? undefined : compileFieldPath(field.byKeys, 'a record').find;
    const others = builds.filter((build) => build !== variant);
    const elsewhere = others.flatMap((build) => find?.(build.built.node).map((path) => this.reasonIn(build, path)));
    return this.reasonIn(variant, field.path) ?? elsewhere.find((reason) => reason !== undefined);
  }
}
