/** Decides whether a field that is recorded as a controller's has to stay in the manifest all the same. */
import type { Resource } from '../../krm';
import { entriesOf, itemsOf, type Path } from '../../yaml';
import { mayBeAtomic } from '../atomic-fields';
import { isBuiltin } from '../kinds';
import { type DefinitionFinder, requiresKey, schemasAt } from '../schemas';
import { type Claim, needAround } from './claim';
import { isRequired } from './required-fields';

function isRequiredBy(crds: readonly Resource[], manifest: Resource, path: Path): boolean {
  const key = path.at(-1);
  return typeof key === 'string' && schemasAt(crds, manifest, path.slice(0, -1)).some((each) => requiresKey(each, key));
}

function hasEntries(manifest: Resource, path: Path): boolean {
  const value = manifest.nodeAt(...path);
  return itemsOf(value).length + entriesOf(value).length > 0;
}

/** As a sentence. `byRules` are the built-in rules' claims on the manifest. */
export function whyNeeded(
  manifest: Resource,
  path: Path,
  byRules: readonly Claim[],
  definitionsOf: DefinitionFinder,
): string | undefined {
  if (isRequired(manifest, path)) return 'The API server refuses the object without it.';
  const need = needAround(path, byRules);
  if (need) return need.reason;
  if (path[0] === 'spec' && path.at(-1) === 'image') return 'A new object would lack its image.';

  // Finding CRDs means searching the repository, and they have no say in metadata.
  const crds = isBuiltin(manifest) || path[0] === 'metadata' ? [] : definitionsOf(manifest);
  if (isRequiredBy(crds, manifest, path)) return 'Its CustomResourceDefinition requires it.';
  if (hasEntries(manifest, path) && mayBeAtomic(manifest, path, crds))
    return 'It is owned as one value, so your own entries would go with it.';
  return undefined;
}
