import { symlinkSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';
import { Change, committed, helmOf, kustomizeOf, THE_REPOSITORY } from '../../../test/workshop';
import { fileAt, filesBelow, fileOfText, withFile } from '../../appliers/source';
import { Resource } from '../../krm';

const MAP = yaml(object('v1 ConfigMap a'));
const sourceAfter = async (box) => {
  let source;
  await new Change(box).build(async (site) => ((source = site.checkOut(THE_REPOSITORY)), []));
  return source;
};

describe('the source', () => {
  function linked(links) {
    const box = committed({ 'a/x.yaml': 'x', 'b/y.yaml': 'y' });
    for (const [path, target] of Object.entries(links)) symlinkSync(target, box.path(path));
    return box;
  }

  test('has nothing outside the top, of git, or that git ignores', async () => {
    const outside = new Sandbox({ secret: 'x' });
    const box = linked({ absolute: outside.path('secret'), relative: `../${outside.dir.split('/').at(-1)}/secret` });
    const source = await sourceAfter(box.write({ '.gitignore': '*.env', 'only/ignored.env': '' }));
    for (const path of ['absolute', 'relative', '..', outside.path('secret'), '.git', '.git/config', 'only']) {
      expect([path, source(path)]).toEqual([path, undefined]);
    }
    expect(filesBelow(source, '.')).toEqual(['.gitignore', 'a/x.yaml', 'b/y.yaml']);
  });

  test('follows links, and a walk ends where they lead in circles', async () => {
    const source = await sourceAfter(linked({ 'a/b': '../b', 'b/a': '../a', 'a/top': '..', self: 'self' }));
    expect(filesBelow(source, '.')).toEqual(['a/b/y.yaml', 'a/x.yaml', 'b/a/x.yaml', 'b/y.yaml']);
    expect(fileAt(source, 'a/top/b/y.yaml').read().toString()).toBe('y');
  });

  test('has no folder before its first file', async () => {
    const change = new Change(committed({ a: '' }).write({ 'new/deep/a.yaml': MAP }));
    const build = async (site) =>
      filesBelow(site.checkOut(THE_REPOSITORY), 'new').length + Number(!!site.checkOut(THE_REPOSITORY)('new'));
    expect([await change.build(build, 'before'), await change.build(build)]).toEqual([0, 2]);
  });

  test('does not take a submodule that has moved or is not checked out for an empty folder', async () => {
    const library = committed({ 'a.yaml': MAP });
    const box = committed({ 'app/kustomization.yaml': 'resources: [../sub/a.yaml]' });
    box.must(`git -c protocol.file.allow=always submodule -q add ${library.dir} sub && git commit -qm sub`);
    expect(await new Change(box).trace(kustomizeOf('app'))).toMatchObject({ fault: undefined });
    for (const line of ['git -C sub commit -qm next --allow-empty', 'git submodule -q deinit -f sub']) {
      box.must(line);
      const { fault, files } = await new Change(box).trace(kustomizeOf('app'));
      expect([fault, files]).toEqual([
        expect.stringMatching(/^out-of-reach: .*submodule sub/),
        ['app/kustomization.yaml', 'sub'],
      ]);
      expect(await new Change(box).fault(async (site) => filesBelow(site.checkOut(THE_REPOSITORY), '.'))).toBe(fault);
    }
  });
});

describe('an origin', () => {
  const box = committed({ 'apps/a.yaml': MAP });
  box.must('git tag stable && git remote add origin git@example.com:Team/Config.git');
  const faultOf = (origin, where = box) =>
    new Change(where).fault(async (site) => site.checkOut({ path: 'apps', ...origin }));

  test.each([
    'https://user:p@ss@EXAMPLE.com:8443/team/config/',
    'ssh://git@example.com/team/config.git',
    'ssh://git@example.com:team/config',
    `file://${box.dir}`,
    `${box.dir}/.git`,
  ])('%s is this repository, whatever the path', async (url) => {
    expect(await faultOf({ url, path: 'missing' })).toBeUndefined();
  });

  test.each([['https://example.org/fork/config'], [undefined]])(
    '%s is this repository if the path is here',
    async (url) => {
      expect(await faultOf({ url })).toBeUndefined();
      expect(await faultOf({ url, path: 'missing' })).toMatch(/^out-of-reach: it is in another repository/);
    },
  );

  test('of another name is this repository only if that has no remote, and its credentials are not shown', async () => {
    const url = 'https://me:hunter2@example.com/team/other.git?token=hunter2';
    expect(await faultOf({ url })).toBe(
      'out-of-reach: it is in another repository, since its URL, example.com/team/other, is not that of a git remote here',
    );
    expect(await faultOf({ url }, committed({ 'apps/a.yaml': MAP }))).toBeUndefined();
  });

  test.each([
    ['apps', undefined],
    ['./', 'out-of-reach: it is in another repository, example.org/fork/config, since this one has no missing'],
  ])('that was found by the path %s gives %s for a missing one', async (path, fault) => {
    const change = new Change(box);
    const ask = (origin) => change.fault(async (site) => site.checkOut(origin));
    await ask({ url: 'git@example.org:fork/config.git', path });
    expect(await ask({ url: 'https://example.org/fork/config', path: 'missing' })).toBe(fault);
  });

  test.each(['v1.2', '1.x', '>=1.0.0 <2', '*', '0123abc', 'refs/tags/next', 'stable'])(
    '%s pins it',
    async (revision) => {
      expect(await faultOf({ revision })).toBe(`out-of-reach: it is pinned to ${revision.replace('refs/tags/', '')}`);
    },
  );

  test.each(['HEAD', '', 'main', 'release-1.2', 'refs/heads/1.2'])('"%s" follows the change', async (revision) => {
    expect(await faultOf({ revision })).toBeUndefined();
  });
});

describe('a trace', () => {
  test('has each file that a kustomization names, in any spelling, and no other', async () => {
    const kustomization = {
      Resources: ['resource', '../base'],
      components: ['component'],
      patches: [{ path: 'patch' }, { patch: 'a: b' }],
      patchesStrategicMerge: ['merge', 'a: b'],
      patchesJSON6902: [{ Path: 'json' }],
      configMapGenerator: [{ files: ['key=data'], envs: ['envs'], env: 'env' }],
      secretGenerator: [{ files: ['secret'] }],
      replacements: [{ path: 'replacement' }],
      crds: ['crd'],
      configurations: ['configuration'],
      openapi: { path: 'schema' },
      transformers: ['plugins', yaml({ apiVersion: 'builtin', kind: 'PatchTransformer', path: 'of-inline' })],
      helmCharts: [{ name: 'db', valuesFile: 'values', additionalValuesFiles: ['more-values'] }],
    };
    const plain =
      'resource patch merge json data envs env secret replacement crd configuration schema of-inline of-plugin values more-values charts/db/Chart.yaml';
    const named = {
      ...Object.fromEntries(plain.split(' ').map((name) => [`app/${name}`, ''])),
      'app/kustomization.yaml': yaml(kustomization),
      'app/component/Kustomization': 'kind: Component',
      'app/plugins/kustomization.yaml': 'resources: [config]',
      'app/plugins/config': yaml({
        apiVersion: 'builtin',
        kind: 'PatchStrategicMergeTransformer',
        paths: ['of-plugin'],
      }),
      'base/kustomization.yml': 'resources: []',
    };
    const trace = await new Change(committed({ ...named, 'app/unlisted.yaml': MAP })).trace(kustomizeOf('app'));
    expect(trace).toMatchObject({ fault: undefined, files: Object.keys(named).sort() });
  });

  test('has the links on the way, and counts from where a link leads', async () => {
    const box = committed({
      'app/kustomization.yaml': 'resources: [link]',
      'lib/base/kustomization.yaml': 'resources: [../a.yaml]',
      'lib/a.yaml': MAP,
    });
    symlinkSync('../lib/base', box.path('app/link'));
    const { files } = await new Change(box).trace(kustomizeOf('app'));
    expect(files).toEqual(['app/kustomization.yaml', 'app/link', 'lib/a.yaml', 'lib/base/kustomization.yaml']);
  });

  const PLUGIN = (rest) => yaml({ apiVersion: 'builtin', kind: 'PatchTransformer', ...rest });
  const OUTSIDE = /^broken: .* outside the repository$/;
  const REMOTE = /^out-of-reach: (?!.*hunter2).*--allow-network$/;

  test.each([
    [{ bases: ['/outside'] }, OUTSIDE],
    [{ bases: ['file:///outside//base'] }, OUTSIDE],
    [{ CONFIGMAPGENERATOR: [{ files: ['a=../../outside'] }] }, OUTSIDE],
    [{ baſes: ['../../outside'] }, OUTSIDE],
    [{ patchesStrategicMerge: ['a: b/../../../outside'] }, OUTSIDE],
    [{ transformers: [PLUGIN({ path: '/outside' })] }, OUTSIDE],
    [{ helmGlobals: { chartHome: '/outside' }, helmCharts: [{ name: 'a' }] }, OUTSIDE],
    [{ helmCharts: [{ name: 'a', releaseName: '--post-renderer=a' }] }, /^broken: .* a flag for a chart's releaseName/],
    [{ bases: ['missing'] }, /^broken: app\/kustomization.yaml names missing, which is not there$/],
    [{ bases: ['https://me:hunter2@example.com/team/config//base?ref=v1'] }, REMOTE],
    [{ bases: ['github.com/team/config/base'] }, REMOTE],
    [{ components: ['git@example.com:team/config'] }, REMOTE],
    [{ patches: [{ path: 'https://example.com/patch.yaml' }] }, REMOTE],
    [{ helmCharts: [{ name: 'a', repo: 'https://example.com' }] }, REMOTE],
    [{ generators: [yaml(object('viaduct.ai/v1 ksops secrets'))] }, /^out-of-reach: .* needs the plugin ksops/],
    [{ transformers: ['https://example.com/plugin.yaml'] }, /^out-of-reach: .* remote plugin/],
    [{ transformers: ['../editing'] }, /^out-of-reach: editing\/kustomization.yaml edits the configs of plugins/],
  ])('shows the fault of %j, and still has the local files', async (settings, reason) => {
    const box = committed({
      'app/kustomization.yaml': yaml({ ...settings, crds: ['crd'] }),
      'app/crd': '',
      'editing/kustomization.yaml': yaml({ patches: [{ patch: 'a: b' }] }),
    });
    const { fault, files } = await new Change(box).trace(kustomizeOf('app'));
    expect(fault).toMatch(reason);
    expect(files).toContain('app/crd');
    expect(await new Change(box).fault(kustomizeOf('app'))).toBe(fault);
  });

  test('has a chart with its local dependencies, and says what is remote', async () => {
    const dependencies = [
      { name: 'remote', repository: 'https://example.com' },
      { name: 'common', repository: 'file://../common' },
    ];
    const files = { 'app/Chart.yaml': yaml({ dependencies }), 'common/Chart.yaml': '', 'common/templates/a.yaml': '' };
    const trace = await new Change(committed(files)).trace(helmOf('app'));
    expect(trace).toMatchObject({ files: Object.keys(files), fault: expect.stringMatching(REMOTE) });
  });

  test('keeps its signature through edits of files, and changes it with all else that decides the build', async () => {
    const box = committed({ 'app/kustomization.yaml': 'resources: [a.yaml]', 'app/a.yaml': MAP, 'app/Chart.yaml': '' });
    const change = new Change(box.write({ 'app/a.yaml': 'edited', 'README.md': '' }));
    const signatureOf = async (build, side, found) => (await change.trace(build, side, found)).signature;
    expect(await signatureOf(kustomizeOf('app'), 'before')).toBe(await signatureOf(kustomizeOf('app')));

    const edited = (text) => (site) => {
      const source = withFile(site.checkOut(THE_REPOSITORY), 'app/kustomization.yaml', fileOfText(text));
      return site.kustomize({ source, folder: 'app', enablesHelm: true });
    };
    const finding = async (site) => (await site.find({ group: '', kind: 'ConfigMap', namespace: '', name: 'a' }), []);
    const map = (data) => Resource.from(object('v1 ConfigMap a', { data }));
    const signatures = await Promise.all([
      ...[edited('namespace: a'), edited('namespace: b')].map((build) => signatureOf(build)),
      ...[helmOf('app'), helmOf('app', { flags: ['--include-crds'] })].map((build) => signatureOf(build)),
      ...[undefined, map({ a: '1' }), map({ a: '2' })].map((found) => signatureOf(finding, 'after', found)),
      ...['1', '2'].map((a) => signatureOf(async () => [map({ a })])),
    ]);
    expect(new Set(signatures).size).toBe(signatures.length);
  });
});

test.each([
  ['a: [', /^broken: a.yaml does not parse, at line \d/],
  [Buffer.from([0xff]), /^broken: a.yaml is not UTF-8 text$/],
])('a file that holds %j is broken', async (text, reason) => {
  const build = async (site) => site.objectsIn(fileAt(site.checkOut(THE_REPOSITORY), 'a.yaml'));
  expect(await new Change(committed({ 'a.yaml': text })).fault(build)).toMatch(reason);
});

test('a stand-in is the same on both sides for one value, and another for another', async () => {
  const change = new Change(committed({ a: '' }));
  const word = (secret, side) => change.build(async (site) => site.standIn('DB_Password', secret), side);
  const words = [await word('old', 'before'), await word('new'), await word('old')];
  expect(words).toEqual(['secret-db-password-1', 'secret-db-password-2', 'secret-db-password-1']);
});
