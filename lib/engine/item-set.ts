/** The objects that a function adds and deletes. */
import { posix } from 'node:path';
import { groupBy, type Matcher, once, Resource } from '../krm';
import { mappingFromPlain } from '../krm/plain';
import { idKey } from '../kube/object-id';

/** The file that kpt gives a new object which names none. */
export function usualFileOf({ kind, namespace, name }: Resource): string {
  return posix.join(namespace, `${kind.toLowerCase()}_${name}.yaml`);
}

export class ItemSet {
  private readonly added: Resource[] = [];
  private readonly dropped = new Set<Resource>();
  private readonly byId = once(() => new Map<string, Resource[]>(groupBy(this.objects, idKey)));

  constructor(
    private readonly given: readonly Resource[],
    private readonly objects: readonly Resource[],
    private readonly isLeftAlone: Matcher,
  ) {}

  /**
   * Adds an object to the root package, in the file at `path`. If that file has it already, or without a path any file,
   * a subpackage's too, it replaces that one. So a function that makes an object on each run makes it once.
   */
  readonly add = (object: object, path?: string): Resource => {
    const fresh: Resource = new Resource(mappingFromPlain(object), () => ({
      path: path ?? usualFileOf(fresh),
      package: '.',
    }));
    const isSame = (item: Resource): boolean =>
      !this.dropped.has(item) && (path === undefined || (item.location.path ?? path) === path);
    const key = idKey(fresh);
    const namesakes = this.byId().get(key) ?? [];
    const existing = namesakes.find(isSame);
    if (existing) {
      if (!this.isLeftAlone(existing)) existing.merge(fresh.node);
      return existing;
    }
    this.added.push(fresh);
    this.byId().set(key, [...namesakes, fresh]);
    return fresh;
  };

  readonly drop = (resource: Resource): void => {
    this.dropped.add(resource);
  };

  get items(): readonly Resource[] {
    const { given, added, dropped } = this;
    return added.length + dropped.size === 0 ? given : given.concat(added).filter((item) => !dropped.has(item));
  }
}
