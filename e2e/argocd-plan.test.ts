/** A real Argo CD syncs a repository, and then a changed one. What happens on the server has to be what the plan said. */
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from '@jest/globals';
import { yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { ARGOCD_TOOLS, project, useArgoCd } from './argocd';
import { applicationAt, FILES, setsAt } from './argocd-builds';
import { Fleet, titleOf } from './argocd-fleet';
import { FATES, filesOf, lateProjectOf, MARKERS, OBJECT_FATES, storiesOf, TOOLS } from './argocd-stories';
import { SERVER_TOOLS, useCluster } from './cluster';
import { ourBuild, pathWithHelm } from './flux';
import { describeIsolated } from './network';

const SEED = Number(process.env.PLAN_SEED ?? 1);
const ROUNDS = Number(process.env.PLAN_ROUNDS ?? 2);
const ROUND_TIMEOUT = 900_000;
const ACTIONS = ['create', 'update', 'recreate', 'prune', 'keep', 'move'];

const stories = storiesOf(SEED, ROUNDS);

const ownerOf = ({ metadata }) => metadata.annotations?.['argocd.argoproj.io/tracking-id']?.split(':')[0];

/** What a manifest decides, without what the server and Argo CD add. */
function contentOf({ metadata: { labels, annotations = {} }, data, spec }) {
  const isWritten = (key) => !/last-applied|tracking-id|refresh|hydrate/.test(key);
  return [labels, Object.fromEntries(Object.entries(annotations).filter(([key]) => isWritten(key))), data, spec];
}

/** The titles of the objects that some Application still wants. A hook shows only in the record of the last sync. */
function wantedAmong(objects) {
  const wanted = [...objects.values()].flatMap(({ status }) => [
    ...(status?.sync ? (status.resources ?? []) : []).filter(({ hook, requiresPruning }) => !hook && !requiresPruning),
    ...(status?.resources?.some(({ requiresPruning }) => !requiresPruning)
      ? (status.operationState?.syncResult.resources ?? []).filter(({ hookType }) => hookType)
      : []),
  ]);
  return new Set(wanted.map(titleOf));
}

/** As "prune ConfigMap shop/a". */
function happenedBetween(before, after) {
  const wanted = wantedAmong(after);
  function actionOn(title, old, now) {
    if (!old || !now) return old ? 'prune' : 'create';
    if (old.metadata.uid !== now.metadata.uid) return 'recreate';
    if (ownerOf(old) !== ownerOf(now)) return 'move';
    if (ownerOf(now) && !wanted.has(title)) return 'keep';
    return isDeepStrictEqual(contentOf(old), contentOf(now)) ? undefined : 'update';
  }
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((title) => {
    const action = actionOn(title, before.get(title), after.get(title));
    return action ? `${action} ${title}` : [];
  });
}

/** A generated ConfigMap with a new hash is one update in a plan, and two objects on the server. */
function plannedIn({ actions }) {
  return actions.flatMap((each) =>
    each.replaces === undefined
      ? `${each.action} ${titleOf(each)}`
      : [`create ${titleOf(each)}`, `prune ${titleOf({ ...each, name: each.replaces })}`],
  );
}

const NEEDED = [...SERVER_TOOLS, 'kube-controller-manager', ...ARGOCD_TOOLS, 'kustomize', 'helm3'];

describeIsolated(NEEDED, 'a plan against what Argo CD does', () => {
  // Argo CD deletes in the foreground, which only the garbage collector completes.
  const connectToCluster = useCluster({ controllers: ['garbage-collector-controller'], isolated: true });
  function connect(box) {
    box.env.PATH = pathWithHelm('helm3');
    return connectToCluster(box);
  }
  useArgoCd(connect, { hasSets: true });

  const byName = (objects, view) => Object.fromEntries(objects.map((each) => [each.metadata.name, view(each)]));

  function repositoryOfBuilds() {
    const box = connect(new Sandbox(FILES));
    box.must('git init -qb main && git add . && git commit -qm files');
    return box;
  }

  test('an Application with many sources and settings builds what Argo CD applies', async () => {
    const box = repositoryOfBuilds();
    const application = applicationAt(`file://${box.dir}`);
    box.must('kubectl create namespace builds && kubectl create -f -', yaml(application));
    const fleet = new Fleet(box, 'builds');
    await fleet.refresh('Application');
    const applied = fleet
      .list('configmaps,deployments')
      .map(({ metadata }) => JSON.parse(metadata.annotations['kubectl.kubernetes.io/last-applied-configuration']));
    expect(applied).toHaveLength(9);
    expect(byName(await ourBuild(box, application), contentOf)).toEqual(byName(applied, contentOf));
  });

  test('ApplicationSets generate the Applications that Argo CD makes of them', async () => {
    const box = repositoryOfBuilds();
    const sets = setsAt(`file://${box.dir}`);
    box.must('kubectl create -f -', yaml(...sets));
    const fleet = new Fleet(box, 'sets');
    await fleet.refresh('ApplicationSet');
    const generated = fleet.list('applications');
    const ours = await Promise.all(sets.map((set) => ourBuild(box, set)));
    const view = (each) => [...contentOf(each), each.metadata.finalizers, each.metadata.namespace];
    expect(generated).toHaveLength(8);
    expect(byName(ours.flat(), view)).toEqual(byName(generated, view));
  });

  const seen = new Set();

  test.each(stories.map((story, round) => [round, story]))(
    'random change %i',
    async (round, story) => {
      const box = connect(new Sandbox());
      const fleet = new Fleet(box, `round-${round}x`);
      const place = { url: `file://${box.dir}`, fleet: fleet.name };
      box.write(filesOf(story, 0, place)).must('git init -qb main && git add . && git commit -qm old');
      box.must(`kubectl create namespace ${fleet.name} && kubectl create namespace ${fleet.name}-annex`);
      box.must('kubectl create -f top.yaml');
      const before = await fleet.sync();

      box.must('git rm -qr .');
      const { stdout } = box.write(filesOf(story, 1, place)).run('git add . && truce plan --format json');
      const plan = JSON.parse(stdout);
      box.must('git commit -qm new');
      const after = await fleet.sync(() => box.must('kubectl apply -f -', yaml(project(lateProjectOf(fleet.name)))));

      expect(plannedIn(plan).sort()).toEqual(happenedBetween(before, after).sort());
      expect(plan.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
      expect(new Set(plan.actions.map(({ applier }) => applier))).toEqual(new Set(['Argo CD']));
      for (const { action } of plan.actions) seen.add(action);
    },
    ROUND_TIMEOUT,
  );

  test('the random changes hold every fate, marker and tool, and lead to every action', () => {
    const apps = stories.flatMap((story) => [...story.apps, ...story.set.apps]);
    const items = apps.filter(({ fate }) => FATES[fate][1].edition).flatMap((app) => app.items);
    const all = (list, key) => new Set(list.map((each) => each[key]));
    expect([all(apps, 'fate'), all(apps, 'tool'), all(items, 'fate'), all(items, 'marker')]).toEqual(
      [FATES, TOOLS, OBJECT_FATES, MARKERS].map((table) => new Set(Object.keys(table))),
    );
    expect(seen).toEqual(new Set(ACTIONS));
  });
});
