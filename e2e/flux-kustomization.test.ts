/** Our build of a Flux Kustomization. Real Flux judges all that `flux build` can do without a cluster. */
import { describe, expect, test } from '@jest/globals';
import { FORMS, MALFORMED_FORMS, VARIABLES } from '../test/flux-forms';
import { LOCAL, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import {
  byIdentity,
  configMap,
  FLUX,
  fluxBuild,
  kustomization,
  namesOf,
  ourBuild,
  runFluxBuild,
  source,
  THIS_REPOSITORY,
  workOn,
} from './flux';
import { describeWith } from './tools';

const WEB = object(
  'apps/v1 Deployment shop/web',
  { spec: { replicas: 2, template: { spec: { containers: [{ name: 'web', image: 'web:1' }] } } } },
  { labels: { tier: 'front' } },
);

const LISTED = {
  'app/kustomization.yaml': yaml({ resources: ['web.yaml', '../shared.yaml'], namespace: 'own', namePrefix: 'own-' }),
  'app/web.yaml': yaml(WEB, object('v1 Namespace shop')),
  'app/unlisted.yaml': yaml(configMap('unlisted')),
  'shared.yaml': yaml(configMap('shared'), configMap('local', {}, { annotations: LOCAL })),
  'extra/kustomization.yaml': yaml({
    apiVersion: 'kustomize.config.k8s.io/v1alpha1',
    kind: 'Component',
    resources: ['extra.yaml'],
  }),
  'extra/extra.yaml': yaml(configMap('extra')),
};

/** Each file holds a ConfigMap that is named after it. */
const manifests = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, yaml(configMap(/(\w+)\.\w+$/.exec(path)[1]))]));

const GENERATED = {
  ...manifests(
    'app/a.yaml',
    'app/deep/er/b.yml',
    'app/.hidden/c.yaml',
    'app/d.json',
    'app/sub/e.yaml',
    'app/sub/f.yaml',
  ),
  'app/sub/kustomization.yml': yaml({ resources: ['e.yaml'] }),
  'app/web.yaml': yaml(WEB),
  'app/comment.yaml': '# nothing\n',
  'extra/kustomization.yaml': LISTED['extra/kustomization.yaml'],
  'extra/extra.yaml': LISTED['extra/extra.yaml'],
};

const substituting = (substitute, more = {}) => kustomization('app', { postBuild: { substitute, ...more } });
const withData = (data) => new Sandbox({ 'app/a.yaml': yaml(object('example.com/v1 Sample a', { data })) });

async function expectSameBuild(box, holder) {
  const ours = await ourBuild(box, holder);
  expect(byIdentity(ours)).toEqual(byIdentity(fluxBuild(box, holder)));
  return ours;
}

async function expectBothToFail(box, holder) {
  expect(runFluxBuild(box, holder).status).toBe(1);
  await expect(ourBuild(box, holder)).rejects.toMatchObject({ fault: 'broken' });
}

