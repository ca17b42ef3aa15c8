/** Config Sync copies an object into each namespace that its folder or its NamespaceSelector reaches. */
import type { Resource } from '../../krm';
import { isSelectedBy } from '../../kube/label-selector';
import { inNamespace } from '../../kube/namespace';
import { Unbuildable } from '../site';

export const CONFIG_MANAGEMENT = 'configmanagement.gke.io';

export class NamespaceSelectors {
  private readonly byName: ReadonlyMap<string, Resource>;

  constructor(objects: readonly Resource[]) {
    const selectors = objects.filter((object) => object.is(CONFIG_MANAGEMENT, 'NamespaceSelector'));
    this.byName = new Map(selectors.map((selector) => [selector.name, selector]));
  }

  /** A copy for each of the Namespaces that the object's selector picks. Undefined if it names no selector. */
  copiesOf(object: Resource, namespaces: readonly Resource[]): Resource[] | undefined {
    const name = object.annotation(`${CONFIG_MANAGEMENT}/namespace-selector`);
    if (name === undefined) return undefined;
    const selector = this.byName.get(name);
    if (!selector) {
      throw new Unbuildable('broken', `${object.toString()} names the NamespaceSelector ${name}, which is not there`);
    }
    // A dynamic selector also picks Namespaces that only the cluster has. One more copy stands for those.
    const unknown = selector.text('spec', 'mode') === 'dynamic' ? [`(selected by ${name})`] : [];
    const picked = namespaces
      .filter((namespace) => isSelectedBy(selector.nodeAt('spec', 'selector'), namespace))
      .map((namespace) => namespace.name);
    return [...picked, ...unknown].map((namespace) => inNamespace(object, namespace));
  }
}
