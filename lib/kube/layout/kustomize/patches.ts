/** A kustomization's patches, in all three spellings. */
import { Resource } from '../../../krm';
import { entriesOf, getIn, isAbsent, isTrue, Mapping, type Node, Sequence, textIn, textOf } from '../../../yaml';
import type { Entry } from '../reference';
import { hasEncryptedIdentity } from '../sops';
import { type Built, withDoubt } from './built';
import { isInline, parseInline } from './inline';
import { applyJsonPatch } from './json-patch';
import type { Kustomization } from './kustomization';
import { applyMergePatch } from './merge-patch';
import { firstOrCurrent, idsOf, mapTargeted, namespaceOrDefault } from './targets';

export type PatchKey = 'patches' | 'patchesStrategicMerge' | 'patchesJson6902';

/** The documents of a file that a kustomization names; undefined if it is out of sight or does not parse. */
export function documentsAt(kustomization: Kustomization, written: string): Node[] | undefined {
  const content = kustomization.files.read(kustomization.link(written).path);
  return content?.unparsed === undefined ? content?.documents.filter((document) => !isAbsent(document)) : undefined;
}

/** An entry is a path or the patch itself, or a map with either. */
function readPatch(kustomization: Kustomization, node: Node): Node[] | undefined {
  const text = textIn(node, 'patch');
  if (text !== undefined) return parseInline(text);
  const written = textOf(node) ?? textIn(node, 'path') ?? '';
  return isInline(written) ? parseInline(written) : documentsAt(kustomization, written);
}

/** Without a target, a patch means the object that it names, by any name that this has had. */
function isNamedBy(patch: Resource, object: Built): boolean {
  const isPatchesId = (id: Pick<Resource, 'name' | 'namespace'>): boolean =>
    id.name === patch.name && namespaceOrDefault(id) === namespaceOrDefault(patch);
  return !object.isDeleted && object.built.is(patch.group, patch.kind) && idsOf(object).some(isPatchesId);
}

function applyUntargeted(objects: readonly Built[], document: Node, entry: Entry): Built[] {
  const patch = document instanceof Mapping ? new Resource(document) : undefined;
  if (!patch || hasEncryptedIdentity(patch)) return objects.map((object) => withDoubt(object, entry.description));
  return objects.map((object) => (isNamedBy(patch, object) ? applyMergePatch(object, document, entry) : object));
}

function applyEntry(
  kustomization: Kustomization,
  objects: readonly Built[],
  node: Node,
  entry: Entry,
): readonly Built[] {
  const target = getIn(node, ['target']);
  const targeting = { target, entry, knownBy: firstOrCurrent };
  const documents = readPatch(kustomization, node);
  const mayChangeIdentity = entriesOf(getIn(node, ['options'])).some(([, allowed]) => isTrue(allowed));
  if (!documents || mayChangeIdentity)
    return mapTargeted(objects, targeting, (object) => withDoubt(object, entry.description));

  return documents.reduce((patched, document) => {
    if (isAbsent(target)) return applyUntargeted(patched, document, entry);
    return mapTargeted(patched, targeting, (object) =>
      document instanceof Sequence ? applyJsonPatch(object, document, entry) : applyMergePatch(object, document, entry),
    );
  }, objects);
}

export function applyPatches(kustomization: Kustomization, objects: readonly Built[], key: PatchKey): readonly Built[] {
  const entries = kustomization.entries(key, 'a patch');
  return entries.reduce((patched, [node, entry]) => applyEntry(kustomization, patched, node, entry), objects);
}
