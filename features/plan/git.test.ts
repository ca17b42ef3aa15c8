/** Which two versions `truce plan` takes from git. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { object, yaml } from '../../test/objects';
import { committed, FLAGS, packageFiles, plan, WEB } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';
import { codeOf, wordsOf } from '../../test/messages';

const withBranch = () => {
  const box = committed(packageFiles('shop', [WEB], []));
  box.write({ 'shop/flags.yaml': yaml(FLAGS) }).must('git checkout -qb topic && git add . && git commit -qm flags');
  box.must('git checkout -q main');
  box.write({ 'shop/later.yaml': yaml(object('v1 ConfigMap shop/later')) });
  box.must('git add . && git commit -qm later && git tag v1 && git checkout -q topic');
  return box;
};
const CREATES = ['create ConfigMap shop/flags'];

test('a branch stands for its merge base, and a tag for itself', () => {
  const box = withBranch();
  expect(plan(box).actions).toEqual([]);
  expect(plan(box, '--base main').actions).toEqual(CREATES);
  expect(plan(box, '--base v1').actions).toEqual(['prune ConfigMap shop/later', ...CREATES]);
  box.env.PRE_COMMIT_FROM_REF = 'v1';
  expect(plan(box).actions).toEqual(CREATES);
});

test('nothing is written, not even an index that is out of date', () => {
  const box = withBranch();
  const state = () => box.must('find . -type f -exec cksum {} + | sort').stdout;
  box.must('touch -d 2020-01-01 shop/*');
  const before = state();
  expect(box.must('cd shop && truce plan --base main').stdout).toBe(
    'Package .\n  + create ConfigMap shop/flags\n\nPlan: 1 to create.\n',
  );
  expect(state()).toBe(before);
});

test('before the first commit everything is new', () => {
  const box = new Sandbox(packageFiles('shop', [FLAGS], []));
  box.must('git init -q && git add shop/Kptfile');
  expect(plan(box).actions).toEqual(CREATES);
});

test('an ignored file is no change, unless git had it before', () => {
  const box = committed({ ...packageFiles('shop', [WEB], []), 'shop/flags.yaml': yaml(FLAGS) });
  box.write({ '.gitignore': 'flags.yaml\nmine.yaml\n', 'shop/mine.yaml': yaml(object('v1 Secret shop/mine')) });
  box.must('git rm -q --cached shop/flags.yaml');
  expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
});

test("a file and a folder may take each other's name", () => {
  const box = committed({
    ...packageFiles('shop', [], []),
    'shop/a.yaml': yaml(FLAGS),
    'shop/b.yaml/é "x".yaml': yaml(WEB),
  });
  box.must('rm -r shop/a.yaml shop/b.yaml');
  box.write({ 'shop/a.yaml/flags.yaml': yaml(FLAGS), 'shop/b.yaml': yaml(edited(WEB, { 'spec.replicas': 5 })) });
  expect(plan(box).actions).toEqual(['update Deployment shop/web']);
});

test.each(['origin/main', 'main', 'HEAD~1'])('a shallow clone without %s says what to fetch, and that works', (ref) => {
  const clone = new Sandbox();
  clone.must(`git clone -q --depth 1 file://${withBranch().dir} .`);
  const { status, json } = plan(clone, `--base ${ref}`);
  expect([status, json.findings[0].code]).toEqual([2, 'shallow-clone']);
  clone.must(/git fetch.*/.exec(json.findings[0].message)[0]);
  expect(plan(clone, `--base ${ref}`).actions).toEqual(CREATES);
});

test('so does one that has the branch and lacks the merge base', () => {
  const clone = new Sandbox();
  clone.must(`git clone -q --depth 1 --no-single-branch file://${withBranch().dir} .`);
  clone.must(/git fetch.*/.exec(plan(clone, '--base origin/main').json.findings[0].message)[0]);
  expect(plan(clone, '--base origin/main').actions).toEqual(CREATES);
});

test('a manifest that gets a name which git ignores is pruned', () => {
  const box = withBranch();
  box.must('mv shop/flags.yaml shop/flags.local.yaml && echo "*.local.yaml" > .gitignore');
  expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
});

