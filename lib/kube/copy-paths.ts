/** The files in which propagate-objects puts what it makes, from the folder of its package. */
import { once, type Resource } from '../krm';
import { builtinKinds } from './kinds';
import { sha256 } from './names';

/** The first built-in kind of a name needs no group to tell it apart. */
const plainGroups = once(
  () =>
    new Map(
      builtinKinds()
        .toReversed()
        .map(({ kind, group }) => [kind, group]),
    ),
);

function folderFor(namespace: string): string {
  const reservedOnWindows = /^(con|prn|aux|nul|com\d|lpt\d)$/.test(namespace);
  return `propagated/${namespace}${reservedOnWindows ? '_' : ''}`;
}

const LONGEST_NAME_PART = 60;
const HASH_LENGTH = 12;

function safeInFileName(text: string, unsafe: RegExp): string {
  return text.toLowerCase().replace(unsafe, '-').slice(0, LONGEST_NAME_PART);
}

/** `<kind>_<name>.yaml`, with a hash of the whole identity wherever that alone could collide or be unsafe. */
function fileNameFor({ group, kind, name }: Resource): string {
  const stem = `${safeInFileName(kind, /[^a-z\d]+/g)}_${safeInFileName(name, /[^a-z\d.-]+/g)}`;
  const isUnambiguous = plainGroups().get(kind) === group && stem === `${kind.toLowerCase()}_${name}`;
  if (isUnambiguous) return `${stem}.yaml`;
  const hash = sha256(JSON.stringify([group, kind, name])).slice(0, HASH_LENGTH);
  return `${stem}_${hash}.yaml`;
}

/** `object` is the source or the copy, which differ only in their namespaces. */
export function pathOfCopy(object: Resource, namespace: string): string {
  return `${folderFor(namespace)}/${fileNameFor(object)}`;
}

export function pathOfNamespace(name: string): string {
  return `${folderFor(name)}/namespace.yaml`;
}
