/** How a plan finds units and follows them through a change. Argo CD's plain folders need no other program. */
import { expect, test } from '@jest/globals';
import { edited } from '../../../test/immutable-cases';
import { kptfile, object, yaml } from '../../../test/objects';
import {
  application,
  claim,
  committed,
  FLAGS,
  KEEP,
  packageFiles,
  plan,
  repository,
  WEB,
  withOnly,
} from '../../../test/plans';

const CLAIM = 'PersistentVolumeClaim shop/data';
const NO_PRUNING = { syncPolicy: { automated: {} } };
const option = (value) => ({ 'argocd.argoproj.io/sync-options': value });

/** An app of apps with the children `db` and `web`. */
const appOfApps = ({ root = {}, db = application('db', 'db'), data = claim('data') } = {}) =>
  repository({
    'bootstrap/root.yaml': yaml(application('root', 'apps', root)),
    'apps/db.yaml': yaml(db),
    'apps/web.yaml': yaml(application('web', 'web')),
    'db/data.yaml': yaml(data),
    'db/flags.yaml': yaml(FLAGS),
    'web/web.yaml': yaml(WEB),
  });

const after = (box, command, words) => {
  box.must(command);
  return plan(box, words);
};

test('an action names its unit and applier, and needs no Kptfile', () => {
  const { json } = after(withOnly(appOfApps(), ['rm']), 'rm db/data.yaml');
  expect(json.actions).toEqual([
    {
      action: 'prune',
      group: '',
      kind: 'PersistentVolumeClaim',
      namespace: 'shop',
      name: 'data',
      unit: 'Argo CD Application argocd/db',
      applier: 'Argo CD',
      package: 'db',
      file: 'db/data.yaml',
    },
  ]);
  expect(json.findings).toMatchObject([{ code: 'destroys-data', message: expect.stringContaining('Prune=false') }]);
});

test('a path takes the units that read it, and those below a syncer object in it', () => {
  const box = appOfApps();
  box.must('rm db/data.yaml');
  for (const path of ['db', 'db/flags.yaml', 'apps/db.yaml', 'bootstrap'])
    expect(plan(box, path).actions).toEqual([`prune ${CLAIM}`]);
  expect(plan(box, 'web')).toMatchObject({ status: 0, actions: [], codes: [] });
});

test('a deleted unit takes its objects along, though their files stay', () => {
  expect(after(appOfApps(), 'rm apps/db.yaml')).toMatchObject({
    actions: ['prune ConfigMap shop/flags', `prune ${CLAIM}`, 'prune Application argocd/db'],
    codes: ['destroys-data'],
  });
});

test('that cascades through generations', () => {
  const { actions } = after(appOfApps(), 'rm bootstrap/root.yaml');
  expect(actions.toSorted()).toEqual([
    'prune Application argocd/db',
    'prune Application argocd/root',
    'prune Application argocd/web',
    'prune ConfigMap shop/flags',
    'prune Deployment shop/web',
    `prune ${CLAIM}`,
  ]);
});

test("a syncer's object that is put aside no longer counts", () => {
  const { actions } = after(appOfApps(), 'mkdir disabled && mv apps/db.yaml disabled');
  expect(actions).toContain(`prune ${CLAIM}`);
});

test('a unit whose holder is kept goes on syncing', () => {
  const box = appOfApps({ root: NO_PRUNING });
  expect(after(box, 'rm apps/db.yaml')).toMatchObject({ actions: ['keep Application argocd/db'], codes: [] });
  expect(after(box, 'rm db/data.yaml').actions).toEqual([`prune ${CLAIM}`, 'keep Application argocd/db']);
  expect(after(box, 'rm -r db')).toMatchObject({
    status: 0,
    actions: ['keep ConfigMap shop/flags', `keep ${CLAIM}`, 'keep Application argocd/db'],
    codes: [],
  });
});

