/** A kustomization's patches, in all three spellings. */
import { Document, type Resource } from '../../krm';
import { entriesOf, getIn, isAbsent, isTrue, type Node, Sequence, Stream, textIn, textOf } from '../../yaml';
import type { KustomizationEntry } from '../../kube/reference';
import { hasEncryptedIdentity } from '../../kube/sops';
import { type Id, isClusterScoped, type BuildItem, withDoubt } from './build-item';
import { applyJsonPatch } from './json-patch';
import type { PatchKey } from './keys';
import { isInline, type Kustomization } from './kustomization';
import { applyMergePatch } from './merge-patch';
import { namespaceOrDefault } from '../../kube/object-id';
import { firstOrCurrent, idsOf, mapTargeted } from './targets';

/** An entry is a path or the patch itself, or a map with either. */
function readPatch(kustomization: Kustomization, node: Node): readonly Node[] | undefined {
  const text = textIn(node, 'patch') ?? textIn(node, 'jsonOp');
  if (text !== undefined) return Stream.tryToRead(text)?.filledDocuments;
  const written = textOf(node) ?? textIn(node, 'path') ?? '';
  return isInline(written) ? Stream.tryToRead(written)?.filledDocuments : kustomization.documentsAt(written);
}

/** Without a target, a patch means the object that it names, by any name that this has had. */
function applyUntargeted(objects: readonly BuildItem[], patch: Resource, entry: KustomizationEntry): BuildItem[] {
  if (hasEncryptedIdentity(patch)) return objects.map((object) => withDoubt(object, entry.description));
  const hasName = ({ name }: Id): boolean => name === patch.name;
  const isMeant = (id: Id): boolean => hasName(id) && namespaceOrDefault(id) === namespaceOrDefault(patch);
  const namesakes = objects.filter(
    (object) => !object.isDeleted && object.built.is(patch.group, patch.kind) && idsOf(object).some(hasName),
  );
  const meant = namesakes.filter((object) => idsOf(object).some(isMeant) || isClusterScoped(object.built));
  return objects.map((object) => {
    if (meant.includes(object)) return applyMergePatch(object, patch.node, entry);
    // kustomize fails on a patch that means nothing, so if it builds, it has found one of these after all.
    return meant.length === 0 && namesakes.includes(object) ? withDoubt(object, entry.description) : object;
  });
}

export function applyPatchEntry(
  kustomization: Kustomization,
  objects: readonly BuildItem[],
  node: Node,
  entry: KustomizationEntry,
): readonly BuildItem[] {
  const target = getIn(node, ['target']);
  const targeting = { target, entry, knownBy: firstOrCurrent };
  const documents = readPatch(kustomization, node);
  const mayChangeIdentity = entriesOf(getIn(node, ['options'])).some(([, allowed]) => isTrue(allowed));
  if (!documents || mayChangeIdentity)
    return mapTargeted(objects, targeting, (object) => withDoubt(object, entry.description));

  return documents.reduce((patched, document) => {
    if (isAbsent(target))
      return new Document(document).resources.reduce((all, patch) => applyUntargeted(all, patch, entry), patched);
    return mapTargeted(patched, targeting, (object) =>
      document instanceof Sequence ? applyJsonPatch(object, document, entry) : applyMergePatch(object, document, entry),
    );
  }, objects);
}

export function applyPatches(
  kustomization: Kustomization,
  objects: readonly BuildItem[],
  key: PatchKey,
): readonly BuildItem[] {
  const entries = kustomization.entries(key, 'a patch');
  return entries.reduce((patched, [node, entry]) => applyPatchEntry(kustomization, patched, node, entry), objects);
}
