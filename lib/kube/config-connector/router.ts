/** The one way to ask which controller Config Connector gives an object. */
import { anyOf, type Matcher, type Resource } from '../../krm';
import type { Variant } from '../deployment';
import type { Destinations, FileFacts } from '../placement';
import { type InstallationOptions, Installations } from './installation';
import { RoutedObject } from './routing';

/** The objects at hand, and where they go. A function's context is one. */
export interface Scope {
  readonly items: readonly Resource[];
  readonly layout: FileFacts;
  readonly deployments: Destinations;
}

export interface RouterOptions extends InstallationOptions {
  /** Kinds with a direct controller that the table does not know, as `Kind` or `Kind.group`. */
  readonly directKinds?: readonly string[] | undefined;
}

/**
 * Ask it about objects that pass `isCloudResource`. It reads nothing until then, and never fails: in a release that is
 * unreadable or older than the table, the controller is `unknown`.
 */
export class Router {
  private readonly installations: Installations;
  private readonly isDirectKind: Matcher;

  constructor(
    private readonly scope: Scope,
    options: RouterOptions = {},
  ) {
    this.installations = new Installations(scope.items, scope.layout, options);
    this.isDirectKind = anyOf(options.directKinds ?? []);
  }

  /** The object as one deployment gives it to the cluster. Its effective controller is `route.controller`. */
  asBuilt(variant: Variant): RoutedObject {
    return new RoutedObject(variant.built, this.installations.of(variant), this.isDirectKind);
  }

  /** The object as its file has it, with later edits, under one deployment's installation. */
  asWritten(variant: Variant): RoutedObject {
    return new RoutedObject(variant.resource, this.installations.of(variant), this.isDirectKind);
  }

  /** The object as built in each deployment that it arrives in. */
  everywhere(resource: Resource): RoutedObject[] {
    return this.scope.deployments.arrivalsOf(resource).map((variant) => this.asBuilt(variant));
  }
}
