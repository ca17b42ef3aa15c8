/** The changes that `truce plan` cannot show, and warns about. */
import { expect, test } from '@jest/globals';
import { yaml } from '../../test/objects';
import { claim, committed, FLAGS, packageFiles, plan, WEB } from '../../test/plans';

test('a change to the target of a linked manifest gets a warning in the package of the link', () => {
  const box = committed({ ...packageFiles('shop', [WEB]), 'central/flags.yaml': yaml(FLAGS) });
  box.must('ln -s ../central/flags.yaml shop/flags.yaml && git add . && git commit -qm link');
  expect(plan(box, 'shop').codes).toEqual([]);
  expect(plan(box.edit('central/flags.yaml', 'flags', 'other'), 'shop').codes).toEqual(['symbolic-link']);
});

test('changed manifests and charts that no unit is built from get a warning, and other YAML none', () => {
  const box = committed({
    ...packageFiles('shop', [WEB]),
    'chart/Chart.yaml': 'name: chart\n',
    'chart/values.yaml': 'claim: true\n',
  });
  box.write({ 'loose/a.yaml': yaml(FLAGS), 'chart/values.yaml': 'claim: false\n', 'ci.yaml': 'jobs: {kind: test}\n' });
  expect(plan(box).json).toMatchObject({
    actions: [],
    findings: [{ code: 'not-planned', message: expect.stringContaining('from chart/values.yaml, loose/a.yaml:') }],
    summary: 'Incomplete plan; 1 warning.',
  });
});

test('so does the kustomization in a package that kpt applies as it is', () => {
  const box = committed(packageFiles('shop', [WEB]));
  box.write({ 'shop/kustomization.yaml': 'resources: [objects.yaml]\n' });
  expect(plan(box)).toMatchObject({ actions: [], codes: ['not-planned'] });
});

const twoFiles = () => committed({ ...packageFiles('shop', [WEB], []), 'shop/data.yaml': yaml(claim('data')) });

test.each([
  [
    'is in a nested repository',
    "git init -q shop/n && sed 's/ data$/ new/' shop/data.yaml > shop/n/a.yaml",
    '',
    'create',
    [],
  ],
  [
    'leaves git and stays on the disk',
    'git rm -q --cached shop/data.yaml && git commit -qm out',
    '--base HEAD~',
    '',
    ['not-planned'],
  ],
  ['is hidden in the same change', 'rm shop/data.yaml && echo shop > .truceignore', '', '', ['not-planned']],
  ['has a name that is not UTF-8', "cp shop/data.yaml shop/$'\\xff'.yaml", '', '', ['name-not-utf8']],
  [
    'git assumes to be unchanged',
    'git update-index --assume-unchanged shop/objects.yaml && sed -i s/2$/3/ shop/objects.yaml',
    '',
    'update',
    [],
  ],
  [
    'has lost a separator',
    'cat shop/data.yaml shop/objects.yaml > shop/all.yaml && rm shop/{data,objects}.yaml',
    '',
    'prune',
    ['destroys-data', ...Array(4).fill('duplicate-key')],
  ],
])('a changed file that %s is shown or warned about', (_, change, words, verb, codes) => {
  const box = twoFiles();
  box.must(change);
  const { json, ...result } = plan(box, words);
  expect([json.actions.map(({ action }) => action).join(), result.codes]).toEqual([verb, codes]);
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
