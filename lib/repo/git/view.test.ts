import { describe, expect, test } from '@jest/globals';
import {
  autoscaler,
  cloneOf,
  config,
  HOOK,
  namespace,
  packageOf,
  repository,
  role,
  WITH_LOCAL_SUBMODULES,
  workload,
} from '../../../test/git-states';
import { documents, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';
import { truce } from '../../../test/truce';

const COPY = 'p/propagated/team/role_reader.yaml';
const TREE = {
  'p/Kptfile': packageOf('p', 'propagate-objects'),
  'p/org.yaml': namespace('org'),
  'p/org/role.yaml': role('org/reader'),
  'p/team/namespace.yaml': namespace('team', 'org'),
};
const GENERATING = packageOf('p', 'propagate-objects', 'generate-inventory');
const SECRET_COPY = 'p/propagated/team/secret_key.yaml';
const SECRETS = {
  ...TREE,
  'p/Kptfile': packageOf('p', 'propagate-objects') + '      configMap: {types: Secret}\n',
  'p/org/key.yaml': yaml(object('v1 Secret org/key', { stringData: { password: 'old' } })),
};
const SHOP = {
  'p/Kptfile': packageOf('p', 'generate-inventory', 'set-managed-by'),
  'p/a.yaml': config('shop/a'),
  'p/b.yaml': config('shop/b'),
};
const OVERLAYS = {
  'base/Kptfile': packageOf('base', 'strip-retained-fields'),
  'base/kustomization.yaml': yaml({ resources: ['web.yaml', 'hpa.yaml'] }),
  'base/web.yaml': workload('shop/web'),
  'base/hpa.yaml': autoscaler('shop/web'),
  'dev/kustomization.yaml': yaml({ resources: ['../base'], patches: [{ path: 'no-hpa.yaml' }] }),
  'dev/no-hpa.yaml': yaml(object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { $patch: 'delete' })),
};
const UNTOUCHED = { status: 0, changed: [] };

const members = (box) => documents(box.read('p/resourcegroup.yaml'))[0].spec.resources.map(({ name }) => name);