describeWith(['flux', 'kustomize'], "a Kustomization's build equals Flux's", () => {
  describe.each([
    ['with a kustomization', LISTED, 3],
    ['without one', GENERATED, 5],
  ])('%s', (_, files, size) => {
    test.each([
      [{}, 0],
      [{ targetNamespace: 'live', namePrefix: 'x-', nameSuffix: '-y' }, 0],
      [{ components: ['../extra'] }, 1],
      [{ components: ['../gone', '../extra'], ignoreMissingComponents: true }, 1],
      [{ images: [{ name: 'web', newName: 'mirror/web', newTag: '2' }] }, 0],
      [{ patches: [{ target: { kind: 'Deployment' }, patch: '- {op: remove, path: /spec/replicas}' }] }, 0],
      [{ patches: [{ patch: yaml({ ...WEB, $patch: 'delete' }) }] }, -1],
      [{ commonMetadata: { labels: { tier: 'all' }, annotations: { note: 'yes' } } }, 0],
    ])('and %j', async (spec, more) => {
      expect(await expectSameBuild(new Sandbox(files), kustomization('app', spec))).toHaveLength(size + more);
    });
  });

  test.each([
    ['no manifests', { 'app/README.md': 'Gone.\n' }],
    ['an empty kustomization', { 'app/kustomization.yaml': '{}\n', ...manifests('app/a.yaml') }],
  ])('a folder with %s builds to nothing', async (_, files) => {
    expect(await expectSameBuild(new Sandbox(files), kustomization('app'))).toEqual([]);
  });

  test.each([
    ['YAML that is no object', { 'app/values.yaml': 'replicas: 2\n' }],
    ['an object twice', manifests('app/a.yaml', 'app/again/a.yaml')],
  ])('%s fails', (_, files) => expectBothToFail(new Sandbox(files), kustomization('app')));

  test('a missing folder fails', () =>
    expectBothToFail(new Sandbox(manifests('app/a.yaml')), kustomization('app', { path: './app/gone' })));

  test.each([
    ['a.yaml\n', ['b', 'c']],
    ['deep/\n', ['a']],
    ['deep/\n!deep/er/c.yaml\n', ['a', 'c']],
    ['*.yaml\n!b.yaml\n', ['b']],
  ])('a .sourceignore of %j', async (lines, names) => {
    const files = manifests('app/a.yaml', 'app/deep/b.yaml', 'app/deep/er/c.yaml');
    const box = new Sandbox({ ...files, 'app/.sourceignore': lines });
    expect(namesOf(await expectSameBuild(box, kustomization('app')))).toEqual(names);
  });

  test('every form of substitution', async () => {
    const box = withData(FORMS.map(([form]) => `<${form}>`));
    const [{ data }] = await expectSameBuild(box, substituting(VARIABLES));
    expect(data).toEqual(FORMS.map(([, result]) => `<${result}>`));
  });

  test.each(MALFORMED_FORMS)('%s fails', (form) => expectBothToFail(withData(form), substituting(VARIABLES)));

  test('a value takes the type that it has in the printed YAML', async () => {
    const values = { N: '3', ON: 'on', MAP: '{a: [1]}', PAIR: 'a: b', Q: '"', LINES: 'a\nb\n', NOTE: 'a #b' };
    const box = withData({
      scalars: ['${N}', '${ON}', '${UNSET}', '${Q}${N}${Q}', '${LINES}', '${NOTE}', '${UNSET:=0644}'],
      collections: ['${MAP}', '${PAIR}'],
      quoted: ['*.${N}', "it's: ${PAIR} ${Q}", '\t${N}', 'é ${Q}'],
      block: 'first ${PAIR}\n"${N}" $${N}\n',
      folded: `${'word '.repeat(30)}\${Q} \${UNSET:=${'word '.repeat(20)}}.`,
      'key-${N}': 'value',
    });
    const [{ data }] = await expectSameBuild(box, substituting(values));
    expect(data).toMatchObject({
      scalars: [3, true, null, '3', 'ab', 'a', 420],
      collections: [{ a: [1] }, { a: 'b' }],
    });
  });

  test.each([[{ PAIR: 'a: b' }], [{ 'not-a-name': 'a' }]])('the variables %j fail', (values) =>
    expectBothToFail(withData({ key: '${PAIR}' }), substituting(values)),
  );

  test('names change, an object can opt out, and common metadata is not substituted', async () => {
    const optOut = (value) => ({ labels: { [`${FLUX}/substitute`]: value } });
    const objects = [
      configMap('a-${A}'),
      configMap('b-${A}', {}, optOut('disabled')),
      configMap('c-${A}', {}, optOut('Disabled')),
    ];
    const holder = substituting({ A: 'x' });
    holder.spec.commonMetadata = { annotations: { note: '${A}' } };
    const built = await expectSameBuild(new Sandbox({ 'app/a.yaml': yaml(...objects) }), holder);
    expect(namesOf(built)).toEqual(['a-x', 'b-${A}', 'c-x']);
  });

  test('without a variable, not even a default is filled in', async () => {
    expect(await expectSameBuild(withData('${A:=d}'), substituting({}))).toMatchObject([{ data: '${A:=d}' }]);
  });
});

