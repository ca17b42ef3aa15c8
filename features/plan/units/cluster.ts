/** Finds the objects that a unit refers to, such as its source or its variables, among the units of one cluster. */
import type { Site } from '../../../lib/appliers/site';
import { groupBy, memoized, type Resource } from '../../../lib/krm';
import type { ObjectId } from '../../../lib/kube/object-id';
import type { Side } from './side';

/** A build, or the lack of one. */
export interface Built {
  files(): Promise<ReadonlySet<string>>;
  objects(): Promise<readonly Resource[]>;
}

export interface Member extends Built {
  readonly id: string;
  readonly parent: Member | undefined;
  /** The unit as it builds without asking its neighbours. Two units may each have what the other looks for. */
  readonly alone: Built;
}

type Test = (object: Resource) => boolean;

function sharedLength(a: string, b: string): number {
  const [ofA, ofB] = [a.split('/'), b.split('/')];
  const firstDifference = ofA.findIndex((name, depth) => name !== ofB[depth]);
  return firstDifference < 0 ? ofA.length : firstDifference;
}

/** The units that descend from one root. Nothing else in a repository says which of them share a cluster. */
export class Cluster {
  private readonly ids = new Set<string>();
  private readonly unindexed: Member[] = [];
  private readonly readers = new Map<string, Member[]>();
  private indexing: Promise<void> = Promise.resolve();

  private readonly indexOf = memoized(async (built: Built) => {
    const objects = await built.objects();
    return { byKind: groupBy(objects, ({ kind }) => kind), byName: groupBy(objects, ({ name }) => name) };
  });

  constructor(
    private readonly side: Side,
    /** The root's file or folder. */
    private readonly path: string,
  ) {}

  /** Returns whether it is new. */
  add(member: Member): boolean {
    if (this.ids.has(member.id)) return false;
    this.ids.add(member.id);
    this.unindexed.push(member);
    return true;
  }

  private async readersOf(files: readonly string[]): Promise<Member[]> {
    this.indexing = this.indexing.then(async () => {
      for (const member of this.unindexed.splice(0)) {
        for (const file of await member.alone.files()) {
          const readers = this.readers.get(file) ?? [];
          readers.push(member);
          this.readers.set(file, readers);
        }
      }
    });
    await this.indexing;
    return files.flatMap((file) => this.readers.get(file) ?? []);
  }

  /** The object that no unit applies, in the file that is nearer to the root than any rival. */
  private inFiles(files: readonly string[], isWanted: Test): Resource | undefined {
    const found = files.flatMap((file) => {
      const object = this.side.objectsIn(file).find(isWanted);
      return object ? { object, nearness: sharedLength(file, this.path) } : [];
    });
    const [best, rival] = found.sort((a, b) => b.nearness - a.nearness);
    return best?.nearness === rival?.nearness ? undefined : best?.object;
  }

  /** It asks the builds above the unit first. */
  finderFor(unit: Member, { asksNeighbours }: { asksNeighbours: boolean }): Site['find'] {
    return async ({ group, kind, namespace, name }: ObjectId, hasName?: Test) => {
      const isWanted: Test = (object) =>
        object.is(group, kind) &&
        (object.namespace === namespace || object.namespace === '' || namespace === '') &&
        (hasName ? hasName(object) : object.name === name);
      const search = async (built: Built): Promise<Resource | undefined> => {
        const { byKind, byName } = await this.indexOf(built);
        return (hasName ? byKind.get(kind) : byName.get(name))?.find(isWanted);
      };

      for (let above = unit.parent; above; above = above.parent) {
        const found = await search(above);
        if (found) return found;
      }
      const files = this.side.filesDefining(kind, name);
      for (const neighbour of asksNeighbours && files.length > 0 ? await this.readersOf(files) : []) {
        const found = await search(neighbour.alone);
        if (found) return found;
      }
      return this.inFiles(files, isWanted);
    };
  }
}