test.each([
  ['recreate', undefined, ['destroys-data']],
  ['move', {}, []],
])('a renamed unit: %s', (verb, metadata, codes) => {
  const box = appOfApps({ db: application('db', 'db', {}, metadata) });
  const result = plan(box.edit('apps/db.yaml', 'name: db', 'name: store'));
  expect(result.json.actions.find(({ name }) => name === 'data')).toMatchObject({
    action: verb,
    unit: 'Argo CD Application argocd/store',
    from: { unit: 'Argo CD Application argocd/db' },
  });
  expect(result.codes).toEqual(codes);
});

test('a renamed parent takes along the units in it, and their objects', () => {
  const { actions, codes } = plan(appOfApps().edit('bootstrap/root.yaml', 'name: root', 'name: top'));
  expect(actions).toEqual(expect.arrayContaining(['recreate Application argocd/db', `recreate ${CLAIM}`]));
  expect(codes).toEqual(['destroys-data']);
});

test('a holder that moves to another parent may be pruned first, with all of its objects', () => {
  const box = appOfApps();
  box.must('mv apps/db.yaml web');
  expect(plan(box)).toMatchObject({
    actions: ['move Application argocd/db'],
    codes: ['object-moves', 'destroys-data'],
  });
});

test("a root's holder that moves to a subfolder, or among its own apps, deletes nothing", () => {
  const box = appOfApps().write({ 'bootstrap/other.yaml': yaml(application('other', 'elsewhere')) });
  const toSubfolder =
    'git add . && git commit -qm other && mkdir bootstrap/deeper && mv bootstrap/root.yaml bootstrap/deeper';
  expect(after(box, toSubfolder)).toMatchObject({ actions: [], codes: [] });
  expect(after(appOfApps(), 'mv bootstrap/root.yaml apps')).toMatchObject({
    actions: ['create Application argocd/root'],
    codes: [],
  });
});

test('a unit that names a changed folder and is pinned says why it is passed over', () => {
  const db = edited(application('db', 'db'), { 'spec.source.targetRevision': 'v1.2.3' });
  const { json } = after(appOfApps({ db }), 'rm db/data.yaml');
  expect(json.findings).toContainEqual(
    expect.objectContaining({ object: 'Application argocd/db', message: expect.stringContaining('v1.2.3') }),
  );
});

test("a finding names an object with its syncer's namespace", () => {
  const data = object('v1 PersistentVolumeClaim data');
  expect(after(appOfApps({ data }), 'rm db/data.yaml').json.findings).toMatchObject([{ object: CLAIM }]);
});

test('a move between units is a race, unless the old one keeps the object', () => {
  const move = 'mv db/data.yaml web';
  expect(after(appOfApps(), move)).toMatchObject({
    actions: [`move ${CLAIM}`],
    codes: ['destroys-data', 'object-moves'],
  });
  expect(after(appOfApps({ data: claim('data', option('Prune=false')) }), move)).toMatchObject({
    actions: [`move ${CLAIM}`],
    codes: [],
  });
});

test('pruning that is turned off in the same change may come too late', () => {
  const box = appOfApps().write({ 'apps/db.yaml': yaml(application('db', 'db', NO_PRUNING)) });
  expect(after(box, 'rm db/data.yaml')).toMatchObject({
    actions: [`keep ${CLAIM}`, 'update Application argocd/db'],
    codes: ['destroys-data'],
  });
});

test('what is made anew at every sync goes along with any change to its unit, and with no other', () => {
  const box = appOfApps({ data: claim('data', option('Force=true,Replace=true')) });
  expect(plan(box.edit('web/web.yaml', 'replicas: 2', 'replicas: 3')).actions).toEqual(['update Deployment shop/web']);
  expect(plan(box.edit('db/flags.yaml', 'a: b', 'a: c'), 'db')).toMatchObject({
    actions: [`recreate ${CLAIM}`, 'update ConfigMap shop/flags'],
    codes: ['destroys-data'],
  });
});

