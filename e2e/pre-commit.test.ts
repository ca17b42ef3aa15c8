import { beforeAll, expect, test } from '@jest/globals';
import { kptfile, MANAGED_BY, object, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { describeWith, fetchedPackages, MAX_FETCHED_PACKAGES, projectRepository } from './tools';

const PACKAGE = {
  'shop/Kptfile': yaml(kptfile('shop', ['generate-inventory', 'set-managed-by'])),
  'shop/a.yaml': yaml(object('v1 ConfigMap shop/a')),
  'shop/b.yaml': yaml(object('v1 ConfigMap shop/b')),
};
const COMMIT = 'git add -A && git commit -m change';

describeWith(['pre-commit'], 'hooks installed from a git URL', () => {
  let project, cache, npmCache;
  beforeAll(() => {
    [project, cache, npmCache] = [projectRepository(), new Sandbox(), new Sandbox()];
  });

  function repository(hooks, files) {
    const rev = project.must('git rev-parse HEAD').stdout.trim();
    const box = new Sandbox({
      ...files,
      '.pre-commit-config.yaml': yaml({ repos: [{ repo: `file://${project.dir}`, rev, hooks }] }),
    });
    // The hook has to bring its own truce.
    Object.assign(box.env, {
      PRE_COMMIT_HOME: cache.dir,
      npm_config_cache: npmCache.dir,
      PATH: box.env.PATH.replaceAll(`${ROOT}/dist:`, ''),
    });
    box.must('git init -q && pre-commit install');
    return box;
  }

  test('installing them fetches only what the build needs', () => {
    repository([{ id: 'truce-render' }], {}).must('pre-commit install-hooks');
    expect(fetchedPackages(npmCache)).toBeLessThanOrEqual(MAX_FETCHED_PACKAGES);
  });

  test('truce-render stops and fixes the first commit, passes the second, and follows a deletion', () => {
    const box = repository([{ id: 'truce-render' }], PACKAGE);
    expect(box.run(COMMIT)).toMatchObject({
      status: 1,
      output: expect.stringContaining('created shop/resourcegroup.yaml'),
    });
    expect(box.read('shop/a.yaml')).toContain(`${MANAGED_BY}: kpt`);
    box.must(COMMIT);

    // A broken package that the commit does not touch is not looked at.
    box.write({ 'other/Kptfile': 'broken: [' }).must('git add other && git commit --no-verify -m other');
    box.remove('shop/b.yaml');
    expect(box.run(COMMIT)).toMatchObject({
      status: 1,
      output: expect.stringContaining('no longer in the package: ConfigMap shop/b'),
    });
    expect(box.read('shop/resourcegroup.yaml')).not.toContain('name: b');
    box.must(COMMIT);
    expect(box.run('pre-commit run --all-files').output).toContain('other/Kptfile:1');
  });

  test.each(['--all-files', '--files shop/a.yaml'])(
    'run %s fixes an unstaged edit, which a commit leaves out',
    (files) => {
      const box = repository([{ id: 'truce-render' }], PACKAGE);
      box.must(`${ROOT}/dist/truce render && ${COMMIT}`);
      box.write({
        'shop/a.yaml': yaml(object('v1 ConfigMap shop/edited')),
        'shop/c.yaml': yaml(object('v1 ConfigMap shop/untracked')),
      });
      box.must('echo "# note" >> shop/b.yaml && git add shop/b.yaml && git commit -m note');
      expect(box.read('shop/resourcegroup.yaml')).not.toContain('edited');

      expect(box.run(`pre-commit run ${files}`)).toMatchObject({
        status: 1,
        output: expect.stringContaining('updated shop/a.yaml'),
      });
      expect(box.read('shop/resourcegroup.yaml')).toContain('edited');
      expect(box.read('shop/resourcegroup.yaml')).not.toContain('untracked');
      box.must(`pre-commit run ${files}`);
    },
  );

  test('truce-check only reports, and truce-audit finds a copied package', () => {
    const box = repository([{ id: 'truce-check' }, { id: 'truce-audit' }], PACKAGE);
    expect(box.run(COMMIT)).toMatchObject({ status: 1, output: expect.stringContaining('would update shop/a.yaml') });
    expect(box.read('shop/a.yaml')).toBe(PACKAGE['shop/a.yaml']);
    box.must(`${ROOT}/dist/truce render && ${COMMIT} && cp -r shop copy`);
    expect(box.run(COMMIT)).toMatchObject({
      status: 1,
      output: expect.stringContaining('share the inventory shop/shop and 2 other objects'),
    });
  });

  test('truce-audit minds only what a commit, a range or a push brings, and everything when run by hand', () => {
    const box = repository([{ id: 'truce-audit' }], PACKAGE);
    const remote = new Sandbox();
    remote.must('git init -q --bare');
    const CONFLICT = { status: 1, output: expect.stringContaining('[shared-object]') };
    const push = `git push ${remote.dir} HEAD`;
    box.must(`${COMMIT} && pre-commit install -t pre-push && cp -r shop copy`);
    expect(box.run(COMMIT)).toMatchObject(CONFLICT);
    box.must(`git commit --no-verify -m copy && echo text > README.md && ${COMMIT}`);

    expect(box.run('pre-commit run --all-files')).toMatchObject(CONFLICT);
    expect(box.run('pre-commit run --from-ref HEAD~2 --to-ref HEAD')).toMatchObject(CONFLICT);
    box.must('pre-commit run --from-ref HEAD~ --to-ref HEAD');

    expect(box.run(push)).toMatchObject(CONFLICT);
    box.must(`git push --no-verify ${remote.dir} "HEAD~2:$(git symbolic-ref HEAD)"`);
    expect(box.run(push)).toMatchObject(CONFLICT);
    expect(box.run(`git rm -rq copy && ${push}`)).toMatchObject({
      status: 1,
      output: expect.stringContaining('[not-as-pushed]'),
    });
    box.must(`git reset -q --hard && ${push} --no-verify && echo more >> README.md && ${COMMIT} && ${push}`);
  });

  test('truce-plan shows what a commit prunes, and stops one that an apply would refuse', () => {
    const secret = (type) => ({ 'shop/key.yaml': yaml(object('v1 Secret shop/key', { type })) });
    const box = repository([{ id: 'truce-plan' }], { ...PACKAGE, ...secret('Opaque') });
    expect(box.must(COMMIT).output).toContain('Plan: 3 to create');
    box.remove('shop/b.yaml');
    expect(box.must(COMMIT).output).toContain('- prune ConfigMap shop/b');
    const refused = { status: 1, output: expect.stringContaining('[immutable-field]') };
    expect(box.write(secret('example.com/other')).run(COMMIT)).toMatchObject(refused);
    box.must('git commit --no-verify -m change');
    expect(box.run('pre-commit run --from-ref HEAD~ --to-ref HEAD')).toMatchObject(refused);
  });

  test('truce-eval works without a Kptfile', () => {
    const box = repository([{ id: 'truce-eval', args: ['set-managed-by', 'config', '--', 'manager=flux'] }], {
      'config/a.yaml': PACKAGE['shop/a.yaml'],
    });
    expect(box.run(COMMIT).status).toBe(1);
    expect(box.read('config/a.yaml')).toContain(`${MANAGED_BY}: flux`);
    box.must(COMMIT);
  });

  const RETRY = 'git commit --all -m change';
  const UNTRACKED = { status: 1, output: expect.stringMatching(/shop\/resourcegroup.yaml: error: .*untracked-file/) };

  test.each([{ id: 'truce-render' }, { id: 'truce-eval', args: ['generate-inventory', 'shop'] }])(
    '$id stops a retry that leaves the new inventory out',
    (hook) => {
      const box = repository([hook], PACKAGE);
      expect(box.run(COMMIT).status).toBe(1);
      expect(box.run(RETRY)).toMatchObject(UNTRACKED);
      box.must(COMMIT);
    },
  );

  test('truce-check stops a commit that leaves out the inventory of a render by hand', () => {
    const box = repository([{ id: 'truce-check' }], PACKAGE);
    box.must(`git add . && ${ROOT}/dist/truce render`);
    expect(box.run(RETRY)).toMatchObject(UNTRACKED);
    box.must(COMMIT);
  });

  const ALL_HOOKS = [
    { id: 'truce-render' },
    { id: 'truce-check' },
    { id: 'truce-eval', args: ['set-managed-by', 'shop'] },
    { id: 'truce-audit' },
  ];

  test('no hook runs after a checkout or a commit, or for a commit message', () => {
    const box = repository(ALL_HOOKS, PACKAGE);
    box.must('git add . && git commit --no-verify -m stale');
    box.must('pre-commit uninstall && pre-commit install -t post-checkout -t post-commit -t commit-msg');
    const { output } = box.must('git checkout -b other && git commit --allow-empty -m empty');
    expect(box.read('shop/a.yaml')).toBe(PACKAGE['shop/a.yaml']);
    expect(output).not.toContain('truce');
  });

  /** The last commit deletes a manifest and leaves it in the inventory. The one before is on a remote. */
  function withStaleDeletion(id) {
    const box = repository([{ id }], PACKAGE);
    const remote = new Sandbox();
    remote.must('git init -q --bare');
    box.must(`${ROOT}/dist/truce render && ${COMMIT} && git push ${remote.dir} HEAD`);
    box.must('git rm shop/b.yaml && git commit --no-verify -m stale');
    return { box, remote };
  }
  const STALE = { status: 1, output: expect.stringContaining('no longer in the package: ConfigMap shop/b') };

  test.each(['truce-render', 'truce-check'])('%s follows a deletion in a range of commits', (id) => {
    const { box } = withStaleDeletion(id);
    box.must('pre-commit run --from-ref HEAD --to-ref HEAD');
    expect(box.run('pre-commit run --from-ref HEAD~ --to-ref HEAD')).toMatchObject(STALE);
  });

  test('a push of that deletion is stopped', () => {
    const { box, remote } = withStaleDeletion('truce-check');
    expect(box.run(`pre-commit install -t pre-push && git push ${remote.dir} HEAD`)).toMatchObject(STALE);
  });

  test.each([
    ['the fix is only staged', `${ROOT}/dist/truce render && git add .`, 'HEAD'],
    ['another branch is checked out', 'git branch stale && git checkout -q HEAD~', 'stale:pushed'],
  ])('and still when %s', (_, line, pushed) => {
    const { box, remote } = withStaleDeletion('truce-check');
    box.must(`pre-commit install -t pre-push && ${line}`);
    expect(box.run(`git push ${remote.dir} ${pushed}`)).toMatchObject({
      status: 1,
      output: expect.stringContaining('[not-as-pushed]'),
    });
  });

  test('but not once the fix is committed, whatever else is staged', () => {
    const { box, remote } = withStaleDeletion('truce-check');
    box.must(`${ROOT}/dist/truce render && ${COMMIT} && touch shop/notes.txt other.yaml && git add .`);
    const { output } = box.must(`pre-commit install -t pre-push && git push ${remote.dir} HEAD`);
    expect(output).toContain('Passed');
  });

  test("files whose names begin with a dash are files, and the user's args are still options", () => {
    const box = repository([{ id: 'truce-render', args: ['--strict'] }], {
      '-x.yaml': PACKAGE['shop/a.yaml'],
      '--shop/Kptfile': PACKAGE['shop/Kptfile'],
      '--shop/a.yaml': PACKAGE['shop/a.yaml'],
    });
    expect(box.run(COMMIT)).toMatchObject({ status: 1, output: expect.stringContaining('updated --shop/a.yaml') });
    box.must(COMMIT);
  });

  test('in a linked worktree, what git ignores stays ignored, and what it tracks is tracked', () => {
    const hooks = [{ id: 'truce-render' }, { id: 'truce-eval', args: ['set-managed-by', 'config'] }];
    const box = repository(hooks, { ...PACKAGE, '.gitignore': 'build/\n', 'config/notes.txt': '' });
    box.must(`${ROOT}/dist/truce render && ${COMMIT}`);
    const worktree = new Sandbox();
    worktree.env = box.env;
    box.must(`git worktree add -b linked ${worktree.dir}`);
    worktree.write({ 'config/build/a.yaml': PACKAGE['shop/a.yaml'] }).must('echo "# note" >> shop/a.yaml');
    const { status } = worktree.run(COMMIT);
    expect(worktree.read('config/build/a.yaml')).toBe(PACKAGE['shop/a.yaml']);
    expect(status).toBe(0);
  });
});