test('in a hook, an untracked file is no part of the commit', () => {
  const box = withBranch();
  box.must('mv shop/flags.yaml shop/moved.yaml');
  expect(plan(box).actions).toEqual([]);
  box.must('git add -u');
  expect(plan(box).actions).toEqual([]);
  expect(plan(box, '--staged').actions).toEqual(['prune ConfigMap shop/flags']);
  box.env.PRE_COMMIT = '1';
  expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
});

test('a push of a branch that is not checked out is refused', () => {
  const box = withBranch();
  Object.assign(box.env, {
    PRE_COMMIT_FROM_REF: 'main',
    PRE_COMMIT_TO_REF: 'topic',
    PRE_COMMIT_LOCAL_BRANCH: 'refs/heads/topic',
  });
  expect(plan(box).actions).toEqual(CREATES);
  box.must('git checkout -q main');
  expect(plan(box)).toMatchObject({ status: 2, codes: ['not-as-pushed'] });
});

test('what a sparse checkout leaves out is read from git', () => {
  const box = committed({ ...packageFiles('shop', [WEB]), ...packageFiles('blog', []) });
  box.must(
    'git checkout -qb topic && sed -i "s/replicas: .*/replicas: 9/" shop/objects.yaml && git commit -qam more && git sparse-checkout set blog',
  );
  expect(plan(box, '--base main')).toMatchObject({ actions: ['update Deployment shop/web'], codes: [] });
});

test.each(['blob:none', 'tree:0'])('a partial clone with %s says what to fetch, and that works', (filter) => {
  const origin = withBranch();
  origin
    .edit('shop/objects.yaml', 'replicas: 2', 'replicas: 3')
    .must('git commit -qam more && git config uploadpack.allowFilter true');
  const clone = new Sandbox();
  clone.must(`git clone -q --filter=${filter} file://${origin.dir} .`);
  const { findings } = plan(clone, '--base HEAD~').json;
  expect(findings).toMatchObject([{ code: 'partial-clone' }]);
  clone.must(/git fetch.*/.exec(findings[0].message)[0]);
  expect(plan(clone, '--base HEAD~').actions).toEqual(['update Deployment shop/web']);
});

test('a changed submodule gets a warning', () => {
  const box = withBranch();
  box.must(`git -c protocol.file.allow=always submodule add -q ${withBranch().dir} vendor`);
  expect(plan(box)).toMatchObject({ status: 0, actions: [], codes: ['change-out-of-sight'] });
});

test.each([
  ['unknown-revision', '--base mian'],
  ['unknown-revision', '--base=--output=x'],
  ['file-error', 'shpo'],
  ['nothing-to-plan', 'docs'],
  ['plan-usage', '--before a'],
  ['plan-usage', '--before a b --base main'],
  ['stdin-twice', '--before - -'],
])('%s: truce plan %s', (name, words) => {
  const box = committed({ ...packageFiles('shop', [WEB]), 'docs/a.md': '' });
  expect(plan(box, words)).toMatchObject({
    status: 2,
    actions: [],
    json: { findings: [{ code: codeOf(name), message: expect.stringContaining(wordsOf(name)) }] },
  });
});

test('outside a repository it cannot run', () => {
  expect(plan(new Sandbox(packageFiles('shop', [WEB])))).toMatchObject({ status: 2, codes: ['no-repository'] });
});

test('a folder that leaves git and is ignored from then on is pruned, less what git never had', () => {
  const box = committed({ ...packageFiles('shop', [WEB], []), 'shop/local/deep/flags.yaml': yaml(FLAGS) });
  box.write({ '.gitignore': 'local/\n', 'shop/local/deep/mine.yaml': yaml(object('v1 Secret shop/mine')) });
  box.must('git rm -rq --cached shop/local');
  expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
  expect(plan(box, 'shop/local/deep/mine.yaml').json.findings[0].message).toContain('git');
});

test('a package that leaves git and is ignored from then on is deleted', () => {
  const box = committed(packageFiles('shop', [FLAGS]));
  box.must('git rm -rq --cached shop && echo shop/ > .gitignore');
  expect(plan(box)).toMatchObject({ actions: ['keep ConfigMap shop/flags'], codes: ['package-deleted'] });
});