test('a unit that names another cluster may still prune on the same one', () => {
  const box = appOfApps().edit('apps/db.yaml', 'kubernetes.default.svc', 'east.example.com');
  expect(after(box, 'rm db/data.yaml').codes).toEqual(['destroys-data']);
});

test('a unit that is removed under a parent that waits for a person may prune until then', () => {
  const box = appOfApps({ root: { syncPolicy: {} }, db: application('db', 'db', {}, {}) });
  expect(after(box, 'rm apps/db.yaml').codes).toEqual(['change-waits']);
  expect(after(box, 'rm db/data.yaml').codes).toEqual(['destroys-data', 'change-waits']);
});

test('two roots that are renamed at once are not taken for each other', () => {
  const box = repository({
    'clusters/a/db.yaml': yaml(application('db', 'east')),
    'clusters/b/db.yaml': yaml(application('db', 'west')),
    'east/data.yaml': yaml(claim('east')),
    'west/data.yaml': yaml(claim('west')),
  });
  expect(after(box, 'mv clusters/a clusters/z && mv clusters/b clusters/y')).toMatchObject({ actions: [], codes: [] });
});

test('a unit that goes to another cluster leaves its objects behind', () => {
  const { actions } = plan(appOfApps().edit('apps/web.yaml', 'kubernetes.default.svc', 'east.example.com'));
  expect(actions.filter((each) => each.includes('Deployment')).sort()).toEqual([
    'create Deployment shop/web',
    'keep Deployment shop/web',
  ]);
});

test("an app of apps that lies among its apps, and applies itself, is each one's parent", () => {
  const box = repository({
    'apps/root.yaml': yaml(application('root', 'apps', NO_PRUNING)),
    'apps/db.yaml': yaml(application('db', 'db')),
    'db/data.yaml': yaml(claim('data')),
  });
  expect(after(box, 'rm apps/db.yaml').json.actions).toMatchObject([
    { action: 'keep', unit: 'Argo CD Application argocd/root' },
  ]);
});

test('namesakes under two roots are two units, and nothing moves between them', () => {
  const box = repository({
    'clusters/east/db.yaml': yaml(application('db', 'east')),
    'clusters/west/db.yaml': yaml(application('db', 'west')),
    'east/data.yaml': yaml(claim('data')),
    'east/flags.yaml': yaml(FLAGS),
    'west/flags.yaml': yaml(FLAGS),
  });
  expect(after(box, 'mv east/data.yaml west').json.actions).toMatchObject([
    { action: 'prune', unit: 'Argo CD Application argocd/db of clusters/east' },
    { action: 'create', unit: 'Argo CD Application argocd/db of clusters/west' },
  ]);
});

test('a root that is only moved changes nothing', () => {
  expect(after(appOfApps(), 'mv bootstrap start')).toMatchObject({ actions: [], codes: [] });
});

test('a broken parent is an error, and its children do not look deleted', () => {
  const box = appOfApps().write({ 'apps/db.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: [\n' });
  expect(plan(box)).toMatchObject({ status: 2, actions: [], codes: ['build-broken'] });
  expect(after(box, 'git commit -qam break && git checkout -q HEAD~ -- apps')).toMatchObject({
    status: 0,
    codes: ['base-unreadable'],
    json: { summary: expect.stringMatching(/^Incomplete plan/) },
  });
});

test('a unit in another repository is named, and never counts as no changes', () => {
  const box = appOfApps({ db: application('db', 'elsewhere') });
  expect(after(box, 'touch README.md').json.summary).toBe('Plan: no changes.');
  const { json } = plan(box.edit('apps/db.yaml', 'elsewhere', 'other'), '--silence not-planned');
  expect(json.summary).toBe('Incomplete plan: 1 to update; 1 silenced.');
  expect(after(box, 'rm apps/db.yaml').codes).toEqual(['not-planned', 'destroys-data']);
});