describe('a file that git ignores', () => {
  test('is no member, also in a package that is not tracked yet', () => {
    const box = new Sandbox({
      ...SHOP,
      '.gitignore': '*.dec.yaml\nbuild/\n',
      'p/c.dec.yaml': config('shop/c'),
      'p/build/d.yaml': config('shop/d'),
    });
    box.must('git init -q');
    expect(truce(box, 'render').changed).toEqual(['p/a.yaml', 'p/b.yaml', 'p/resourcegroup.yaml']);
    expect(members(box)).toEqual(['a', 'b']);
  });

  test.each([
    'render',
    'render p/hpa.yaml',
    'eval strip-retained-fields -- handedOver=true',
    'eval strip-retained-fields p/web.yaml p/hpa.yaml -- handedOver=true',
  ])('is no evidence for %s', (words) => {
    const box = repository({
      'p/Kptfile': packageOf('p', 'strip-retained-fields'),
      'p/web.yaml': workload('shop/web'),
      '.gitignore': 'hpa.yaml\n',
    });
    expect(truce(box.write({ 'p/hpa.yaml': autoscaler('shop/web') }), words)).toMatchObject(UNTOUCHED);
  });

  test('is no source of a copy', () => {
    const box = repository({ ...TREE, '.gitignore': '*.dec.yaml\n' }).write({ 'p/more.dec.yaml': role('org/more') });
    expect(truce(box, 'render')).toMatchObject({ ...UNTOUCHED, codes: [] });
  });

  test.each(['p/org/role.yaml', 'p/team/namespace.yaml'])('keeps the copy that was made from %s, and fails', (file) => {
    const box = repository(TREE);
    box.must(`git rm -q --cached ${file} && echo /${file} > .gitignore`);
    for (const words of ['render', 'render --staged']) {
      const { status, changed, codes } = truce(box, words);
      expect({ status, changed }).toEqual({ status: 2, changed: [] });
      expect(codes).toEqual([`${COPY} origin-not-committed`]);
    }
  });

  test('is not one that a finding asks to commit, if it holds a Secret', () => {
    const box = repository(SECRETS);
    box.must('git rm -q --cached p/org/key.yaml && echo key.yaml > .gitignore');
    expect(truce(box, 'render').findings).toMatchObject([
      { code: 'origin-not-committed', message: expect.stringContaining('p/org/key.yaml. Delete this copy') },
    ]);
  });

  test('is said to be out of date if it is a copy whose source git ignores too', () => {
    const box = repository(SECRETS);
    box.must(`git rm -q --cached p/org/key.yaml ${SECRET_COPY} && echo '*key.yaml' > .gitignore`);
    expect(truce(box, 'render')).toMatchObject({ ...UNTOUCHED, codes: [`${SECRET_COPY} copy-not-updated`] });
  });

  describe.each([
    ['a folder of copies', 'cp -r p/propagated p/dist'],
    ['a whole package', 'cp -r p dist && mv dist p'],
    ['a copy beside its original', `cp ${COPY} p/propagated/team/a.bak.yaml`],
    ['an inventory in a folder', 'mkdir p/dist && cp p/resourcegroup.yaml p/dist'],
    ['an inventory beside its original', 'cp p/resourcegroup.yaml p/a.bak.yaml'],
  ])('is no inventory and no copy if it is a backup of %s', (_, backUp) => {
    function backedUp(ignored = '') {
      const box = repository({ ...TREE, 'p/Kptfile': GENERATING, '.gitignore': `dist/\n*.bak.yaml\n${ignored}` });
      box.must(backUp);
      return box;
    }

    test.each(['', 'propagated/\nresourcegroup.yaml'])('so that nothing changes, with %j ignored too', (ignored) => {
      const box = backedUp(ignored);
      for (const words of ['render', 'render --staged p'])
        expect(truce(box, words)).toMatchObject({ ...UNTOUCHED, codes: [] });
    });

    test('so that deleted ones are made again', () => {
      const box = backedUp();
      box.must(`git rm -q ${COPY} p/resourcegroup.yaml`);
      expect(truce(box, 'render')).toMatchObject({ status: 0, changed: [COPY, 'p/resourcegroup.yaml'] });
    });
  });

  test('does not displace an inventory or a copy that was moved from its place', () => {
    const box = repository({ ...TREE, 'p/Kptfile': GENERATING });
    box.must(
      `cp ${COPY} p/z.yaml && cp p/resourcegroup.yaml p/inventory.yaml && git rm -q --cached ${COPY} p/resourcegroup.yaml`,
    );
    box.write({ '.gitignore': 'propagated/\nresourcegroup.yaml\n' });
    expect(truce(box, 'render')).toMatchObject({ ...UNTOUCHED, codes: [] });
  });

  test('does not keep a copy by repeating a Namespace that git tracks', () => {
    const box = repository({ ...TREE, '.gitignore': 'dist/\n' }).write({ 'p/dist/org.yaml': TREE['p/org.yaml'] });
    box.remove('p/org/role.yaml');
    expect(truce(box, 'render')).toMatchObject({ status: 0, changed: [COPY], codes: [] });
  });

  test.each(['eval set-managed-by', 'render', 'audit'])('is named by %s --staged, which leaves it alone', (words) => {
    const box = repository({ '.gitignore': 'p/\n' }).write(SHOP);
    const { changed, codes } = truce(box, `${words} --staged p`);
    expect(changed).toEqual([]);
    expect(codes).toContain('p not-in-commit');
  });

  test('has no plan against git, which says what to use instead', () => {
    const box = repository({ '.gitignore': 'p/\n' }).write(SHOP);
    expect(truce(box, 'plan p')).toMatchObject({ status: 2, output: expect.stringContaining('truce plan --before') });
    expect(truce(box, 'plan --before p p').status).toBe(0);
  });

  test('gets no Kptfile that the render of its package would pass over', () => {
    const box = repository({ ...SHOP, '.gitignore': 'local/\n' });
    box.write({ 'p/local/c.yaml': config('shop/c'), 'local/c.yaml': config('shop/c') });
    expect(truce(box, 'init p/local local --steps set-managed-by')).toMatchObject({
      status: 2,
      changed: ['local/Kptfile'],
      codes: ['p/local ignored-subpackage'],
    });
  });

  test('does not keep a copy whose source is gone', () => {
    const box = repository({ ...TREE, '.gitignore': '*.dec.yaml\n' }).write({ 'p/more.dec.yaml': role('org/more') });
    box.remove('p/org/role.yaml');
    expect(truce(box, 'render')).toMatchObject({ status: 0, changed: [COPY], codes: [] });
  });

  test('is edited if it is named, or its folder is', () => {
    const box = repository({ '.gitignore': 'build/\n*.dec.yaml\n' }).write({
      'build/x/a.yaml': config('a'),
      'b.dec.yaml': config('b'),
    });
    expect(truce(box, 'eval set-managed-by')).toMatchObject(UNTOUCHED);
    expect(truce(box, 'eval set-managed-by . b.dec.yaml')).toMatchObject({
      ...UNTOUCHED,
      codes: ['b.dec.yaml ignored-file'],
    });
    expect(truce(box, 'eval set-managed-by build/x b.dec.yaml').changed).toEqual(['b.dec.yaml', 'build/x/a.yaml']);
  });

  test('gives no inventory to a folder in which git would track one', () => {
    const box = repository({ '.gitignore': '*.dec.yaml\n' }).write({ 'local/a.dec.yaml': config('shop/a') });
    expect(truce(box, 'eval generate-inventory local -- name=x').changed).toEqual([]);
  });

  test('is kept up to date if it is an inventory or a copy', () => {
    const box = repository({ ...TREE, 'p/Kptfile': GENERATING, '.gitignore': 'propagated/\nresourcegroup.yaml\n' });
    expect(truce(box, 'render --staged p')).toMatchObject({ ...UNTOUCHED, codes: [] });
    box.must('git rm -q p/org/role.yaml');
    expect(truce(box, 'render --staged')).toMatchObject({ status: 0, changed: [COPY, 'p/resourcegroup.yaml'] });
  });

  test('is never overwritten', () => {
    const box = repository({ '.gitignore': 'resourcegroup.yaml\n' }).write({
      ...SHOP,
      'p/resourcegroup.yaml': config('shop/mine'),
    });
    expect(truce(box, 'render')).toMatchObject({
      status: 2,
      changed: [],
      codes: ['p/resourcegroup.yaml file-in-the-way'],
    });
  });
});

