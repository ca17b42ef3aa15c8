/** The Applications and ApplicationSets of one test in a real Argo CD, whose names all start alike. */
import { isDeepStrictEqual } from 'node:util';
import { yaml } from '../test/objects';
import { live, until } from './cluster';

const REFRESH = {
  Application: ['argocd.argoproj.io/refresh', 'normal'],
  ApplicationSet: ['argocd.argoproj.io/application-set-refresh', 'true'],
};
const TYPES = 'applications,applicationsets,configmaps,secrets,services,deployments,rolebindings';

/** Each look starts kubectl, which would take the processor from Argo CD. */
const PATIENCE = { pauseMs: 500, limitMs: 300_000 };

export const titleOf = ({ kind, namespace, name }) => `${kind} ${namespace}/${name}`;

const isGoing = ({ metadata }) => metadata.deletionTimestamp !== undefined;

/** Argo CD has looked at the commit, and has done all that it will do about it. */
function isAtRest(holder, commit) {
  const { kind, metadata, operation, status } = holder;
  if (isGoing(holder) || metadata.annotations?.[REFRESH[kind][0]]) return false;
  if (kind === 'ApplicationSet') return true;
  const isDone = (resource) => resource.hook || resource.requiresPruning || resource.status === 'Synced';
  const revisions = status?.sync?.revisions ?? [status?.sync?.revision];
  return (
    !operation &&
    revisions.every((revision) => revision === commit) &&
    status.sync.status !== 'Unknown' &&
    (status.operationState?.phase ?? 'Succeeded') === 'Succeeded' &&
    (status.resources ?? []).every(isDone)
  );
}

export class Fleet {
  /** `box` has the repository. The namespaces of the fleet's objects start with `name` too. */
  constructor(box, name) {
    this.box = box;
    this.name = name;
  }

  list(types) {
    const isOwn = ({ metadata }) => [metadata.name, metadata.namespace].some((each) => each.startsWith(this.name));
    return live(this.box, `${types} --all-namespaces`).items.filter(isOwn);
  }

  /** Has Argo CD look at the last commit for those that pass the test, and waits until they are at rest. */
  async refresh(kind, isWanted = () => true) {
    const commit = this.box.must('git rev-parse HEAD').stdout.trim();
    const wanted = () => this.list(kind).filter(isWanted);
    const names = wanted().map(({ metadata }) => metadata.name);
    if (names.length === 0) return;
    // This fails for one that has just been deleted, and goes on with the others.
    this.box.run(`kubectl annotate ${kind} ${names.join(' ')} -n argocd --overwrite ${REFRESH[kind].join('=')}`);
    let busy;
    await until(
      () => (busy = wanted().filter((each) => !isAtRest(each, commit))).length === 0,
      () => `a sync of ${commit}:\n${yaml(...busy)}`,
      PATIENCE,
    );
  }

  /** The objects by their titles, as soon as none is being deleted. */
  async objects() {
    let objects;
    await until(
      () => !(objects = this.list(TYPES)).some(isGoing),
      () => `the deletion of:\n${yaml(...objects.filter(isGoing))}`,
      PATIENCE,
    );
    return new Map(objects.map((each) => [titleOf({ kind: each.kind, ...each.metadata }), each]));
  }

  /**
   * Syncs the last commit from the top down, until another pass makes and deletes nothing, and gives the objects.
   * `afterDeletions` is called when the Applications that go have gone.
   */
  async sync(afterDeletions = () => undefined) {
    const isTop = ({ metadata }) => metadata.name === this.name;
    let earlier;
    for (;;) {
      await this.refresh('Application', isTop);
      await this.refresh('ApplicationSet');
      await this.objects();
      afterDeletions();
      await this.refresh('Application', (each) => !isTop(each));
      const objects = await this.objects();
      const uids = [...objects.values()].map(({ metadata }) => metadata.uid);
      if (isDeepStrictEqual(uids, earlier)) return objects;
      earlier = uids;
    }
  }
}