describeWith(['kustomize'], 'what a Kustomization needs a cluster for', () => {
  const from = (...references) => ({
    substituteFrom: references.map((each) => ({ kind: each.split('/')[0], name: each.split('/')[1] })),
  });
  const secret = (body) => object('v1 Secret flux-system/vars', body);
  const SOPS = { mac: 'ENC[AES256_GCM,data:bWFj,type:str]' };

  test('later variables win, and inline ones over all', async () => {
    const cluster = [
      configMap('flux-system/one', { A: '1', B: '1', C: '1' }),
      configMap('flux-system/two', { B: '2', C: '2' }),
    ];
    const holder = substituting({ C: '3' }, from('ConfigMap/one', 'ConfigMap/two'));
    expect(await ourBuild(withData('v${A}${B}${C}${D}'), holder, cluster)).toMatchObject([{ data: 'v123' }]);
  });

  test('a variable that the cluster may have stays', async () => {
    const built = await ourBuild(withData('${A} ${B} ${B:=d}'), substituting({ A: 'a' }, from('Secret/unseen')));
    expect(built).toMatchObject([{ data: 'a ${B} ${B:=d}' }]);
  });

  test.each([
    [{ stringData: { A: 'hunter2' } }],
    [{ data: { A: btoa('hunter2') } }],
    [{ data: { A: 'ENC[AES256_GCM,data:hunter2,type:str]' }, sops: SOPS }],
  ])('a secret value gets a stand-in, for %j', async (body) => {
    const built = await ourBuild(withData('${A}'), substituting({}, from('Secret/vars')), [secret(body)]);
    expect(built).toMatchObject([{ data: 'secret-a-1' }]);
  });

  test('an encrypted Secret needs decryption, and stays encrypted', async () => {
    const encrypted = secret({ data: { A: 'ENC[AES256_GCM,data:YQ==,type:str]' }, sops: SOPS });
    const box = new Sandbox({ 'app/secret.yaml': yaml(encrypted) });
    await expect(ourBuild(box, kustomization('app'))).rejects.toThrow('spec.decryption is not set');
    expect(await ourBuild(box, kustomization('app', { decryption: { provider: 'sops' } }))).toEqual([encrypted]);
  });

  test('an object stays in its file', async () => {
    const box = withData('${A}');
    const holder = substituting({ A: 'a' });
    holder.spec.commonMetadata = { labels: { a: 'b' } };
    expect((await workOn(box, holder).build()).map(({ file }) => file)).toEqual([box.path('app/a.yaml')]);
  });

  test("an image's entry merges into the kustomization's", async () => {
    const own = { resources: ['web.yaml'], images: [{ name: 'web', newName: 'mirror/web' }] };
    const box = new Sandbox({ 'app/kustomization.yaml': yaml(own), 'app/web.yaml': yaml(WEB) });
    const [{ spec }] = await ourBuild(box, kustomization('app', { images: [{ name: 'web', newTag: '2' }] }));
    expect(spec.template.spec.containers[0].image).toBe('mirror/web:2');
  });

  const FILES = manifests('app/a.yaml', 'app/deep/b.yaml', 'other/c.yaml');
  const repository = (spec) =>
    source('GitRepository', 'flux-system/flux-system', { url: 'https://example.com/r', ...spec });
  const AT_TOP = kustomization('all', { path: './' });

  test.each([
    [{ '.github/d.yaml': 'on: push\n', '.sops.yaml': 'creation_rules: []\n' }, {}, ['a', 'b', 'c']],
    [{ '.sourceignore': '/*\n!/app/deep/\n' }, {}, ['b']],
    [{ '.sourceignore': 'other\n', ...manifests('.github/d.yaml') }, {}, ['a', 'b', 'd']],
    [{ '.sourceignore': '*.yaml\n', 'app/.sourceignore': '!/a.yaml\n' }, { ignore: '!c.yaml\n' }, ['a', 'c']],
    [{}, { sparseCheckout: ['app/deep', './other'] }, ['b', 'c']],
    [{}, { ref: { branch: '1.2' } }, ['a', 'b', 'c']],
  ])('with the files %j, a GitRepository with %j has %j', async (files, spec, names) => {
    expect(namesOf(await ourBuild(new Sandbox({ ...FILES, ...files }), AT_TOP, [repository(spec)]))).toEqual(names);
  });

  const INCLUDE = { include: [{ repository: { name: 'lib' }, toPath: 'other/lib' }] };

  test('an include matters only to a unit that looks into it', async () => {
    expect(namesOf(await ourBuild(new Sandbox(FILES), kustomization('app'), [repository(INCLUDE)]))).toEqual([
      'a',
      'b',
    ]);
  });

  test.each([
    [{}, { ignore: '*.yaml' }, 'broken', 'has no folder app'],
    [{ sourceRef: null }, {}, 'broken', 'names no source'],
    [{}, { ref: { branch: 'main', tag: 'stable' } }, 'out-of-reach', 'pinned to stable'],
    [{ path: 'other' }, INCLUDE, 'out-of-reach', 'includes other/lib'],
    [{ path: './${ENV}' }, {}, 'out-of-reach', 'not known'],
    [{ path: '.', sourceRef: { kind: 'GitRepository', name: 'unseen' } }, {}, 'out-of-reach', 'not in the repository'],
    [{ sourceRef: { kind: 'OCIRepository', name: 'app' } }, {}, 'out-of-reach', 'is not git'],
    [{ sourceRef: { kind: 'ExternalArtifact', name: 'app' } }, {}, 'out-of-reach', 'nothing in the repository makes'],
  ])('%j with a GitRepository of %j is %s', async (spec, ofRepository, fault, reason) => {
    const built = ourBuild(new Sandbox(FILES), kustomization('app', spec), [repository(ofRepository)]);
    await expect(built).rejects.toMatchObject({ fault, message: expect.stringContaining(reason) });
  });

  describe('an ArtifactGenerator', () => {
    function copied(path, ...copy) {
      const spec = { sources: [{ alias: 'r', ...THIS_REPOSITORY }], artifacts: [{ name: 'made', copy }] };
      const generator = object('source.extensions.fluxcd.io/v1beta1 ArtifactGenerator flux-system/maker', { spec });
      const holder = kustomization('app', { path, sourceRef: { kind: 'ExternalArtifact', name: 'made' } });
      return ourBuild(new Sandbox(FILES), holder, [generator]);
    }

    test.each([
      [{ from: '@r/app/**', to: '@artifact/x/' }, 'x/deep', ['b']],
      [{ from: '@r/**', to: '@artifact/' }, '.', ['a', 'b', 'c']],
      [{ from: '@r/app/', to: '@artifact/x' }, 'x/app', ['a', 'b']],
      [{ from: '@r/app/a.yaml', to: '@artifact/x/' }, 'x', ['a']],
      [{ from: '@r/*/*.yaml', to: '@artifact/x/' }, 'x/app', ['a']],
      [{ from: '@r/app/**', to: '@artifact/', exclude: ['deep/**'] }, '.', ['a']],
      [{ from: '@r/app/**', to: '@artifact/', exclude: ['**/a.yaml'] }, '.', ['b']],
    ])('with %j has in %s %j', async (copy, path, names) => {
      expect(namesOf(await copied(path, copy))).toEqual(names);
    });

    test('lays a later copy over an earlier one', async () => {
      const copies = [
        { from: '@r/app/**', to: '@artifact/' },
        { from: '@r/other/c.yaml', to: '@artifact/a.yaml' },
      ];
      expect(namesOf(await copied('.', ...copies))).toEqual(['b', 'c']);
    });

    test('fails on a copy of nothing', async () => {
      await expect(copied('.', { from: '@r/app/*.json', to: '@artifact/' })).rejects.toThrow('matches nothing');
    });
  });

  test('a unit depends on its own files, and on no others', async () => {
    const { files } = await workOn(new Sandbox({ ...FILES, '.sourceignore': 'deep\n' }), kustomization('app')).trace();
    expect(files).toEqual(['.sourceignore', 'app/a.yaml']);
  });

  const KEYS = 'path sourceRef patches patchesJson6902 images components postBuild commonMetadata dependsOn kubeConfig';

  test.each([['text'], [7], [[null, 'text', ['text'], {}]], [{ labels: 1, substitute: [1], substituteFrom: [1] }]])(
    'a holder with %j in the wrong place is built or refused',
    async (value) => {
      const box = new Sandbox(FILES);
      for (const key of KEYS.split(' ')) {
        const outcome = await ourBuild(box, kustomization('app', { [key]: value })).then(
          () => 'built',
          (error) => error.fault ?? error,
        );
        expect(['built', 'broken', 'out-of-reach']).toContain(outcome);
      }
    },
  );
});
