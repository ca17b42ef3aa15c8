/** Puts a held field into words, at the place in the file that declares it. */
import type { Resource, Result } from '../../lib/krm';
import { equal, formatPath, type Path } from '../../lib/yaml';
import { overlaps } from '../../lib/kube/field-pattern';
import type { Variant } from '../../lib/kube/deployment';
import { isSecret, type Origin } from '../../lib/kube/secrets';
import { NEW_ELEMENT, pairPath } from '../../lib/kube/pairing';
import type { HeldField } from './contest';
import { messages } from './messages';
import { showDifference } from './values';

/** Patches may have moved list elements. For one that the file lacks, the place is its list. */
export function placeOf({ resource, built }: Variant, path: Path): { resource: Resource; field: Path } {
  const firstPosition = path.findIndex((step) => typeof step === 'number');
  if (built === resource || firstPosition < 0) return { resource, field: path };
  const paired = pairPath(path, built.node, resource.node);
  if (paired === 'keyless') return { resource, field: path };
  const isInFile = paired !== 'unlisted' && !paired.includes(NEW_ELEMENT);
  return { resource, field: isInFile ? paired : path.slice(0, firstPosition) };
}

/** The file, unless a kustomization has put another value in. */
function sourceOf(variant: Variant, { path, declared }: HeldField): string {
  const { resource, references } = variant;
  const isFromFile = equal(resource.nodeAt(...placeOf(variant, path).field), declared);
  const setter = references.findLast(({ effect, pattern }) => effect === 'sets' && overlaps(pattern, path));
  return setter && !isFromFile ? setter.entry.description : 'the manifest';
}

function describeValues(variant: Variant, field: HeldField, origin: Origin): string {
  const { path, managers, declared, live } = field;
  const source = sourceOf(variant, field);
  const others = managers.join(' and ');
  // Only the live value may have a credential in it.
  if ([declared, live].some((value) => isSecret(variant.built, path, origin, value))) {
    return `${others} has set another value than ${source} (secret values are not shown)`;
  }
  const shown = showDifference(declared, live, path);
  const inside = shown.path.length > path.length ? ` at ${formatPath(shown.path)}` : '';
  return `${source} has ${shown.declared}${inside}, but ${others} has set ${shown.live}`;
}

export function describeField(variant: Variant, live: Resource, field: HeldField, origin: Origin): Result {
  const about = { ...placeOf(variant, field.path), object: live, managers: field.managers.join(' and ') };
  if (field.standing === 'shared') return messages.result('shared-field', about);
  if (field.standing === 'uncertain') return messages.result('perhaps-contested', about);
  if (field.standing === 'zeroed') return messages.result('scaled-to-zero', about);
  const code = field.standing === 'edited' ? 'changed-by-hand' : 'contested-field';
  return messages.result(code, { ...about, values: describeValues(variant, field, origin) });
}