test.each(['org/', 'team/namespace.yaml'])('a copy stays while .krmignore hides its origin %s', (pattern) => {
  const { status, changed, codes } = truce(repository(TREE).write({ 'p/.krmignore': pattern }), 'render');
  expect({ status, changed }).toEqual(UNTOUCHED);
  expect(codes).toContain(`${COPY} copies-kept`);
});

describe('a sparse checkout', () => {
  test('keeps a copy whose source it leaves out', () => {
    const box = repository(TREE);
    box.must('git sparse-checkout set p/team p/propagated');
    expect(truce(box, 'render')).toMatchObject({ ...UNTOUCHED, codes: [] });
  });

  test.each(['render', 'eval strip-retained-fields base -- handedOver=true'])(
    'keeps the replicas that an overlay needs, in %s',
    (words) => {
      const box = repository(OVERLAYS);
      box.must('git sparse-checkout set base');
      expect(truce(box, words)).toMatchObject(UNTOUCHED);
      expect(box.read('base/web.yaml')).toContain('replicas: 3');
    },
  );

  test('refuses the twin of an inventory that it leaves out', () => {
    const app = (team) => ({
      [`${team}/prod/Kptfile`]: packageOf('prod', 'generate-inventory'),
      [`${team}/prod/a.yaml`]: config(`shop/${team}`),
    });
    const box = repository(app('a')).write(app('b'));
    box.must('git add -A && git commit -qm b && git sparse-checkout set b');
    expect(truce(box, 'render')).toMatchObject({ status: 2, changed: [], codes: ['b/prod twin-inventory'] });
  });

  test('writes nothing in a package that needs a change in a file that it leaves out', () => {
    const box = repository(TREE);
    box.must('git sparse-checkout set p/org');
    box.edit('p/org/role.yaml', 'rules: []', 'rules: [{verbs: [get]}]');
    expect(truce(box, 'render --check').status).toBe(1);
    expect(truce(box, 'render')).toMatchObject({ status: 2, changed: [], codes: [`${COPY} not-checked-out`] });
  });

  test('has the paths that it leaves out', () => {
    const box = repository({ ...TREE, 'q/Kptfile': packageOf('q', 'set-managed-by') }).write({
      'q/a.yaml': config('a'),
    });
    box.must('git add -A && git commit -qm q && git sparse-checkout set p');
    for (const words of ['render q', 'render q/a.yaml', 'eval set-managed-by q']) {
      expect(truce(box, `${words} --check`)).toMatchObject({ status: 1, codes: [] });
      expect(truce(box, words)).toMatchObject({ status: 2, changed: [], codes: ['q/a.yaml not-checked-out'] });
    }
    expect(truce(box, 'init q')).toMatchObject({
      status: 2,
      changed: [],
      findings: [{ code: 'not-checked-out' }],
    });
    expect(truce(box, 'render q/b.yaml').findings).toMatchObject([{ code: 'file-error' }]);
  });

  test('reads a file through the filter that git stores it with', () => {
    const box = new Sandbox({ ...TREE, '.gitattributes': 'role.yaml filter=base64\n' });
    box.must("git init -q && git config filter.base64.clean base64 && git config filter.base64.smudge 'base64 -d'");
    box.must('truce render && git add -A && git commit -qm first && git sparse-checkout set p/team p/propagated');
    expect(truce(box, 'render')).toMatchObject({ ...UNTOUCHED, codes: [] });
  });

  test('of a partial clone is refused, since git lacks the overlay', () => {
    const origin = repository(OVERLAYS);
    origin.must('git config uploadpack.allowFilter true');
    const box = cloneOf(origin, '--filter=blob:none --sparse');
    box.must('git sparse-checkout set base');
    expect(truce(box, 'render')).toMatchObject({ status: 2, changed: [], codes: ['base partial-clone'] });
  });
});

