import { symlinkSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { documents, kptfile, LOCAL, MANAGED_BY, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';
import { truce } from '../../../test/truce';

const LABEL = 'eval set-managed-by';
const POD = yaml(object('v1 Pod shop/a'));
const layout = (name) => Sandbox.copyOf(`testdata/layouts/${name}`);
const members = (box) => documents(box.read('resourcegroup.yaml'))[0].spec.resources.map(({ name }) => name);
const inPackage = (steps, files) => new Sandbox({ Kptfile: yaml(kptfile('shop', steps)), ...files });

const CIPHERTEXT = 'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]';
const SOPS = { sops: { mac: CIPHERTEXT, version: '3.13.1' } };
const SECRET = object('v1 Secret shop/password', { stringData: { password: CIPHERTEXT }, ...SOPS });
const WHOLLY_ENCRYPTED = { apiVersion: CIPHERTEXT, kind: CIPHERTEXT, metadata: { name: CIPHERTEXT }, ...SOPS };
const TREE = yaml(
  object('v1 Namespace shop'),
  object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor shop/team', {}, { annotations: LOCAL }),
);

describe("kustomize's inputs", () => {
  test.each(['patch-label', 'generator-input'])('%s stays as it is', (name) => {
    expect(truce(layout(name), `${LABEL} -- manager=flux`)).toMatchObject({ status: 0, changed: [] });
  });

  const builtin = (kind, body) => yaml(object(`builtin ${kind} plugin`, body));
  test.each([
    [{ patches: [{ path: 'in.yaml' }] }],
    [{ patches: ['./sub/../in.yaml'] }],
    [{ patchesStrategicMerge: ['in.yaml'] }],
    [{ patchesJson6902: [{ path: 'in.yaml', target: { kind: 'Pod', name: 'a' } }] }],
    [{ configMapGenerator: [{ name: 'a', files: ['key=in.yaml'] }] }],
    [{ secretGenerator: [{ name: 'a', envs: ['in.yaml'] }] }],
    [{ replacements: [{ path: 'in.yaml' }] }],
    [{ generators: ['in.yaml'] }],
    [{ validators: ['in.yaml'] }],
    [{ transformers: ['plugins'] }, { 'plugins/kustomization.yaml': 'resources: [../in.yaml]\n' }],
    [{ transformers: ['plugin.yaml'] }, { 'plugin.yaml': builtin('PatchTransformer', { path: 'in.yaml' }) }],
    [{ generators: [builtin('ConfigMapGenerator', { files: ['in.yaml'] })] }],
    [{ patchesJSON6902: [{ Path: 'in.yaml' }] }],
    [{ configmapGenerator: [{ name: 'a', files: ['in.yaml'] }] }],
  ])('%j is not edited, and the resource beside it is', (keys, files = {}) => {
    const box = new Sandbox({
      'kustomization.yaml': yaml({ resources: ['a.yaml'], ...keys }),
      'a.yaml': POD,
      'in.yaml': POD,
      ...files,
    });
    expect(truce(box, LABEL)).toMatchObject({ changed: ['a.yaml'], codes: [] });
  });

  test.each([
    ['kustomization.yml', ''],
    ['Kustomization', ''],
    ['kustomization.yaml', '\uFEFFkind: Kustomization\r\nmetadata: {name: a}\r\n'],
    ['kustomization.yaml', 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n'],
  ])('%s counts, with the head %j', (name, head) => {
    const box = new Sandbox({ [name]: `${head}patches: [{path: in.yaml}]\n`, 'in.yaml': POD });
    expect(truce(box, LABEL)).toMatchObject({ changed: [], codes: [] });
  });

  test('a resource that is generator data too is not edited, with a warning, and is still checked', () => {
    const keys = { resources: ['in.yaml'], configMapGenerator: [{ name: 'a', files: ['in.yaml'] }] };
    const box = new Sandbox({ 'kustomization.yaml': yaml(keys), 'in.yaml': `${POD}status: {}\n` });
    expect(truce(box, LABEL)).toMatchObject({ changed: [], codes: ['in.yaml unclear-file'] });
    expect(truce(box, 'eval strip-retained-fields -- reportOnly=true').status).toBe(1);
  });

  test('a file that is only named in a comment is left alone', () => {
    const text = 'resources:\n- a.yaml # unlike a.yaml.old, a.yaml is used\npatches:\n#- path: patches/in.yaml\n';
    const box = new Sandbox({ 'kustomization.yaml': text, 'a.yaml': POD, 'patches/in.yaml': POD });
    expect(truce(box, LABEL)).toMatchObject({ changed: ['a.yaml'], codes: [] });
  });

  test('a Flux Kustomization is an object, whatever its file is called', () => {
    const box = new Sandbox({
      'kustomization.yaml': yaml(object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux/apps')),
    });
    expect(truce(box, LABEL).changed).toEqual(['kustomization.yaml']);
  });

  const elsewhere = () =>
    new Sandbox({
      'prod/kustomization.yaml': 'patches: [{path: ../common/in.yaml}]\n',
      'common/in.yaml': POD,
      'common/a.yaml': POD,
    });

  test.each(['common', 'common/in.yaml common/a.yaml'])('the whole repository counts, given %s', (paths) => {
    const box = elsewhere();
    box.must('git init -q');
    expect(truce(box, `${LABEL} ${paths}`).changed).toEqual(['common/a.yaml']);
  });

  test('so does a kustomization that kpt ignores, or that reaches the patch through a link, but none that git ignores', () => {
    for (const [ignore, changed] of [
      ['.krmignore', ['common/a.yaml']],
      ['.gitignore', ['common/a.yaml', 'common/in.yaml']],
    ]) {
      const box = elsewhere().write({ [ignore]: 'kustomization.yaml\n', 'prod/notes.txt': '' });
      box.must('git init -q');
      expect(truce(box, LABEL).changed).toEqual(changed);
    }
    const box = elsewhere().edit('prod/kustomization.yaml', '../common', 'link');
    symlinkSync('../common', box.path('prod/link'));
    expect(truce(box, LABEL).changed).toEqual(['common/a.yaml', 'prod/link/a.yaml']);
  });

  test('outside a repository, a kustomization above the given file counts', () => {
    expect(truce(layout('patch-label'), `${LABEL} patch.yaml`).changed).toEqual([]);
  });

  test('what a kustomization that does not parse names is left alone, with a warning', () => {
    const box = new Sandbox({ 'kustomization.yaml': 'patches: [{path: in.yaml}\n', 'in.yaml': POD, 'a.yaml': POD });
    expect(truce(box, LABEL)).toMatchObject({ changed: ['a.yaml'], codes: ['in.yaml unclear-file'] });
  });

  test('an inventory lists a patch, as kpt would apply it, and warns; the patch is no source and gets no stamp', () => {
    const patch = yaml(object('rbac.authorization.k8s.io/v1 Role shop/patched'));
    const box = inPackage(
      ['propagate-objects', { exec: 'truce-generate-inventory', configMap: { stampOwner: 'true' } }],
      {
        'kustomization.yaml': 'patches: [{path: in.yaml}]\n',
        'in.yaml': patch,
        'tree.yaml': TREE,
      },
    );
    expect(truce(box, 'render').codes).toEqual(['in.yaml applied-by-mistake']);
    expect([members(box), box.read('in.yaml')]).toEqual([['shop', 'team', 'patched'], patch]);
  });
});

describe('encrypted files', () => {
  test.each([
    ['s.yaml', yaml(SECRET, { ...object('v1 ConfigMap shop/b'), ...SOPS })],
    ['s.json', JSON.stringify(SECRET)],
    ['s.yaml', yaml(WHOLLY_ENCRYPTED, WHOLLY_ENCRYPTED)],
    ['s.yaml', yaml({ apiVersion: 'v1', kind: 'List', items: [object('v1 Secret shop/a')], ...SOPS })],
    ['s.yaml', yaml(object('v1 Pod shop/added-by-hand'), SECRET)],
  ])('%s is not edited, with one finding (%#)', (name, text) => {
    const result = truce(new Sandbox({ [name]: text, 'a.yaml': POD }), LABEL);
    expect(result).toMatchObject({ status: 0, changed: ['a.yaml'], codes: [`${name} encrypted-file`] });
    expect(result.output).toContain('is on 1 object.');
    expect(result.findings[0].message).toContain(`no change was made to metadata.labels['${MANAGED_BY}']`);
    expect(result.output).not.toContain('ENC[');
  });

  test('there is no finding when nothing would have changed', () => {
    const labelled = (item, value) => ({ ...item, metadata: { ...item.metadata, labels: { [MANAGED_BY]: value } } });
    const box = new Sandbox({
      'a.yaml': yaml(labelled(SECRET, 'kpt')),
      'b.yaml': yaml(labelled(WHOLLY_ENCRYPTED, CIPHERTEXT)),
    });
    expect(truce(box, LABEL).codes).toEqual([]);
    expect(truce(new Sandbox({ 's.yaml': yaml(SECRET) }), `${LABEL} -- exclude=Secret`).codes).toEqual([]);
  });

  test('an object is a member unless its identity is encrypted', () => {
    const box = inPackage(['generate-inventory'], { 'part.yaml': yaml(SECRET), 'whole.yaml': yaml(WHOLLY_ENCRYPTED) });
    expect(truce(box, 'render').codes).toEqual(['whole.yaml encrypted-identity']);
    expect(members(box)).toEqual(['password']);
  });

  test('a source is not copied, and the copies from before its encryption stay', () => {
    const steps = [{ exec: 'truce-propagate-objects', configMap: { types: 'Secret' } }];
    expect(truce(inPackage(steps, { 'tree.yaml': TREE, 's.yaml': yaml(SECRET) }), 'render')).toMatchObject({
      changed: ['propagated/team/namespace.yaml'],
      codes: ['s.yaml encrypted-file'],
    });
    const box = inPackage(steps, { 'tree.yaml': TREE, 's.yaml': yaml(object('v1 Secret shop/password')) });
    expect(truce(box, 'render').changed).toContain('propagated/team/secret_password.yaml');
    for (const encrypted of [SECRET, WHOLLY_ENCRYPTED]) {
      expect(truce(box.write({ 's.yaml': yaml(encrypted) }), 'render').changed).toEqual([]);
    }
  });

  test("a snapshot's values are not copied", () => {
    const spec = { cluster: 'east', objects: [object('v1 Pod shop/a', { spec: { nodeName: CIPHERTEXT } })] };
    const snapshot = object('fn.kpt.dev/v1alpha1 LiveSnapshot live', { spec, ...SOPS }, { annotations: LOCAL });
    const result = truce(
      new Sandbox({ 'a.yaml': POD, 'live.yaml': yaml(snapshot) }),
      'eval retain-live-fields -- enable=node-name',
    );
    expect(result).toMatchObject({ changed: [], codes: expect.arrayContaining(['live.yaml encrypted-file']) });
  });

  test('no new object joins one', () => {
    const box = inPackage(['generate-inventory'], { 'resourcegroup.yaml': yaml(SECRET) });
    expect(truce(box, 'render')).toMatchObject({
      status: 2,
      changed: [],
      codes: ['resourcegroup.yaml file-in-the-way'],
    });
  });
});

describe('templates and broken files', () => {
  test("nothing under a chart's templates is edited, and one line says so", () => {
    const box = layout('chart-without-braces').write({
      'templates/deep/if.yaml': `{{- if .Values.on }}\n${POD}`,
      'crds/a.yaml': POD,
    });
    const result = truce(box, LABEL);
    expect(result).toMatchObject({ status: 0, changed: ['crds/a.yaml'], codes: [] });
    expect(result.output).toContain("left alone 2 files: a chart's templates");
    expect(truce(new Sandbox({ 'templates/a.yaml': POD }), LABEL).changed).toEqual(['templates/a.yaml']);
  });

  test('a file with placeholders is not edited, with one warning, and its objects count', () => {
    const box = layout('braces-placeholder').edit('Kptfile', /$/, '  - exec: truce-set-managed-by\n');
    expect(truce(box, 'render')).toMatchObject({
      status: 0,
      changed: ['resourcegroup.yaml'],
      codes: ['alerts.yaml placeholders'],
    });
    expect(members(box)).toEqual(['alerts', 'ops']);
  });

  test("a template's namespace does not decide the inventory's", () => {
    const template = yaml(object('v1 Pod {{ .Release.Namespace }}/b'));
    const box = inPackage(['generate-inventory'], {
      'a.yaml': POD,
      'chart/Chart.yaml': 'name: a\n',
      'chart/templates/b.yaml': template,
    });
    expect(truce(box, 'render').codes).toEqual(['chart/templates/b.yaml applied-by-mistake']);
    expect(documents(box.read('resourcegroup.yaml'))[0].metadata.namespace).toBe('shop');
  });

  test('an inventory that is out of date in a file with placeholders is an error', () => {
    const box = inPackage(['generate-inventory'], { 'a.yaml': POD });
    box.must('truce render');
    box.edit('resourcegroup.yaml', /$/, `---\n${POD.replace('name: a', 'name: b')}token: {{TOKEN}}\n`);
    expect(truce(box, 'render')).toMatchObject({
      status: 2,
      changed: [],
      codes: expect.arrayContaining(['resourcegroup.yaml inventory-not-editable']),
    });
  });

  test('braces in a name are placeholders, and in other strings they are data', () => {
    const box = new Sandbox({
      'a.yaml': `${POD}summary: "{{ $labels.pod }}"\n`,
      'b.yaml': yaml(object('v1 Pod {{NAME}}')),
    });
    expect(truce(box, LABEL)).toMatchObject({ changed: ['a.yaml'], codes: ['b.yaml placeholders'] });
  });

  const TEMPLATES = [
    `{{- if .Values.on }}\n${POD}{{- end }}\n`,
    `${POD}  labels:\n    {{- include "labels" . | nindent 4 }}\n`,
    `${POD}  labels: {{- include "labels" . | nindent 4 }}\n    more: one\n`,
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: "{{ include "name" . }}"\n',
    `{% if debug %}\r\n${POD}{% endif %}\r\n`,
  ];

  test.each(TEMPLATES)('the template %j is a warning for a label', (text) => {
    const box = inPackage(['set-managed-by'], { 't.yaml': text, 'a.yaml': POD });
    expect(truce(box, 'render')).toMatchObject({ status: 0, changed: ['a.yaml'], codes: ['t.yaml likely-template'] });
  });

  test.each(['generate-inventory', 'propagate-objects'])(
    'a template is an error for %s, until .krmignore ignores it',
    (step) => {
      const files = {
        't.yaml': TEMPLATES[0],
        'chart/Chart.yaml': 'name: a\n',
        'chart/templates/t.yaml': TEMPLATES[0],
        'a.yaml': POD,
      };
      const box = inPackage([step, 'set-managed-by'], files);
      const codes = ['chart/templates/t.yaml invalid-yaml', 't.yaml invalid-yaml'];
      for (const command of ['render', `eval ${step}`]) {
        expect(truce(box, command)).toMatchObject({
          status: 2,
          changed: [],
          codes,
          output: expect.stringContaining('.krmignore'),
        });
      }
      expect(truce(box.write({ '.krmignore': 't.yaml\n' }), 'render')).toMatchObject({ status: 0, codes: [] });
    },
  );

  test("a template outside a subpackage does not stop that package's propagation", () => {
    const box = inPackage([], { 't.yaml': TEMPLATES[0], 'sub/Kptfile': yaml(kptfile('sub', ['propagate-objects'])) });
    expect(truce(box, 'render')).toMatchObject({ status: 0, codes: ['t.yaml likely-template'] });
  });

  test.each(['render', LABEL])('a typing error beside braces is an error for %s', (command) => {
    const result = truce(layout('braces-typo'), command);
    expect(result).toMatchObject({
      status: 2,
      changed: [],
      findings: [{ file: 'alerts.yaml', line: 9, code: 'invalid-yaml' }],
    });
    expect(result.output).toContain('.krmignore');
  });

  test.each([
    ['apiVersion v1\nkind: Pod\nmetadata:\n  name: a\n', 'invalid-yaml'],
    ['apiVersion: {{A}}\nkind: {{B}}\n', 'almost-an-object'],
  ])('%j is not passed over in silence', (text, code) => {
    expect(truce(new Sandbox({ 'a.yaml': text }), LABEL).codes).toEqual([`a.yaml ${code}`]);
  });
});

describe('copies, when their source is not seen', () => {
  const rendered = () => {
    const box = inPackage(['propagate-objects'], {
      'tree.yaml': TREE,
      'role.yaml': yaml(object('rbac.authorization.k8s.io/v1 Role shop/a')),
    });
    box.must('truce render');
    return box;
  };
  const KEPT = { status: 0, changed: [], codes: expect.arrayContaining([expect.stringMatching(/ copies-kept$/)]) };

  test('the folder of copies alone loses none', () => {
    const box = rendered();
    box.remove('Kptfile');
    expect(truce(box, 'eval propagate-objects propagated')).toMatchObject(KEPT);
  });

  test.each([
    'mv role.yaml role.txt && ln -s role.txt role.yaml',
    'mv role.yaml role.YAML',
    'git init -q && mv tree.yaml .git && ln -s .git tree',
    'mv tree.yaml tree.YAML',
    'sed -i s/^kind/knid/ role.yaml',
  ])('nor does a package after: %s', (line) => {
    const box = rendered();
    box.must(line);
    expect(truce(box, 'render')).toMatchObject(KEPT);
  });

  test.each(['touch notes && ln -s notes README', 'ln -s .. up && echo up > .krmignore'])(
    'a link that holds nothing of the package keeps none: %s',
    (line) => {
      const box = rendered();
      box.must(`${line} && rm role.yaml && truce render`);
      expect(box.must('find . -name "role*"').stdout).toBe('');
    },
  );
});

test('--verbose names each file that was left alone, and why', () => {
  const box = inPackage(['set-managed-by'], {
    ...layout('chart-without-braces').files(),
    ...layout('patch-label').files(),
    's.yaml': yaml(SECRET),
    'hidden.yaml': POD,
    '.krmignore': 'hidden.yaml\n',
  });
  const lines = (flags) => box.must(`truce render --check ${flags}`).stdout.match(/^.*\[left-alone\]$/gm);
  expect(lines('')).toBeNull();
  expect(
    lines('--verbose')
      .map((line) => line.replace(/ info: left alone:|\. \[.*/g, ''))
      .sort(),
  ).toEqual([
    'Chart.yaml: it holds no Kubernetes objects',
    'hidden.yaml: .krmignore ignores it',
    'kustomization.yaml: it is a kustomization',
    'patch.yaml: it is a patch of kustomization.yaml',
    's.yaml: it is encrypted with SOPS',
    'templates/account.yaml: it is a template of a Helm chart',
  ]);
});