test("a package that a syncer applies follows that syncer's rules, and the others follow kpt's", () => {
  const box = committed({
    'argocd/db.yaml': yaml(application('db', 'db')),
    ...packageFiles('db', [FLAGS, claim('data', KEEP)], []),
    ...packageFiles('own', [WEB, claim('own', KEEP)]),
  });
  box.write({ 'db/objects.yaml': yaml(FLAGS), 'own/objects.yaml': yaml(WEB) }).must('truce render');
  expect(plan(box).json.actions).toMatchObject([
    { action: 'prune', name: 'data', applier: 'Argo CD' },
    { action: 'keep', name: 'own', applier: 'kpt' },
  ]);
});

test('a kustomization that no change concerns is still something to plan', () => {
  const box = repository({ 'app/kustomization.yaml': 'resources: [a.yaml]\n', 'app/a.yaml': yaml(FLAGS) });
  expect(plan(box).json.summary).toBe('Plan: no changes.');
});

test.each([
  [{}, ['update']],
  [NO_PRUNING, ['keep', 'create']],
])('with %j, a ConfigMap with a new hash gives %j', (spec, verbs) => {
  const box = appOfApps({ db: application('db', 'db', spec), data: object('v1 ConfigMap shop/c-h29d89cmmt') });
  expect(plan(box.edit('db/data.yaml', 'h29d89cmmt', '6gtghh96k8')).json.actions.map(({ action }) => action)).toEqual(
    verbs,
  );
});

test('a missing program is an error only for a change that needs it', () => {
  const box = committed({
    ...packageFiles('shop', [WEB]),
    'app/Kptfile': yaml(kptfile('app')),
    'app/kustomization.yaml': 'resources: [flags.yaml]\n',
    'app/flags.yaml': yaml(FLAGS),
  });
  withOnly(box).edit('shop/objects.yaml', 'replicas: 2', 'replicas: 3');
  expect(plan(box)).toMatchObject({ status: 0, actions: ['update Deployment shop/web'], codes: [] });
  expect(plan(box.edit('app/flags.yaml', 'a: b', 'a: c'))).toMatchObject({
    status: 2,
    json: { findings: [{ code: 'program-missing', message: expect.stringMatching(/install/i) }] },
  });
});

test('an element that leaves an ApplicationSet takes its Application and objects along', () => {
  const { spec } = application('{{team}}', 'teams/{{team}}');
  const set = (...teams) =>
    object('argoproj.io/v1alpha1 ApplicationSet argocd/teams', {
      spec: {
        generators: [{ list: { elements: teams.map((team) => ({ team })) } }],
        template: { metadata: { name: '{{team}}' }, spec },
      },
    });
  const box = repository({
    'argocd/set.yaml': yaml(set('red', 'blue')),
    'teams/red/a.yaml': yaml(WEB),
    'teams/blue/a.yaml': yaml(claim('data')),
  });
  box.write({ 'argocd/set.yaml': yaml(set('red')) });
  expect(plan(box)).toMatchObject({
    actions: ['update ApplicationSet argocd/teams', `prune ${CLAIM}`, 'prune Application argocd/blue'],
    codes: ['destroys-data'],
  });
  expect(plan(box, '--before <(git show HEAD:argocd/set.yaml) argocd/set.yaml')).toMatchObject({
    actions: expect.arrayContaining(['prune Application argocd/blue']),
    codes: ['not-planned', 'destroys-data'],
  });
});

test('a finding has the line of the file that the object comes from', () => {
  const box = appOfApps().write({ 'web/web.yaml': yaml(FLAGS, edited(WEB, { 'spec.selector.matchLabels.app': 'b' })) });
  expect(plan(box).json.findings).toMatchObject([{ code: 'immutable-field', file: 'web/web.yaml', line: 18 }]);
});