describe('part of a package', () => {
  function withSubmodule() {
    const vendor = repository({ 'role.yaml': role('org/reader') });
    const box = repository({ ...TREE, 'p/org/role.yaml': '' });
    box.must(
      `${WITH_LOCAL_SUBMODULES} submodule -q add ${vendor.dir} p/vendor && truce render && git add -A && git commit -qm vendor`,
    );
    return box;
  }
  const REFUSED = { status: 2, changed: [], findings: [{ code: 'partial-package' }] };

  test('is what a clone has until its submodule is initialised', () => {
    const box = cloneOf(withSubmodule());
    const result = truce(box, 'render');
    expect(result).toMatchObject(REFUSED);
    expect(result.output).toContain('submodule p/vendor');
    box.must(`${WITH_LOCAL_SUBMODULES} submodule -q update --init`);
    expect(truce(box, 'render')).toMatchObject({ ...UNTOUCHED, codes: [] });
  });

  test('is not, if .krmignore keeps the submodule out', () => {
    const box = cloneOf(withSubmodule()).write({ 'p/.krmignore': 'vendor\n' });
    expect(truce(box, 'render --diff').status).toBe(0);
  });

  test('is what a hook has while the submodule is at another commit than the staged one', () => {
    const box = withSubmodule();
    box.must('cd p/vendor && git rm -q role.yaml && git commit -qm empty');
    expect(truce(box, 'render --staged p')).toMatchObject({
      ...REFUSED,
      output: expect.stringContaining('git add p/vendor'),
    });
    box.must('git add p/vendor');
    expect(truce(box, 'render --staged p')).toMatchObject({ status: 0, changed: [COPY] });
  });

  test.each([
    ['a new file', 'sed s/reader/more/ role.yaml > more.yaml && git add more.yaml'],
    ['an edit', 'sed -i s/reader/more/ role.yaml && git add role.yaml'],
    ['a deletion', 'git rm -q role.yaml'],
    ['a file that is ignored from now on', 'git rm -q --cached role.yaml && echo role.yaml > .gitignore'],
  ])('is not what a hook has while %s is only staged in the submodule, since that does not count', (_, line) => {
    const box = withSubmodule();
    box.must(`cd p/vendor && ${line}`);
    expect(truce(box, 'render --staged p')).toMatchObject({ ...UNTOUCHED, codes: [] });
  });

  test('does not lose the copy of a source that the submodule has yet to commit', () => {
    const box = withSubmodule().write({ 'p/vendor/more.yaml': role('org/more') });
    box.must('git -C p/vendor add more.yaml && truce render && git add p/propagated');
    const codes = ['p/propagated/team/role_more.yaml origin-not-committed'];
    expect(truce(box, 'render --staged')).toMatchObject({ status: 2, changed: [], codes });
  });

  test.each(['propagate-objects p/propagated', 'generate-inventory p/team'])(
    'is a subpackage alone, in eval %s',
    (words) => {
      const box = repository({
        ...TREE,
        'p/propagated/Kptfile': packageOf('propagated'),
        'p/team/Kptfile': packageOf('team'),
      });
      expect(truce(box, `eval ${words}`)).toMatchObject(REFUSED);
    },
  );
});

