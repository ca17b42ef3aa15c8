/** `replacements`, and the older `vars`. Both copy a field's value elsewhere, and fail when a field is missing. */
import { getIn, isAbsent, itemsOf, type Node, Sequence, textIn, textOf } from '../../yaml';
import { EACH, type FieldPattern, isPlainPath, overlaps } from '../../kube/field-pattern';
import type { KustomizationEntry } from '../../kube/reference';
import { type BuildItem, withDoubt, withReferences, withValue } from './build-item';
import { withUsualKeys } from './keys';
import type { Kustomization } from './kustomization';
import { identityTest, idsOf, mapTargeted } from './targets';

const DEFAULT_FIELD = 'metadata.name';

/** The fields that tie an object to its evidence. */
const TIES = [
  ['metadata', 'name'],
  ['metadata', 'namespace'],
  ['spec', 'scaleTargetRef'],
];

const BRACKETED_OR_PLAIN = /\[([^\]]*)\]|((?:\\\.|[^.[])+)/g;

/** Reads `spec.containers.[name=web].image`, `spec.ports[0].port`, `labels.[a.b/c]` and `labels.a\.b/c`. */
function parseFieldPath(text: string): FieldPattern {
  return [...text.matchAll(BRACKETED_OR_PLAIN)].map(([, bracketed, plain = '']) => {
    const step = bracketed ?? plain.replaceAll('\\.', '.');
    const picksElements = /^(\d+|\*)$/.test(step) || bracketed?.includes('=') === true;
    return picksElements ? EACH : step;
  });
}

function noteReading(
  objects: readonly BuildItem[],
  source: Node | undefined,
  pattern: FieldPattern,
  entry: KustomizationEntry,
): BuildItem[] {
  const isSource = identityTest(source, idsOf);
  return objects.map((object) =>
    isSource(object) ? withReferences(object, [{ entry, pattern, effect: 'reads' }]) : object,
  );
}

/** The value to copy, if that is one whole field of one object. */
function valueOf(objects: readonly BuildItem[], source: Node | undefined, pattern: FieldPattern): Node | undefined {
  const [only, second] = objects.filter(identityTest(source, idsOf));
  const isWhole = isAbsent(getIn(source, ['options', 'delimiter']));
  return !second && isWhole && isPlainPath(pattern) ? only?.built.nodeAt(...pattern) : undefined;
}

function write(
  object: BuildItem,
  pattern: FieldPattern,
  value: Node | undefined,
  entry: KustomizationEntry,
): BuildItem {
  const noted = withReferences(object, [{ entry, pattern, effect: 'sets' }]);
  if (value && isPlainPath(pattern)) return withValue(noted, pattern, value);
  return TIES.some((tie) => overlaps(pattern, tie)) ? withDoubt(noted, entry.description) : noted;
}

function writeTarget(
  objects: readonly BuildItem[],
  target: Node,
  value: Node | undefined,
  entry: KustomizationEntry,
): BuildItem[] {
  const written = itemsOf(getIn(target, ['fieldPaths'])).flatMap((path) => textOf(path) ?? []);
  const patterns = (written.length > 0 ? written : [DEFAULT_FIELD]).map(parseFieldPath);
  const rejects = itemsOf(getIn(target, ['reject']));
  // Whether a reject's own selectors spare an object is not worked out, so then its new value is not known.
  const hasSelector = (reject: Node): boolean =>
    Boolean(textIn(reject, 'labelSelector') ?? textIn(reject, 'annotationSelector'));
  const rejections = rejects.filter((reject) => !hasSelector(reject)).map((reject) => identityTest(reject, idsOf));
  const isValueKnown = isAbsent(getIn(target, ['options', 'delimiter'])) && !rejects.some(hasSelector);

  return mapTargeted(objects, { target: getIn(target, ['select']), entry, knownBy: idsOf }, (object) => {
    if (rejections.some((isRejected) => isRejected(object))) return object;
    return patterns.reduce(
      (changed, pattern) => write(changed, pattern, isValueKnown ? value : undefined, entry),
      object,
    );
  });
}

function applyReplacement(
  objects: readonly BuildItem[],
  replacement: Node,
  entry: KustomizationEntry,
): readonly BuildItem[] {
  const source = getIn(replacement, ['source']);
  const pattern = parseFieldPath(textIn(source, 'fieldPath') ?? DEFAULT_FIELD);
  const value = source ? valueOf(objects, source, pattern) : getIn(replacement, ['sourceValue']);
  const read = source ? noteReading(objects, source, pattern, entry) : objects;
  return itemsOf(getIn(replacement, ['targets'])).reduce((all, target) => writeTarget(all, target, value, entry), read);
}

/** An entry is a replacement, or names a file with one or a list. */
export function applyReplacements(kustomization: Kustomization, objects: readonly BuildItem[]): readonly BuildItem[] {
  return kustomization.entries('replacements', 'a replacement').reduce((all, [node, entry]) => {
    const written = textIn(node, 'path');
    const documents = written === undefined ? [node] : kustomization.documentsAt(written);
    if (!documents) return all.map((object) => withDoubt(object, entry.description));
    const replacements = documents
      .map(withUsualKeys)
      .flatMap((document) => (document instanceof Sequence ? document.items : document));
    return replacements.reduce((replaced, replacement) => applyReplacement(replaced, replacement, entry), all);
  }, objects);
}

export function noteVariables(kustomization: Kustomization, objects: readonly BuildItem[]): readonly BuildItem[] {
  return kustomization.entries('vars', 'a variable').reduce((all, [node, entry]) => {
    const written = textIn(node, 'fieldref', 'fieldPath') ?? DEFAULT_FIELD;
    return noteReading(all, getIn(node, ['objref']), parseFieldPath(written), entry);
  }, objects);
}
