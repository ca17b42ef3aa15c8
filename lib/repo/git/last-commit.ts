/** Finds what git's last commit has of an object, also if the object has moved to another file since. */
import { Document, memoized, once, type Resource } from '../../krm';
import { idKey, ObjectIndex, withoutNamespace } from '../../kube/object-id';
import { readIfKrm } from '../read/read';
import { type Tree, unlessUnreadable } from '../tree/tree';
import { lastCommit } from './base';
import { Revision } from './revision';
import type { View } from './view';

/** Undefined if the file cannot be read, as when git stores it encrypted. */
function objectsIn(tree: Tree, file: string): Resource[] | undefined {
  if (!tree.stat(file)) return [];
  const documents = unlessUnreadable(() => readIfKrm(tree, file))?.stream.documents;
  return documents?.flatMap((node) => new Document(node).resources);
}

function indexOf(objects: readonly Resource[]): ObjectIndex<Resource> {
  return new ObjectIndex(objects, (object) => object);
}

/** A namespace that only one of two versions states is no difference. */
function versionsIn(index: ObjectIndex<Resource>, object: Resource): Resource[] {
  const mayBeSame = ({ namespace }: Resource): boolean =>
    namespace === object.namespace || namespace === '' || object.namespace === '';
  return index.named(withoutNamespace(object)).filter(mayBeSame);
}

export class LastCommit {
  private readonly revision: Revision;

  constructor(view: View, top: string) {
    this.revision = new Revision(view, top, lastCommit(top));
  }

  private readonly inFile = memoized((file: string) => {
    const objects = objectsIn(this.revision.before, file);
    return objects && indexOf(objects);
  });

  /** The objects that are no longer in the file that had them. */
  private readonly departed = once(() => {
    const { before, after, changed } = this.revision;
    const objects = changed.flatMap((file) => {
      const had = objectsIn(before, file) ?? [];
      const staying = new Set(had.length === 0 ? [] : objectsIn(after, file)?.map(idKey));
      return had.filter((object) => !staying.has(idKey(object)));
    });
    return indexOf(objects);
  });

  /** None for a new object. One whose file was committed in a form that cannot be read is taken to be unchanged. */
  versionsOf(object: Resource, file: string): Resource[] {
    const committed = this.inFile(file);
    if (!committed) return [object];
    const inSameFile = versionsIn(committed, object);
    return inSameFile.length > 0 ? inSameFile : versionsIn(this.departed(), object);
  }
}