describe('a hook', () => {
  function hooked(files) {
    const box = repository(files).write({ '.git/hooks/pre-commit': `#!/bin/sh\nexec ${HOOK}\n` });
    box.must('chmod +x .git/hooks/pre-commit');
    return box;
  }
  const isRenderedInClone = (box) => cloneOf(box).run('truce render --check').status === 0;

  test.each([
    ['an untracked manifest', 'true'],
    ['a manifest after git add -N', 'git add -N p/c.yaml'],
  ])('leaves %s out of the inventory', (_, line) => {
    const box = hooked(SHOP)
      .write({ 'p/c.yaml': config('shop/c') })
      .edit('p/a.yaml', 'k: v', 'k: w');
    box.must(`${line} && git add p/a.yaml && git commit -qm change`);
    expect(members(box)).toEqual(['a', 'b']);
  });

  test('judges a file that was staged empty as empty', () => {
    const box = hooked(SHOP).write({ 'p/sub/Kptfile': '' });
    box.must('git add p/sub');
    expect(box.write({ 'p/sub/Kptfile': packageOf('sub') }).run('git commit -qm change').status).toBe(1);
    box.must('git commit -qam change');
    expect(isRenderedInClone(box)).toBe(true);
  });

  test('knows a fix that was not added under core.autocrlf', () => {
    const box = hooked(SHOP).write({ 'p/c.yaml': config('shop/c').replaceAll('\n', '\r\n') });
    box.must('git config core.autocrlf true && git add p/c.yaml && truce render && git add p/resourcegroup.yaml');
    expect(truce(box, 'render --staged').codes).toEqual(['p/c.yaml fix-not-staged']);
  });

  test('lets a new file be committed without its unstaged edits, in the way that it advises', () => {
    const box = hooked(SHOP).write({ 'p/c.yaml': config('shop/c') });
    box.must('git add p/c.yaml && echo "# mine" >> p/c.yaml');
    expect(box.run('git commit -qm change').output).toContain('[unstaged-edits]');
    expect(box.must('truce explain unstaged-edits').stdout).toContain('`git restore FILE`');
    box.must(`mv p/c.yaml ${new Sandbox().dir} && git restore p/c.yaml`);
    expect(box.run('git commit -qm change').status).toBe(1);
    box.must('git commit -qam change');
    expect(isRenderedInClone(box)).toBe(true);
  });

  test.each([
    ['by hand', {}, ['p/a.yaml', 'p/resourcegroup.yaml']],
    ['for a commit', { GIT_INDEX_FILE: '.git/index' }, []],
    ['for a push', { PRE_COMMIT_LOCAL_BRANCH: 'refs/heads/main' }, []],
  ])('takes unstaged edits only by hand, when pre-commit runs it %s', (_, env, changed) => {
    const box = repository(SHOP).write({ 'p/a.yaml': config('shop/z'), 'p/untracked.yaml': config('shop/u') });
    Object.assign(box.env, { PRE_COMMIT: '1' }, env);
    expect(box.must('truce plan').output.includes('create ConfigMap shop/z')).toBe(changed.length > 0);
    expect(truce(box, 'render --staged p')).toMatchObject({ status: 0, changed });
    expect(members(box)).not.toContain('u');
  });

  test('takes an object out of the inventory after git rm --cached', () => {
    const box = hooked(SHOP);
    expect(box.run('git rm -q --cached p/b.yaml && git commit -qm change').status).toBe(1);
    box.must('git add -u && git commit -qm change');
    expect([members(box), isRenderedInClone(box)]).toEqual([['a'], true]);
  });

  test.each(['git commit -qm change', 'git commit -qm change p/c.yaml'])(
    'stops %s until the fix is in it',
    (commit) => {
      const box = hooked(SHOP).write({ 'p/c.yaml': config('shop/c') });
      expect(box.run(`git add p/c.yaml && ${commit}`).status).toBe(1);
      expect(box.run(commit)).toMatchObject({ status: 1, output: expect.stringContaining('[fix-not-staged]') });
      box.must('git commit -qam change');
      expect(isRenderedInClone(box)).toBe(true);
    },
  );

  test('takes no untracked autoscaler for evidence', () => {
    const box = hooked({ 'p/Kptfile': packageOf('p', 'strip-retained-fields'), 'p/web.yaml': workload('shop/web') });
    box.write({ 'p/try.yaml': autoscaler('shop/web'), 'p/web.yaml': workload('shop/web', 'web:2') });
    box.must('git commit -qam change');
    expect(box.read('p/web.yaml')).toContain('replicas: 3');
  });

  test.each(['true', 'git update-index --assume-unchanged p/c.yaml', 'git update-index --skip-worktree p/c.yaml'])(
    'never writes over unstaged edits, after %s',
    (line) => {
      const box = repository(SHOP).write({ 'p/c.yaml': config('shop/c') });
      box.must(`git add p/c.yaml && ${line}`);
      box.edit('p/c.yaml', 'k: v', 'k: mine');
      expect(truce(box, 'render --staged')).toMatchObject({
        status: 1,
        changed: [],
        codes: ['p/c.yaml unstaged-edits'],
      });
    },
  );

  test('passes a commit that is right, whatever is broken on the disk', () => {
    const box = hooked(SHOP).edit('p/a.yaml', 'k: v', 'k: w');
    box.must('git add p/a.yaml && echo "kind: [" >> p/a.yaml && rm p/b.yaml p/Kptfile && echo p > .truceignore');
    expect(box.must('git commit -qm change').output).toContain('1 package: 0 files changed.');
  });

  test.each(['eval set-managed-by --check', 'audit', 'plan'])('%s --staged reads the index too', (words) => {
    const box = repository(SHOP).write({ 'p/broken.yaml': 'apiVersion: v1\nkind: [\n' });
    expect([truce(box, words).status, truce(box, `${words} --staged`).status]).toEqual([2, 0]);
  });

  test.each(['--literal-pathspecs', '--noglob-pathspecs', '--icase-pathspecs'])(
    'sees the overlays under git %s',
    (option) => {
      const box = hooked(OVERLAYS).edit('base/web.yaml', 'web:1', 'web:2');
      box.must(`git ${option} commit -qam change`);
      expect(box.read('base/web.yaml')).toContain('replicas: 3');
    },
  );
});

