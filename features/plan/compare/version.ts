/** What a plan compares: two versions of each unit, and the objects that each would apply. */
import type { Keeping } from '../../../lib/appliers';
import type { Rules } from '../../../lib/appliers/unit';
import type { Place, Resource } from '../../../lib/krm';
import type { Path } from '../../../lib/yaml';
import type { RouterOptions } from '../../../lib/kube/config-connector/router';
import type { Member, ScopeSettings } from '../../../lib/kube/inventory/members';
import { inNamespace } from '../../../lib/kube/namespace';
import type { Layout } from '../../../lib/repo/layout/layout';
import type { Switches } from '../../../lib/kube/retention/rule-set';
import type { UserRuleSettings } from '../../../lib/kube/retention/user-rules';

/** What a package's pipeline says about its objects. */
export interface PipelineSettings {
  readonly scope?: ScopeSettings;
  readonly retention?: Switches & UserRuleSettings & { readonly handedOver?: boolean };
  readonly routing?: RouterOptions;
}

/** A unit, before or after the change. */
export interface Version {
  /** Where its objects come from: the files of a kpt package or a folder, what a program has printed, or a build. */
  readonly form: 'package' | 'folder' | 'stream' | 'build';
  /** What it is, as in "Package" or "Flux Kustomization". */
  readonly noun: string;
  /** A path as the user would type it, or the namespace and name of the syncer's object. */
  readonly name: string;
  /** As the user would type it. Undefined if it has none here, as with a remote chart. */
  readonly folder: string | undefined;
  /** For a build: equal for two that are known to go to one cluster. */
  readonly cluster?: string;
  readonly rules: Rules;
  /** Why a change does not reach the cluster by itself. */
  readonly delay?: string | undefined;
  readonly items: readonly Resource[];
  readonly layout: Layout;
  /** For a build, whose layout knows no files: the repository that it is built from. */
  readonly around?: Pick<Layout, 'definitionsOf'>;
  readonly settings: PipelineSettings;
  /** Whether git ignores what it was read from, so that no value of it may be shown. */
  readonly isPrivate?: boolean;
  /** For a build: the secret texts in what it is made from. */
  readonly secrets?: () => readonly string[];
  readonly placeOf: (resource: Resource, field?: Path) => Pick<Place, 'file' | 'line'>;
}

/** One unit through the change. It lacks a version if the change adds or deletes it. */
export interface Pair {
  readonly before?: Version | undefined;
  readonly after?: Version | undefined;
  /** Whether the user has named both versions. */
  readonly isGiven?: boolean;
  /** Why a unit that has left the repository is not deleted from the cluster. */
  readonly stays?: Keeping | undefined;
  /** Why a unit is deleted although its syncer's object is not, as in "its release name changes". */
  readonly replacedSince?: string | undefined;
}

/** An object that a version would apply. */
export interface Applied extends Member {
  readonly version: Version;
  /** The CRDs of its kind. It may have to search the repository. */
  readonly crds: () => readonly Resource[];
  /** The file of one of them, unless its own unit applies that. */
  readonly fileOfCrd: (crd: Resource) => string | undefined;
}

export function isPackage({ form }: Version): boolean {
  return form === 'package';
}

export function describeUnit({ noun, name }: Pick<Version, 'noun' | 'name'>): string {
  return `${noun} ${name}`;
}

/** The place of a finding about an object. It has the namespace that a syncer gives the object. */
export function at(
  object: Pick<Applied, 'resource' | 'version'> & { readonly namespace?: string },
  field?: Path,
): Place {
  const { resource, version, namespace = '' } = object;
  const isPlacedBySyncer = version.form === 'build' && resource.namespace === '' && namespace !== '';
  return {
    resource: isPlacedBySyncer ? inNamespace(resource, namespace) : resource,
    field,
    ...version.placeOf(resource, field),
  };
}
