/** The changes that `truce plan` cannot show, and warns about. */
import { expect, test } from '@jest/globals';
import { yaml } from '../../test/objects';
import { committed, FLAGS, packageFiles, plan, WEB } from '../../test/plans';

test('a change to the target of a linked manifest gets a warning in the package of the link', () => {
  const box = committed({ ...packageFiles('shop', [WEB]), 'central/flags.yaml': yaml(FLAGS) });
  box.must('ln -s ../central/flags.yaml shop/flags.yaml && git add . && git commit -qm link');
  expect(plan(box, 'shop').codes).toEqual([]);
  expect(plan(box.edit('central/flags.yaml', 'flags', 'other'), 'shop').codes).toEqual(['symbolic-link']);
});

test.each(['chart/values.yaml', 'app/patch.json', 'app/settings.env'])(
  'a change to %s, which only a build reads, gets a warning',
  (file) => {
    const box = committed({
      ...packageFiles('shop', [WEB]),
      'chart/Chart.yaml': 'name: chart\n',
      'chart/values.yaml': 'claim: true\n',
      'app/kustomization.yaml':
        'patches: [{path: patch.json}]\nconfigMapGenerator: [{name: a, envs: [settings.env]}]\n',
      'app/patch.json': '[]\n',
      'app/settings.env': 'A=b\n',
    });
    box.must(`touch -d 2020-01-01 chart/* app/* && echo >> ${file}`);
    expect(plan(box).json.findings).toMatchObject([
      { code: 'not-planned', message: expect.stringContaining(`from ${file}.`) },
    ]);
  },
);

test('changed manifests that no package applies as they are get a warning, and other YAML none', () => {
  const kustomization = yaml({
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    resources: ['objects.yaml'],
    patches: [{ path: 'patch.yaml' }],
  });
  const box = committed({
    ...packageFiles('shop', [WEB], []),
    'shop/kustomization.yaml': kustomization,
    'shop/patch.yaml': yaml(WEB),
  });
  box.must('git rm -q shop/kustomization.yaml shop/patch.yaml');
  box.write({ 'loose/a.yaml': yaml(FLAGS), 'ci.yaml': 'jobs: {kind: test}\n' });
  const { actions, json } = plan(box);
  expect(actions).toEqual([]);
  expect(json.findings).toMatchObject([
    {
      code: 'not-planned',
      message: expect.stringContaining('loose/a.yaml, shop/kustomization.yaml, shop/patch.yaml.'),
    },
  ]);
});

test.each([
  ['behind another link', 'ln -s flags.yaml central/next.yaml', 'central/next.yaml', 'echo >> central/flags.yaml'],
  ['in a linked folder', 'ln -s central lib', 'lib/flags.yaml', 'echo >> central/flags.yaml'],
  ['with any name', 'mv central/flags.yaml central/flags', 'central/flags', 'echo >> central/flags'],
  ['that another link chooses', 'cp -r central v2 && ln -s central lib', 'lib/flags.yaml', 'ln -sfn v2 lib'],
  ['whose link is deleted', 'true', 'central/flags.yaml', 'rm shop/flags.yaml'],
  ['whose link leads elsewhere', 'cp -r central v2', 'central/flags.yaml', 'ln -sf ../v2/flags.yaml shop'],
])('a linked manifest %s gets one warning when it changes', (_, setUp, target, change) => {
  const box = committed({ ...packageFiles('shop', [WEB]), 'central/flags.yaml': yaml(FLAGS) });
  box.must(`${setUp} && ln -s ../${target} shop/flags.yaml && git add . && git commit -qm link`);
  expect(plan(box, 'shop').codes).toEqual([]);
  box.must(change);
  expect(plan(box, 'shop').json.findings).toMatchObject([{ code: 'symbolic-link', file: 'shop/flags.yaml' }]);
});
