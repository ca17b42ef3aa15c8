/** What a plan compares: two versions of each deployment, and the objects that each would apply. */
import type { Place, Resource } from '../../../lib/krm';
import type { Path } from '../../../lib/yaml';
import type { RouterOptions } from '../../../lib/kube/config-connector/router';
import type { Member, ScopeSettings } from '../../../lib/kube/inventory/members';
import type { Layout } from '../../../lib/repo/layout/layout';
import type { Switches } from '../../../lib/kube/retention/rule-set';
import type { UserRuleSettings } from '../../../lib/kube/retention/user-rules';

/** What a package's pipeline says about its objects. */
export interface PipelineSettings {
  readonly scope?: ScopeSettings;
  readonly retention?: Switches & UserRuleSettings & { readonly handedOver?: boolean };
  readonly routing?: RouterOptions;
}

/** A root package, a folder or a stream, before or after the change. */
export interface Version {
  /** As the user would type it. */
  readonly name: string;
  /** Whether it has a Kptfile, so that kpt's rules hold for it. */
  readonly isPackage: boolean;
  /** Whether it is what a program has printed, rather than a folder. */
  readonly isStream?: boolean;
  readonly items: readonly Resource[];
  readonly layout: Layout;
  readonly settings: PipelineSettings;
  readonly placeOf: (resource: Resource, field?: Path) => Pick<Place, 'file' | 'line'>;
}

/** One deployment through the change. It lacks a version if the change adds or deletes it. */
export interface Pair {
  readonly before?: Version | undefined;
  readonly after?: Version | undefined;
}

/** An object that a version would apply. */
export interface Applied extends Member {
  readonly version: Version;
}

/** The place of a finding about an object. */
export function at({ resource, version }: Pick<Applied, 'resource' | 'version'>, field?: Path): Place {
  return { resource, field, ...version.placeOf(resource, field) };
}
