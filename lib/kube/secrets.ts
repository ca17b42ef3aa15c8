/** Decides what no output may show: Secrets, credentials, and the text of files that git ignores. */
import type { Resource } from '../krm';
import {
  child,
  entriesOf,
  getIn,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  Scalar,
  textIn,
  textOf,
  unicodeEscape,
  writeInline,
} from '../yaml';
import { describesCredential, embedsCredential, mayBeCredential, namesCredential } from './credentials';
import type { BuiltObject } from './deployment';
import { isEncrypted } from './sops';

/** What is known of the file that something was read from. */
export interface Origin {
  /** git ignores it, which is how people keep a file to themselves. */
  readonly isIgnored: boolean;
}

/** For what is in no file, or in none that is known. */
export const NO_FILE: Origin = { isIgnored: false };

/** A built object has values from its own file, and from each kustomization that has changed it. */
export function originOf({ resource, references }: BuiltObject, isInIgnoredFile: (each: Resource) => boolean): Origin {
  return { isIgnored: isInIgnoredFile(resource) || references.some(({ entry }) => isInIgnoredFile(entry.holder)) };
}

export interface SecretPart {
  readonly path: Path;
  /** A whole Secret, or one value. */
  readonly node: Node;
}

const DATA_KEYS = ['data', 'stringData'];

/** These say where the values are kept. Only with a template for the Secret can they hold one. */
function onlyPointsToValues(node: Node): boolean {
  const isPointer = ['ExternalSecret', 'SecretManagerSecret'].includes(textIn(node, 'kind') ?? '');
  return isPointer && !getIn(node, ['spec', 'target', 'template']);
}

/** Kinds that wrap a Secret end in its name. A mere reference has a kind too, but no content. */
function isSecretObject(node: Node): boolean {
  const hasContent = (key: string): boolean => child(node, key) instanceof Mapping;
  return (
    (textIn(node, 'kind')?.endsWith('Secret') ?? false) &&
    ['metadata', ...DATA_KEYS].some(hasContent) &&
    !onlyPointsToValues(node)
  );
}

/** As a last-applied annotation or an inline patch may. */
function embedsSecretObject(text: string): boolean {
  return /\bkind"?: *"?\w*Secret\b/.test(text) && /\b(data|stringData)"?:/.test(text);
}

/** For any text: a string's value, or a comment. */
export function isSecretText(text: string): boolean {
  return embedsCredential(text) || embedsSecretObject(text);
}

/** The keys that say what a `value` beside them is: in a variable, a header or an operation of a JSON Patch. */
const NAMING_KEYS = ['name', 'key', 'path'];

/** As in `password: {name: db, key: admin}`. A `key` that stands alone may be the credential itself. */
function isPartOfReference(map: Node, key: string): boolean {
  if (key === 'key') return ['name', 'secretName'].some((each) => child(map, each));
  return describesCredential(key);
}

/** `isMarked` says so of the map itself, as for `passwords: {admin: x}`. */
function marksValue(map: Node, key: string, path: Path, isMarked: boolean): boolean {
  if (key === 'value') return isMarked || NAMING_KEYS.some((each) => namesCredential(textIn(map, each) ?? ''));
  // A kustomization holds a Secret's data in these two ways.
  if (key === 'literals') return path.at(-2) === 'secretGenerator';
  if (key === 'patch') return textIn(map, 'target', 'kind') === 'Secret';
  // In an ExternalSecret, this names a key of the Secret to be made.
  if (key === 'secretKey' && child(map, 'remoteRef')) return false;
  // A schema lists fields by name, and has no value for them but a default.
  if (path.at(-1) === 'properties' && path.includes('openAPIV3Schema')) {
    return namesCredential(key) && getIn(map, [key, 'default']) !== undefined;
  }
  return namesCredential(key) || (isMarked && !isPartOfReference(map, key));
}

/** As in `args: [--token, x]`. */
function isValueOfOption(item: Node | undefined, previous: Node | undefined): boolean {
  const option = textOf(previous) ?? '';
  return /^--?[\w.-]+$/.test(option) && namesCredential(option) && !textOf(item)?.startsWith('--');
}

