/** Most units are as they were, so the trace of one side mostly holds for the other. */
import { dirname } from 'node:path';
import type { Resource } from '../../../lib/krm';
import type { Finder, Revision, Trace } from '../../../lib/repo';
import { equal } from '../../../lib/yaml';

/** The unit that is traced. */
export interface Subject {
  /** The same on both sides. */
  readonly place: string;
  readonly holder: Resource | undefined;
}

interface Lookup {
  readonly wanted: Parameters<Finder>;
  readonly found: Resource | undefined;
}

interface Known extends Subject {
  readonly trace: Trace;
  readonly lookups: readonly Lookup[];
}

/** The paths at which the sides may differ: each touched file, and the folders above one that comes or goes. */
function affectedBy({ before, after, touched, outOfSight }: Revision): Set<string> {
  const affected = new Set([...touched, ...outOfSight]);
  for (const path of [...affected]) {
    if ([before, after].every((tree) => tree.stat(path)?.kind === 'file')) continue;
    for (let folder = dirname(path); !affected.has(folder); folder = dirname(folder)) affected.add(folder);
  }
  return affected;
}

async function findsTheSame(lookups: readonly Lookup[], find: Finder): Promise<boolean> {
  for (const { wanted, found } of lookups) if (!equal((await find(...wanted))?.node, found?.node)) return false;
  return true;
}

export class Traces {
  private readonly affected: ReadonlySet<string>;
  /** Only those that have asked about no affected path. */
  private readonly known = new Map<string, Known>();

  constructor(revision: Revision) {
    this.affected = affectedBy(revision);
  }

  async of(subject: Subject, find: Finder, makeTrace: (find: Finder) => Promise<Trace>): Promise<Trace> {
    const known = this.known.get(subject.place);
    if (known && equal(known.holder?.node, subject.holder?.node) && (await findsTheSame(known.lookups, find)))
      return known.trace;

    const lookups: Lookup[] = [];
    const trace = await makeTrace(async (...wanted) => {
      const found = await find(...wanted);
      lookups.push({ wanted, found });
      return found;
    });
    const isUntouched = [...trace.asked, ...trace.files].every((path) => !this.affected.has(path));
    if (isUntouched) this.known.set(subject.place, { ...subject, trace, lookups });
    return trace;
  }
}
