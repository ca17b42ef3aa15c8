/** What the code here needs to know about objects' files and where they go. `lib/repo/layout` works it out. */
import type { Resource } from '../krm';
import type { Variant } from './deployment';

export interface FileFacts {
  /** A patch, say, only looks like an object. */
  holdsObjects(resource: Resource): boolean;
  /** The folder of the outermost package, among the items, that holds the object. */
  rootPackageOf(resource: Resource): string | undefined;
  /** The namespaces that Config Sync gives an object that states none, by its folder. */
  folderNamespacesOf(resource: Resource): readonly string[];
  /** The objects of a group and namespace in all files of the object's root package, or in those of no package. */
  objectsAround(resource: Resource, group: string, namespace: string): readonly Resource[];
}

export interface Destinations {
  /** The object in every deployment that keeps it. */
  arrivalsOf(resource: Resource): Variant[];
  /** The object under the names that a cluster knows. Where overlays build it, the package around them is not applied. */
  appliedOf(resource: Resource): Variant[];
}
