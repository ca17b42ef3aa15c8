/** The settings that Flux writes into a kustomization. */
import {
  child,
  entriesOf,
  itemsOf,
  Mapping,
  type Node,
  Sequence,
  textIn,
  toMapping,
  writeDocuments,
  writeJson,
} from '../../yaml';
import { appendTo } from '../edit-kustomization';

/** Older versions of Flux's API have two more lists, whose patches are data instead of text. */
function patchesIn(settings: Node | undefined): Node[] {
  const listed = (key: string): readonly Node[] => itemsOf(child(settings, key));
  const merging = listed('patchesStrategicMerge').map((patch) => toMapping({ patch: writeDocuments([patch]) }));
  const operating = listed('patchesJson6902').map((each) =>
    toMapping({ target: child(each, 'target'), patch: writeJson(child(each, 'patch') ?? Sequence.of([])) }),
  );
  return [...listed('patches'), ...merging, ...operating];
}

/** An entry merges into the kustomization's own for the same image. */
function withImage(kustomization: Mapping, image: Node): Mapping {
  const images = itemsOf(kustomization.get('images'));
  const position = images.findIndex((each) => textIn(each, 'name') === textIn(image, 'name'));
  if (position < 0) return appendTo(kustomization, 'images', [image]);
  const merged = Mapping.of([...entriesOf(images[position]), ...entriesOf(image)]);
  return kustomization.with('images', Sequence.of(images.with(position, merged)));
}

/** `settings` is a Kustomization's `spec`, or the `kustomize` of a HelmRelease's post-renderer. */
export function withPatchesAndImages(kustomization: Mapping, settings: Node | undefined): Mapping {
  const patched = appendTo(kustomization, 'patches', patchesIn(settings));
  return itemsOf(child(settings, 'images')).reduce(withImage, patched);
}
