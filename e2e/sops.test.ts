import { expect, test } from '@jest/globals';
import { documents, FIVE, kptfile, LOCAL, MANAGED_BY, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { describeWith, RENDER } from './tools';

const SECRET = object('v1 Secret shop/password', {
  type: 'Opaque',
  stringData: { user: 'a', password: 'b' },
  status: {},
});
const PARTLY = "--encrypted-regex '^stringData$'";
const WHOLLY = '';
const STEPS = [
  FIVE[0],
  { exec: 'truce-propagate-objects', configMap: { types: 'Secret' } },
  { exec: 'truce-generate-inventory', configMap: { stampOwner: 'true' } },
  ...FIVE.slice(3),
];

/** A package in which every step would like to change or copy the encrypted file. */
function encryptedPackage(name, flags) {
  const box = new Sandbox({
    'shop/Kptfile': yaml(kptfile('shop', STEPS)),
    'shop/tree.yaml': yaml(
      object('v1 Namespace shop'),
      object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor shop/team', {}, { annotations: LOCAL }),
    ),
    [`shop/${name}`]: name.endsWith('.json')
      ? JSON.stringify(SECRET)
      : `# why\n${yaml(SECRET, object('v1 ConfigMap shop/plain'))}`,
  });
  box.env.SOPS_AGE_KEY_FILE = box.path('key');
  box.must(`age-keygen -o key && sops encrypt --age $(age-keygen -y key) ${flags} --in-place shop/${name}`);
  return box;
}

function expectIntact(box, name) {
  expect(box.read(`shop/${name}`)).toContain('ENC[');
  expect(documents(box.must(`sops decrypt shop/${name}`).stdout)[0]).toEqual(SECRET);
  expect(Object.keys(box.files()).filter((path) => path.includes('secret_'))).toEqual([]);
}

const FORMS = [
  ['partly', PARTLY],
  ['wholly', WHOLLY],
];

describeWith(['sops', 'age-keygen'], 'files that SOPS has encrypted', () => {
  test.each(FORMS.flatMap(([how, flags]) => ['s.yaml', 's.json'].map((name) => [name, how, flags])))(
    '%s, %s encrypted, decrypts after truce render',
    (name, _, flags) => {
      const box = encryptedPackage(name, flags);
      const before = box.read(`shop/${name}`);
      expect(box.must('truce render').stderr).toContain('[set-managed-by: encrypted-file]');
      expect(box.read(`shop/${name}`)).toBe(before);
      expect(box.read('shop/tree.yaml')).toContain(MANAGED_BY);
      expectIntact(box, name);
    },
  );

  describeWith(['yq'], 'and a foreign step', () => {
    const YQ_STEPS = [
      `'... comments = "" | .items[].metadata.labels.team = "a"'`,
      `--output-format json 'sort_keys(..) | .items[].metadata.labels.team = "a"'`,
      `'.items[].metadata.labels.team = "a" | del(.items[] | select(.sops))'`,
    ];
    test.each(FORMS.flatMap(([how, flags]) => ['s.yaml', 's.json'].map((name) => [name, how, flags])))(
      '%s, %s encrypted, decrypts after functions that edit and delete it',
      (name, _, flags) => {
        const steps = YQ_STEPS.map((words) => ({ exec: `yq ${words}` }));
        const box = encryptedPackage(name, flags).write({ 'shop/Kptfile': yaml(kptfile('shop', steps)) });
        const before = box.read(`shop/${name}`);
        expect(box.must('truce render --allow-exec').stderr).toContain('[yq: encrypted-file]');
        expect(box.read(`shop/${name}`)).toBe(before);
        expect(box.read('shop/tree.yaml')).toContain('team: a');
        expectIntact(box, name);
      },
    );
  });

  describeWith(['kpt'], 'under kpt', () => {
    test.each(FORMS)('YAML, %s encrypted, decrypts after kpt fn render', (_, flags) => {
      const box = encryptedPackage('s.yaml', flags);
      expect(box.must(`${RENDER} shop && ${RENDER} shop`).output).toMatch(
        /(Secret\/shop\/password: its file|s\.yaml) is encrypted with SOPS/,
      );
      expect(box.read('shop/tree.yaml')).toContain(MANAGED_BY);
      expectIntact(box, 's.yaml');
    });

    test.each(FORMS)(
      'kpt itself would break JSON, %s encrypted, so the render stops until it is ignored',
      (_, flags) => {
        const box = encryptedPackage('s.json', flags);
        const byCat = box.clone().write({ 'shop/Kptfile': yaml(kptfile('shop', [{ exec: 'cat' }])) });
        expect(byCat.run(`${RENDER} shop && sops decrypt shop/s.json`).stderr).toContain('MAC mismatch');

        expect(box.run(`${RENDER} shop`)).toMatchObject({
          status: 1,
          output: expect.stringContaining('Name it in .krmignore'),
        });
        expectIntact(box, 's.json');
        box.write({ 'shop/.krmignore': 's.json\n' }).must(`${RENDER} shop`);
        expectIntact(box, 's.json');
      },
    );
  });
});