describe.each(['--staged', '--since HEAD'])('%s takes a package', (option) => {
  test.each([
    ['whose overlay is deleted', 'git rm -qr dev'],
    ['that an overlay no longer builds', 'echo "resources: []" > dev/kustomization.yaml'],
    ["when an overlay's patch changes", 'sed -i "s/.patch: delete/spec: {maxReplicas: 2}/" dev/no-hpa.yaml'],
  ])('%s', (_, line) => {
    const box = repository(OVERLAYS);
    box.must(`${line} && git add -A`);
    expect(truce(box, `render ${option}`).changed).toEqual(['base/web.yaml']);
  });

  test('when the syncer that patched it is deleted', () => {
    const patches = [{ patch: OVERLAYS['dev/no-hpa.yaml'] }];
    const syncer = object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux/dev', { spec: { path: 'base', patches } });
    const base = Object.fromEntries(Object.entries(OVERLAYS).filter(([path]) => path.startsWith('base/')));
    const box = repository({ ...base, 'clusters/dev.yaml': yaml(syncer) });
    box.must('git rm -q clusters/dev.yaml');
    expect(truce(box, `render ${option}`).changed).toEqual(['base/web.yaml']);
  });

  test('but none that the change does not reach', () => {
    const box = repository({ ...OVERLAYS, ...SHOP });
    box.must('echo "# note" >> dev/kustomization.yaml && git add -A');
    expect(box.must(`truce render ${option}`).stdout).toContain('1 package: 0 files changed');
  });
});

test.each(['render', 'eval set-managed-by p', 'audit', 'plan', 'init p'])('%s reports why git fails', (words) => {
  const box = repository(SHOP).write({ 'p/c.yaml': config('shop/c') });
  // git's own switch for its tests, which needs no second user.
  box.env.GIT_TEST_ASSUME_DIFFERENT_OWNER = '1';
  const findings = [{ code: 'git-failed', message: expect.stringContaining('dubious ownership') }];
  expect(truce(box, words)).toMatchObject({ status: 2, changed: [], findings });
});
