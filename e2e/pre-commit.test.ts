import { beforeAll, expect, test } from '@jest/globals';
import { kptfile, MANAGED_BY, object, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { describeWith, projectRepository } from './tools';

const PACKAGE = {
  'shop/Kptfile': yaml(kptfile('shop', ['generate-inventory', 'set-managed-by'])),
  'shop/a.yaml': yaml(object('v1 ConfigMap shop/a')),
  'shop/b.yaml': yaml(object('v1 ConfigMap shop/b')),
};
const COMMIT = 'git add -A && git commit -m change';

describeWith(['pre-commit'], 'hooks installed from a git URL', () => {
  let project, cache;
  beforeAll(() => {
    [project, cache] = [projectRepository(), new Sandbox()];
  });

  function repository(hooks, files) {
    const rev = project.must('git rev-parse HEAD').stdout.trim();
    const box = new Sandbox({
      ...files,
      '.pre-commit-config.yaml': yaml({ repos: [{ repo: `file://${project.dir}`, rev, hooks }] }),
    });
    // The hook has to bring its own truce.
    Object.assign(box.env, { PRE_COMMIT_HOME: cache.dir, PATH: box.env.PATH.replaceAll(`${ROOT}/dist:`, '') });
    box.must('git init -q && pre-commit install');
    return box;
  }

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

  test('truce-check only reports, and truce-audit finds a copied package', () => {
    const box = repository([{ id: 'truce-check' }, { id: 'truce-audit' }], PACKAGE);
    expect(box.run(COMMIT)).toMatchObject({ status: 1, output: expect.stringContaining('would update shop/a.yaml') });
    expect(box.read('shop/a.yaml')).toBe(PACKAGE['shop/a.yaml']);
    box.must(`${ROOT}/dist/truce render && ${COMMIT} && cp -r shop copy`);
    expect(box.run(COMMIT)).toMatchObject({
      status: 1,
      output: expect.stringContaining('the inventory shop/shop is also in another package'),
    });
  });

  test('truce-eval works without a Kptfile', () => {
    const box = repository([{ id: 'truce-eval', args: ['set-managed-by', 'config', '--', 'manager=flux'] }], {
      'config/a.yaml': PACKAGE['shop/a.yaml'],
    });
    expect(box.run(COMMIT).status).toBe(1);
    expect(box.read('config/a.yaml')).toContain(`${MANAGED_BY}: flux`);
    box.must(COMMIT);
  });
});