/** Whether what stands at `step` in the node has a credential's name. `isMarked` says the same of the node itself. */
function marksChild(node: Node, step: string | number, path: Path, isMarked: boolean): boolean {
  if (typeof step === 'string') return marksValue(node, step, path, isMarked);
  const items = itemsOf(node);
  return isMarked || isValueOfOption(items[step], items[step - 1]);
}

function partsIn(node: Node, path: Path, isMarked: boolean): SecretPart[] {
  if (node instanceof Scalar) {
    const text = textOf(node) ?? '';
    return (isMarked && mayBeCredential(text)) || isSecretText(text) ? [{ path, node }] : [];
  }
  if (isSecretObject(node)) return [{ path, node }];
  return [...itemsOf(node).entries(), ...entriesOf(node)].flatMap(([step, inner]) =>
    partsIn(inner, [...path, step], marksChild(node, step, path, isMarked)),
  );
}

/** Whether nothing of a file may be shown, not even a comment outside its documents. */
export function isSecretFile(origin: Origin): boolean {
  return origin.isIgnored;
}

/** A Secret counts as a whole, since its annotations and comments may repeat its data. */
export function secretPartsOf(document: Node, origin: Origin): SecretPart[] {
  return isSecretFile(origin) ? [{ path: [], node: document }] : partsIn(document, [], false);
}

const KEYS_OF_VALUES = [...DATA_KEYS, 'annotations'];

function valuePathsIn(node: Node, path: Path, isSecretValue: boolean): Path[] {
  if (node instanceof Scalar) return isSecretValue && mayBeCredential(textOf(node) ?? '') ? [path] : [];
  return [...itemsOf(node).entries(), ...entriesOf(node)].flatMap(([step, inner]) =>
    valuePathsIn(inner, [...path, step], isSecretValue || KEYS_OF_VALUES.includes(String(step))),
  );
}

/** The single values to take out of a copy, which still has to say what each Secret is. */
export function secretValuesOf(document: Node): Path[] {
  return partsIn(document, [], false).flatMap(({ node, path }) =>
    node instanceof Scalar ? [path] : valuePathsIn(node, path, false),
  );
}

/** A shorter text would be found in ordinary words. */
const SHORTEST_TELLING_SECRET = 4;

/** As it is, and as it stands between the quotes of YAML and of JSON. */
function spellingsOf(text: string): string[] {
  const inJson = JSON.stringify(text).slice(1, -1);
  return [text, text.replaceAll("'", "''"), inJson, inJson.replace(/[^ -~]/g, unicodeEscape)];
}

/** What to take out of a text that a program has made of the document: each secret value, its lines, and what it encodes. */
export function secretTextsOf(document: Node): string[] {
  const values = secretValuesOf(document).flatMap((path) => {
    const value = textIn(document, ...path) ?? '';
    const meanings = path.at(-2) === 'data' ? [value, Buffer.from(value, 'base64').toString()] : [value];
    return [...meanings.flatMap(spellingsOf), writeInline(getIn(document, path) ?? '').replace(/^["']|["']$/g, '')];
  });
  const lines = values.flatMap((value) => value.split('\n').map((line) => line.trim()));
  return lines.filter(({ length }) => length >= SHORTEST_TELLING_SECRET);
}

/** It looks only along the path, since one large object may be asked about each of its fields. */
function isSecretAt(document: Node, path: Path, value: Node | undefined): boolean {
  let node: Node | undefined = document;
  let isMarked = false;
  for (const [depth, step] of path.entries()) {
    if (!node) break;
    const way = path.slice(0, depth);
    if (node instanceof Scalar || isSecretObject(node)) return partsIn(node, way, isMarked).length > 0;
    isMarked = marksChild(node, step, way, isMarked);
    node = child(node, step);
  }
  return value !== undefined && partsIn(value, path, isMarked).length > 0;
}

/** Tells whether the value at a path of the document is secret, or has something secret in it. */
export function secretTest(document: Node, origin: Origin): (path: Path) => boolean {
  return (path) => isSecretFile(origin) || isSecretAt(document, path, getIn(document, path));
}

/** The same for one path of an object, or for another `value` in that place. What SOPS has encrypted is in the clear in a cluster. */
export function isSecret(object: Resource, path: Path, origin: Origin, value = object.nodeAt(...path)): boolean {
  return isEncrypted(object) || isSecretFile(origin) || isSecretAt(object.node, path, value);
}
