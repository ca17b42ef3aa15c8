/** Which objects a patch or a replacement is aimed at. */
import { ANNOTATIONS, LABELS, type Resource } from '../../krm';
import { type Node, textIn } from '../../yaml';
import { parseRequirement, termsOf } from '../../kube/label-selector';
import { namespaceOrDefault } from '../../kube/object-id';
import type { KustomizationEntry, Reference } from '../../kube/reference';
import { type BuildItem, type Id, withDoubt, withReferences } from './build-item';

type Test = (text: string) => boolean;

/** Each field of a target is a regular expression for the whole value, and a missing one matches any. */
function testFor(pattern: string | undefined): Test {
  if (!pattern) return () => true;
  try {
    const expression = new RegExp(`^(?:${pattern})$`);
    return (text) => expression.test(text);
  } catch {
    // Go reads a few forms that JavaScript does not. Taking them for a match keeps fields where they are.
    return () => true;
  }
}

export function versionOf({ apiVersion }: Resource): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1);
}

export function idsOf({ earlierIds, built }: BuildItem): Id[] {
  return [...earlierIds, built];
}

/** A patch knows an object by its first and its current name, and a replacement by any that it has had. */
type KnownBy = (object: BuildItem) => readonly Id[];

export const firstOrCurrent: KnownBy = ({ earlierIds, built }) => [...earlierIds.slice(0, 1), built];

/** Whether an object has the type, name and namespace that a target asks for. */
export function identityTest(target: Node | undefined, knownBy: KnownBy): (object: BuildItem) => boolean {
  const field = (key: string): Test => testFor(textIn(target, key));
  const group = field('group');
  const version = field('version');
  const kind = field('kind');
  const name = field('name');
  const namespace = field('namespace');
  return (object) => {
    const { built, isDeleted } = object;
    if (isDeleted || !kind(built.kind) || !group(built.group) || !version(versionOf(built))) return false;
    const ids = knownBy(object);
    return ids.some((id) => name(id.name)) && ids.some((id) => namespace(namespaceOrDefault(id)));
  };
}

type SelectorReference = Reference & Required<Pick<Reference, 'selects'>> & { readonly pattern: readonly string[] };

/** One for each requirement of the target's label and annotation selectors; undefined for one that cannot be read. */
function selectorReferences(target: Node | undefined, entry: KustomizationEntry): (SelectorReference | undefined)[] {
  return Object.entries({ labelSelector: LABELS, annotationSelector: ANNOTATIONS }).flatMap(([key, map]) =>
    termsOf(textIn(target, key) ?? '').map((term): SelectorReference | undefined => {
      const requirement = parseRequirement(term);
      return requirement && { entry, pattern: [...map, requirement.key], effect: 'reads', selects: requirement.holds };
    }),
  );
}

/**
 * Changes the objects that a target selects. Each object of the right type and name, selected or not, gets references to
 * the labels and annotations that the target looks at, since an edit to those could change what is selected.
 */
export function mapTargeted(
  objects: readonly BuildItem[],
  { target, entry, knownBy }: { target: Node | undefined; entry: KustomizationEntry; knownBy: KnownBy },
  change: (object: BuildItem) => BuildItem,
): BuildItem[] {
  const hasIdentity = identityTest(target, knownBy);
  const requirements = selectorReferences(target, entry);
  const readable = requirements.filter((requirement) => requirement !== undefined);
  return objects.map((object) => {
    if (!hasIdentity(object)) return object;
    if (readable.length < requirements.length) return withDoubt(object, entry.description);
    const isSelected = readable.every(({ pattern, selects }) => selects(object.built.text(...pattern)));
    const lookedAt = withReferences(object, readable);
    return isSelected ? change(lookedAt) : lookedAt;
  });
}
