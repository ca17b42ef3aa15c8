/** Short ways to build from the two sides of a repository's uncommitted change. */
import { relative } from 'node:path';
import { Unbuildable } from '../lib/appliers/site';
import { findBase, Revision, View, Workshop } from '../lib/repo';
import { Sandbox } from './sandbox';

export const THE_REPOSITORY = { url: undefined, revision: undefined, path: '.' };

export function committed(files) {
  const box = new Sandbox(files);
  box.must('git init -qb main && git add . && git commit -qm base');
  return box;
}

export const kustomizeOf = (folder) => (site) =>
  site.kustomize({ source: site.checkOut(THE_REPOSITORY), folder, enablesHelm: true });

export const helmOf = (folder, job) => (site) => {
  const chart = { source: site.checkOut(THE_REPOSITORY), folder };
  return site.helm({ chart, release: 'shop', namespace: 'team', values: [], flags: [], ...job });
};

function describeFault(error) {
  if (!(error instanceof Unbuildable)) throw error;
  return `${error.fault}: ${error.message}`;
}

/** The programs come from this process's PATH. */
export class Change {
  constructor(box, { allowsNetwork = false } = {}) {
    const { before, after, outOfSight } = new Revision(new View(), box.dir, findBase(box.dir, 'HEAD'));
    this.top = box.dir;
    this.trees = { before, after };
    this.workshop = new Workshop({
      top: box.dir,
      trees: [before, after],
      allowsNetwork,
      changedSubmodules: outOfSight,
    });
  }

  build(build, side = 'after') {
    return this.workshop.build(this.trees[side], build, async () => undefined);
  }

  /** As in "ConfigMap shop/a in base/a.yaml". */
  async located(build) {
    const objects = await this.build(build);
    return objects.map((each) => `${each} in ${each.location.path && relative(this.top, each.location.path)}`);
  }

  /** As in "broken: a.yaml does not parse". Undefined if it builds. */
  fault(build) {
    return this.build(build).then(() => undefined, describeFault);
  }

  async trace(build, side = 'after', found = undefined) {
    const { files, signature, fault } = await this.workshop.trace(this.trees[side], build, async () => found);
    const paths = [...files].map((file) => relative(this.top, file)).sort();
    return { files: paths, signature, fault: fault && describeFault(fault) };
  }
}
