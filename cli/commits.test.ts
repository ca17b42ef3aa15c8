/** The options that ask git. e2e/pre-commit.test.ts has them under pre-commit. */
import { describe, expect, test } from '@jest/globals';
import { kptfile, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';

const POD = yaml(object('v1 Pod shop/a'));
const packageAt = (folder, steps = ['set-managed-by']) => ({
  [`${folder}/Kptfile`]: yaml(kptfile('shop', steps)),
  [`${folder}/a.yaml`]: POD,
  [`${folder}/notes.txt`]: '',
});
const report = (box, line) => JSON.parse(box.run(`${line} --format json`).stdout);
const changed = (box, line) => report(box, `${line} --check`).changes.map(({ file }) => file);

describe('--since', () => {
  /** Three stale packages. `base` has moved on in one, and the branch has deleted a file of another. */
  function branched() {
    const box = new Sandbox({ ...packageAt('mine'), ...packageAt('theirs'), ...packageAt('idle') });
    box.must('git init -q -b base && git add . && git commit -m all && git branch topic');
    box.must('git rm theirs/notes.txt && git commit -m theirs');
    box.must('git checkout topic && git rm mine/notes.txt && git commit -m mine');
    return box;
  }

  test("takes the branch's own packages, uncommitted edits and any paths", () => {
    const box = branched();
    expect(changed(box, 'truce render --since base')).toEqual(['mine/a.yaml']);
    expect(changed(box, 'cd idle && truce render --since base')).toEqual(['../mine/a.yaml']);
    expect(changed(box, 'truce render --since base idle')).toEqual(['idle/a.yaml', 'mine/a.yaml']);
    expect(box.must('truce render --since HEAD').stdout).toBe('0 packages: 0 files changed.\n');
    box.remove('idle/notes.txt');
    expect(changed(box, 'truce render --since HEAD')).toEqual(['idle/a.yaml']);
  });

  test('takes all that differs in a clone without the common ancestor', () => {
    const clone = new Sandbox();
    clone.must(`git clone --depth 1 --no-single-branch file://${branched().dir} .`);
    expect(changed(clone, 'truce render --since origin/base')).toEqual(['mine/a.yaml', 'theirs/a.yaml']);
  });

  test.each(['nowhere', 'idle', '--output=out.txt'])('%s is no commit, and an error', (ref) => {
    const box = branched();
    const before = box.files();
    expect(report(box, `truce render --since=${ref}`)).toMatchObject({
      findings: [{ code: 'git-failed' }],
      exitCode: 2,
    });
    expect(box.files()).toEqual(before);
  });

  test('follows a folder that has become a file', () => {
    const box = branched().write({ 'idle/sub/b.yaml': POD });
    box.must('git add . && git commit -m folder && git rm -r idle/sub && touch idle/sub && git add .');
    expect(changed(box, 'truce render --since HEAD --staged')).toEqual(['idle/a.yaml']);
  });

  test('needs a repository', () => {
    expect(new Sandbox(packageAt('one')).run('truce render --since HEAD').stderr).toContain('[no-repository]');
  });
});

describe('a file that git does not track', () => {
  const untracked = (box, line = 'truce render --staged') =>
    report(box, `${line} --verbose`)
      .findings.filter(({ code }) => code === 'untracked-file')
      .map(({ file }) => file);

  function afterStoppedCommit() {
    const box = new Sandbox(packageAt('shop', ['generate-inventory', 'set-managed-by']));
    box.must('git init -q && git add . && truce render --staged && git add -u');
    return box;
  }

  test('is a finding if it is the inventory, and the package is rendered all the same', () => {
    const box = afterStoppedCommit().write({ 'shop/draft.yaml': yaml(object('v1 Pod shop/draft')) });
    box.must('git add shop/draft.yaml');
    expect(report(box, 'truce render --staged')).toMatchObject({
      summary: '1 package: 2 files changed, 1 error.',
      exitCode: 1,
    });
    expect(untracked(box)).toEqual(['shop/resourcegroup.yaml']);
    expect(untracked(box, 'truce render --require-tracked')).toEqual(['shop/resourcegroup.yaml']);
    box.must('truce render');
  });

  test.each([
    ['added', 'git add .'],
    ['ignored', 'echo resourcegroup.yaml > .gitignore'],
    ['no step maintains it', 'sed -i /generate-inventory/d shop/Kptfile && git add -u'],
  ])('is none once %s', (_, cure) => {
    const box = afterStoppedCommit();
    expect(box.run('truce render --staged').status).toBe(1);
    box.must(`${cure} && truce render --staged`);
  });

  test('is no finding for a function that leaves inventories to others', () => {
    const box = afterStoppedCommit();
    expect(untracked(box, 'truce eval generate-inventory shop --require-tracked')).toHaveLength(1);
    box.must('truce eval set-managed-by shop --require-tracked');
  });

  test('is a finding if it is a copy or a generated Namespace, unless it is on its way out', () => {
    const box = Sandbox.copyOf('testdata/release-1/packages/propagated-copies');
    box.must('git init -q && git add . && git rm -rq --cached propagated/studio-video');
    const generated = Object.keys(box.files()).filter((file) => file.startsWith('propagated/studio-video/'));
    expect(untracked(box)).toEqual(generated);
    box.must('git rm -qf settings.yaml');
    expect(untracked(box)).toEqual(generated.filter((file) => !file.includes('settings')));
  });

  test("is judged by the index of the commit that is being made, and in another repository by that one's", () => {
    const box = afterStoppedCommit();
    box.must('cp .git/index .git/next && git add .');
    expect(untracked(box, 'GIT_INDEX_FILE=.git/next truce render --staged')).toEqual(['shop/resourcegroup.yaml']);
    const other = afterStoppedCommit();
    other.must('git add .');
    box.must(`GIT_DIR=$PWD/.git GIT_INDEX_FILE=$PWD/.git/next truce render --require-tracked ${other.dir}`);
  });
});

test('a word with a dash is a path if it is there and is no option', () => {
  const box = new Sandbox({ ...packageAt('-h-dir'), '-x.yaml': POD, '--check': '' });
  expect(changed(box, 'truce render -h-dir/a.yaml')).toEqual(['-h-dir/a.yaml']);
  expect(changed(box, 'truce eval set-managed-by -x.yaml')).toEqual(['-x.yaml']);
  expect(box.read('-x.yaml')).toBe(POD);
  expect(box.run('truce render -y.yaml').stderr).toContain('unknown option -y');
});
