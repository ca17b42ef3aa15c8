/** Decides which of a manifest's fields another manager holds in the cluster, and whether the two fight over them. */
import type { Resource } from '../../lib/krm';
import { isNeverAtomic } from '../../lib/kube/atomic-fields';
import { isBuiltin } from '../../lib/kube/kinds';
import { statedKey, storedKey } from '../../lib/kube/pairing';
import { REPLICAS } from '../../lib/kube/retention/pods';
import { formatKey, isAbsent, Mapping, type Node, type Path, Sequence, textOf } from '../../lib/yaml';
import { elementsOf, type KeyReader } from './elements';
import { type Owners, ownersOf } from './managed-fields';
import { isSameValue, isUnreadable } from './values';

/** A field that the manifest declares and another manager owns. */
export interface HeldField {
  /** In the manifest. */
  readonly path: Path;
  /** The same as JSONPath, with list elements by their keys. Undefined if one of them has none. */
  readonly byKeys: string | undefined;
  readonly managers: readonly string[];
  /**
   * It is contested if no syncer owns it too and the values differ; edited if that is the work of kubectl commands
   * alone; uncertain if the manifest's value cannot be read. A count that was scaled to zero has no manager.
   */
  readonly standing: 'contested' | 'edited' | 'zeroed' | 'shared' | 'uncertain';
  readonly declared: Node;
  readonly live: Node;
}

/** One field, as managedFields, the manifest and the cluster have it. */
interface ManagedField {
  readonly owners: Owners;
  readonly path: Path;
  readonly byKeys: string | undefined;
  readonly declared: Node | undefined;
  readonly live: Node | undefined;
  /** For a list element, the fields that identify it. They are nobody's to take. */
  readonly keys?: readonly string[];
}

const KEY_PREFIX = 'f:';

/**
 * An entry that ends at a map or list owns either all of it as one value, or just the bare container. Only the bare
 * container has owners further in, or was created empty. A selector is one value even then.
 */
function isOneValue({ owners, path, live, keys }: ManagedField): boolean {
  if (owners.inside.size > 0) return false;
  if (!(live instanceof Mapping)) return true;
  if (keys || isNeverAtomic(path)) return false;
  return live.size > 0 || /selector$/i.test(String(path.at(-1)));
}

function fieldsInside(
  { owners, path, byKeys, declared, live, keys = [] }: ManagedField,
  readKey: KeyReader,
): ManagedField[] {
  const extended = (step: string | undefined): string | undefined =>
    byKeys === undefined || step === undefined ? undefined : byKeys + step;
  if (declared instanceof Sequence && live instanceof Sequence) {
    return elementsOf(owners, declared, live, readKey).map(({ position, selector, ...element }) => ({
      ...element,
      path: [...path, position],
      byKeys: extended(selector),
      declared: declared.items[position],
    }));
  }
  if (!(declared instanceof Mapping && live instanceof Mapping)) return [];
  return declared.entries().flatMap(([key, value]) => {
    const inner = owners.inside.get(KEY_PREFIX + key);
    if (!inner || keys.includes(key)) return [];
    return {
      owners: inner,
      path: [...path, key],
      byKeys: extended(formatKey(key)),
      declared: value,
      live: live.get(key),
    };
  });
}

function heldAt(field: ManagedField, readKey: KeyReader): HeldField[] {
  const { owners, path, declared, live } = field;
  if (!declared || !live || isAbsent(declared)) return [];
  const isByHand = owners.others.size === 0;
  const managers = [...(isByHand ? owners.byHand : owners.others)];
  if (managers.length === 0 || !isOneValue(field)) {
    return fieldsInside(field, readKey).flatMap((inner) => heldAt(inner, readKey));
  }

  let standing: HeldField['standing'] = isByHand ? 'edited' : 'contested';
  if (owners.hasSyncer || isSameValue(declared, live, path)) standing = 'shared';
  else if (isUnreadable(declared)) standing = 'uncertain';
  if (isByHand && standing === 'shared') return [];
  return [{ path, byKeys: field.byKeys?.replace(/^\./, ''), managers, standing, declared, live }];
}

/** Scaling to zero takes the count from its owners and gives it to nobody, since a Scale object leaves a 0 out. */
function zeroedCount(manifest: Resource, live: Resource, owners: Owners): HeldField[] {
  const [declared, zero] = [manifest.nodeAt(...REPLICAS), live.nodeAt(...REPLICAS)];
  if (!declared || !zero || textOf(zero) !== '0' || !/^[1-9]\d*$/.test(textOf(declared) ?? '')) return [];
  if (owners.inside.get('f:spec')?.inside.has('f:replicas')) return [];
  return [{ path: REPLICAS, byKeys: REPLICAS.join('.'), managers: [], standing: 'zeroed', declared, live: zero }];
}

/** In the manifest's order. `syncers` are further managers that write what the manifests say. */
export function heldFields(manifest: Resource, live: Resource, syncers: readonly string[]): HeldField[] {
  const owners = ownersOf(live, syncers);
  // A CRD may give a key any default, and the live object shows which.
  const readKey = isBuiltin(live) ? storedKey : statedKey;
  const held = heldAt({ owners, path: [], byKeys: '', declared: manifest.node, live: live.node }, readKey);
  return [...zeroedCount(manifest, live, owners), ...held];
}
