import { chmodSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { documents, FIVE, kptfile, LOCAL, MANAGED_BY, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';

const POD = yaml(object('v1 Pod shop/a'));
const LABELLED = `${POD}  labels:\n    ${MANAGED_BY}: kpt\n`;
const LABELS = yaml(kptfile('shop', ['set-managed-by']));
const packageAt = (folder, file = LABELS) => ({ [`${folder}/Kptfile`]: file, [`${folder}/a.yaml`]: POD });
const withSteps = (steps, files = {}, rest = {}) =>
  new Sandbox({ Kptfile: yaml(kptfile('shop', steps, rest)), 'a.yaml': POD, ...files });
const changed = (box, line) =>
  JSON.parse(box.run(`${line} --check --format json`).stdout).changes.map(({ file }) => file);

function expectUntouchedFailure(box, message, status = 2, line = 'truce render') {
  const before = box.files();
  expect(box.run(line)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(box.files()).toEqual(before);
}

describe('finding packages', () => {
  const box = new Sandbox({
    ...Object.assign(
      {},
      ...['one', 'one/sub', 'one/build', 'deep/two', 'node_modules/x', 'build'].map((folder) => packageAt(folder)),
    ),
    '.gitignore': 'build/\n',
  });
  box.must('git init -q');
  const ONE = ['one/a.yaml', 'one/sub/a.yaml'];

  test('below, at or around each path, once each; what git ignores only if it is named', () => {
    expect(changed(box, 'truce render')).toEqual(['deep/two/a.yaml', ...ONE]);
    expect(changed(box, 'truce render one/sub/a.yaml one/sub one')).toEqual(ONE);
    expect(changed(box, 'cd one/sub && truce render')).toEqual(['../a.yaml', 'a.yaml']);
    expect(changed(box, 'truce render build one/build')).toEqual(['build/a.yaml', ...ONE]);
  });

  test('--staged takes what the index touches', () => {
    const repository = box.clone();
    repository.must('git add . && git commit -qm all');
    expect(changed(repository, 'truce render --staged')).toEqual([]);
    repository.must('git rm -qr one/sub');
    expect(changed(repository, 'truce render --staged')).toEqual(['one/a.yaml']);
  });

  test('no package, or no such path, is an error', () => {
    expectUntouchedFailure(new Sandbox({ 'a.yaml': POD }), '"truce init" creates one');
    expectUntouchedFailure(new Sandbox(), 'nope: error: cannot read it: no such file', 2, 'truce render nope');
  });
});

describe('pipelines', () => {
  test("other people's steps are not run unasked, and --strict fails on them", () => {
    const steps = [
      { exec: 'touch ran' },
      { image: 'example.com/fn:v1' },
      { image: 'example.com/krm-truce/set-managed-by:v1' },
    ];
    const box = withSteps(steps);
    expectUntouchedFailure(box, 'skipped 2 steps: touch ran, example.com/fn:v1', 2, 'truce render --strict');
    expect(box.must('truce render').output.match(/skipped/g)).toHaveLength(1);
    expect(box.files()).toEqual({ Kptfile: yaml(kptfile('shop', steps)), 'a.yaml': LABELLED });
  });

  test('after a skipped mutator a new inventory needs its namespace', () => {
    const foreign = { image: 'set-namespace' };
    expectUntouchedFailure(withSteps([foreign, 'generate-inventory']), 'Set namespace');
    expectUntouchedFailure(
      withSteps(['generate-inventory'], { 'sub/Kptfile': yaml(kptfile('sub', [foreign])) }),
      'Set namespace',
    );
    const box = withSteps([foreign, { exec: '"./my tools/truce-generate-inventory"', configMap: { namespace: 'x' } }]);
    box.must('truce render');
    box.write({ Kptfile: yaml(kptfile('shop', [foreign, 'generate-inventory'])) }).must('truce render --check');
  });

  test.each([
    [
      { exec: 'truce-set-managed-bye' },
      'Kptfile:9: error: there is no function "set-managed-bye"; see "truce list". Did you mean',
    ],
    [{ exec: 'truce-set-managed-by', selector: [] }, 'unknown key "selector"'],
    [
      { exec: 'truce-set-managed-by', exclude: [{ knd: 'Pod' }] },
      'Kptfile:11: error: pipeline.mutators[0].exclude[0] has the unknown key "knd"',
    ],
    [
      { exec: 'truce-set-managed-by', exclude: { kind: 'Pod' } },
      'pipeline.mutators[0].exclude is not valid. It must be a list',
    ],
    [
      { exec: 'truce-set-managed-by', exclude: [{ kind: ['Pod'] }] },
      'exclude[0].kind is not valid. It must be a string',
    ],
    [
      { exec: 'truce-set-managed-by', configMap: { a: 'b' }, configPath: 'a.yaml' },
      'takes configMap or configPath, not both',
    ],
    [{ exec: 'truce-set-managed-by', configMap: [], configPath: 5 }, 'not both'],
    [{ exec: './truce-set-mangaed-by' }, 'Did you mean "set-managed-by"?'],
    [{ exec: 'truce-opt-in' }, 'Did you mean "opt-in-reconciler"?'],
    [{ exec: 'truce-generate-inventories' }, 'Did you mean "generate-inventory"?'],
    [{ exec: 'truce-set-manager' }, 'Did you mean "set-managed-by"?'],
    [{ exec: 'truce-propagate' }, 'Did you mean "propagate-objects"?'],
    [{ image: 'example.com/krm-truce/mine:v1' }, 'there is no function "mine"'],
    [{ exec: 'truce-generate-inventory', exclude: [{}] }, 'needs the whole package'],
    [{ exec: 'a', image: 'b' }, 'Kptfile:9: error: pipeline.mutators[0] is not valid. It needs either exec or image'],
    [{ name: 'a', exec: null }, 'needs either exec or image'],
    [['exec'], 'pipeline.mutators[0] is not valid. It must be a map'],
    [{ exec: 'truce-set-managed-by', configMap: { a: 'b' } }, 'Kptfile:9: error: unknown setting "a"'],
    [{ exec: 'truce-set-managed-by', configPath: '../x.yaml' }, 'leads out of the package'],
    [{ exec: 'truce-set-managed-by', configPath: 'x.yaml' }, 'does not exist'],
    [{ exec: 'truce-generate-inventory', exclude: [{ kind: 'Pod' }] }, 'needs the whole package'],
  ])('the step %j is an error', (step, message) => {
    expectUntouchedFailure(withSteps([step]), message);
  });

  test("a misspelt stage is an error, while empty keys and those of other people's steps are not", () => {
    expectUntouchedFailure(withSteps([], {}, { pipeline: { mutator: [] } }), 'Did you mean "mutators"?');
    const mutators = [
      { image: 'theirs', when: 'later' },
      { exec: 'truce-set-managed-by', image: null, exclude: null },
    ];
    const box = withSteps([], {}, { pipeline: { mutators, validators: null } });
    box.must('truce render');
    expect(box.read('a.yaml')).toBe(LABELLED);
  });

  test.each([
    './truce-mine',
    './truce-by',
    'truce-set',
    'truce-set-labels',
    'truce-generate-secrets',
    'bin/truce-set-managed-by.sh --all',
  ])("the program %s is somebody else's", (exec) => {
    const box = withSteps([{ exec }]);
    expect(box.must('truce render').output).toContain(`skipped 1 step: ${exec}.`);
    expect(box.read('a.yaml')).toBe(POD);
  });

  test('an unknown top-level key is an error at its line, also in a subpackage', () => {
    expectUntouchedFailure(
      withSteps(['set-managed-by'], { 'sub/Kptfile': yaml(kptfile('sub', [], { inventroy: null })) }),
      'sub/Kptfile:7: error: the Kptfile has the unknown key "inventroy"',
    );
  });

  test("kpt's own top-level keys are accepted, with the results that a newer kpt writes", () => {
    const status = { conditions: [{ type: 'Rendered', status: 'True' }], renderStatus: { mutationSteps: [] } };
    const box = withSteps(['set-managed-by'], {}, { upstream: {}, upstreamLock: {}, info: {}, inventory: {}, status });
    expect(changed(box, 'truce render')).toEqual(['a.yaml']);
  });

  test.each([
    [{ configMap: {}, configPath: 'owner.yaml' }, LABELLED.replace(': kpt', ': flux')],
    [{ exclude: [{}] }, LABELLED],
    [{ exclude: [{ kind: '', name: null, labels: {} }] }, LABELLED],
    [{ exclude: [{}, { name: 'a' }] }, POD],
    [{ selectors: [{}, { name: 'other' }] }, LABELLED],
  ])('the empty parts of %j mean what they do to kpt', (keys, expected) => {
    const owner = yaml(object('v1 ConfigMap owner', { data: { manager: 'flux' } }));
    const box = withSteps([{ exec: 'truce-set-managed-by', ...keys }], { 'owner.yaml': owner });
    box.must('truce render');
    expect(box.read('a.yaml')).toBe(expected);
  });

  test("a validator's edits are dropped, and its failure is exit 1 with nothing written", () => {
    const pipeline = (validator) => ({
      pipeline: { mutators: [{ exec: 'truce-set-managed-by' }], validators: [validator] },
    });
    const files = { 'b.yaml': yaml(object('v1 Pod shop/b', { status: {} })) };
    const failing = withSteps(
      [],
      files,
      pipeline({ exec: 'truce-strip-retained-fields', configMap: { reportOnly: 'true' } }),
    );
    expectUntouchedFailure(failing, 'b.yaml:6: error: Pod shop/b status', 1);
    const editing = withSteps([], files, pipeline({ exec: 'truce-strip-retained-fields' }));
    editing.must('truce render');
    expect(editing.read('b.yaml')).toContain('status: {}');
  });

  test('a failed package is left whole while the others go on', () => {
    const box = new Sandbox({
      ...packageAt('bad'),
      'bad/sub/Kptfile': LABELS,
      'bad/z.yaml': `${POD}spec: a: b\n`,
      ...packageAt('good'),
    });
    expect(box.run('truce render')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('bad/z.yaml:6:8: error: not valid YAML'),
    });
    expect([box.read('bad/a.yaml'), box.read('good/a.yaml')]).toEqual([POD, LABELLED]);
  });

  const TREE = {
    'tree.yaml': yaml(
      object('v1 Namespace shop'),
      object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor shop/team', {}, { annotations: LOCAL }),
      object('pubsub.cnrm.cloud.google.com/v1beta1 PubSubTopic shop/data', { status: {} }),
    ),
  };
  const steps = (selection) => [
    FIVE[0],
    { exec: 'truce-propagate-objects', configMap: { types: 'Pod,PubSubTopic' } },
    { exec: 'truce-opt-in-reconciler', configMap: { version: '1.155', ...selection } },
    { exec: 'truce-generate-inventory', configMap: { stampOwner: 'true' } },
    { exec: 'truce-set-managed-by', configMap: selection },
    FIVE[4],
  ];

  test.each([{}, { include: '[{namespace: shop}]' }, { include: '[{namespace: team}]' }])(
    'in order, with %j, a second render changes nothing',
    (selection) => {
      expect(withSteps(steps(selection), TREE).must('truce render && truce render --check').stderr).toBe('');
    },
  );

  test('the reverse order gets a warning, and settles', () => {
    const box = withSteps(steps({}).reverse(), TREE);
    expect(box.must('truce render').stderr).toContain(
      '"truce-set-managed-by" should come before "truce-disable-status"',
    );
    box.must('truce render && truce render && truce render --check');
  });
});

describe('parents first', () => {
  const bfs = (value, steps) => {
    const file = kptfile('shop', steps);
    return yaml({ ...file, metadata: { ...file.metadata, annotations: { ...LOCAL, 'kpt.dev/bfs-rendering': value } } });
  };
  const labelAs = (manager) => [{ exec: 'truce-set-managed-by', configMap: { manager, overwrite: 'true' } }];
  const FOLDERS = ['.', 'a', 'a/plain', 'a/plain/deep', 'b'];

  test.each([
    ['true', ['root', 'a', 'a', 'deep', 'root']],
    ['TRUE', ['root', 'a', 'a', 'deep', 'root']],
    [true, ['root', 'a', 'a', 'deep', 'root']],
    ['false', ['root', 'root', 'root', 'root', 'root']],
  ])('with %j on the root, and whatever a subpackage says, the last to label is %j', (value, managers) => {
    const box = new Sandbox({
      ...packageAt('.', bfs(value, labelAs('root'))),
      ...packageAt('a', bfs(value === 'false' ? 'true' : 'false', labelAs('a'))),
      ...packageAt('a/plain', yaml(kptfile('plain'))),
      ...packageAt('a/plain/deep', yaml(kptfile('deep', labelAs('deep')))),
      ...packageAt('b', yaml(kptfile('b'))),
    });
    box.must('truce render && truce render --check');
    expect(FOLDERS.map((folder) => documents(box.read(`${folder}/a.yaml`))[0].metadata.labels[MANAGED_BY])).toEqual(
      managers,
    );
  });

  test("a subpackage's new objects are written in it, and join the root's inventory on the next render", () => {
    const box = new Sandbox({
      Kptfile: bfs('true', [{ exec: 'truce-generate-inventory', configMap: { namespace: 'shop' } }]),
      ...packageAt('sub', yaml(kptfile('sub', [{ exec: 'truce-propagate-objects', configMap: { types: 'Pod' } }]))),
      'sub/tree.yaml': yaml(object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor shop/team', {}, { annotations: LOCAL })),
    });
    expect(changed(box, 'truce render')).toEqual(
      expect.arrayContaining(['resourcegroup.yaml', 'sub/propagated/team/pod_a.yaml']),
    );
    box.must('truce render');
    expect(changed(box, 'truce render')).toEqual(['resourcegroup.yaml']);
    box.must('truce render && truce render --check');
  });

  test("a parent's skipped mutator counts in its subpackages", () => {
    const box = new Sandbox({
      Kptfile: bfs('true', [{ image: 'set-namespace' }]),
      ...packageAt('sub', yaml(kptfile('sub', ['generate-inventory']))),
    });
    expectUntouchedFailure(box, 'Set namespace');
  });
});

describe('files', () => {
  test('only changed files are written, and they keep their mode', () => {
    const box = withSteps(['set-managed-by'], { 'b.yaml': LABELLED });
    chmodSync(box.path('a.yaml'), 0o751);
    const { ino, mtimeMs } = statSync(box.path('b.yaml'));
    box.must('truce render');
    expect(statSync(box.path('a.yaml')).mode & 0o777).toBe(0o751);
    expect(statSync(box.path('b.yaml'))).toMatchObject({ ino, mtimeMs });
  });

  test('what is not KRM is left alone, without a word', () => {
    const others = {
      'values.yaml': 'kind: big\nbroken: [\n',
      'patch.json': '[{"op": "add", "path": "/kind", "value": {"apiVersion": "v1"}}]',
      'package.json': '{"name": "a"}',
      'comments.yaml': '# apiVersion: v1\n# kind: Pod\n',
      'empty.yaml': '',
      'binary.json': Buffer.from([0xff, 0, 0xfe, 1]),
      'chart/Chart.yaml': 'apiVersion: v2\nname: chart\n',
      'chart/templates/a.yaml': 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: "{{ .Release.Name }}"\n',
      'kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
      'hidden/a.yaml': POD,
      '.krmignore': 'hidden/\n',
    };
    const box = withSteps(['set-managed-by'], others);
    const before = box.files();
    expect(box.must('truce render').stderr).toBe('');
    expect(box.files()).toEqual({ ...before, 'a.yaml': LABELLED });
  });

  test('an upper-case extension is pointed out', () => {
    expect(withSteps([], { 'b.YAML': POD }).must('truce render').stderr).toContain(
      'b.YAML: warning: kpt and truce read only lower-case',
    );
  });

  test('Lists and mixed files are edited inside, and a near miss is pointed out', () => {
    const list = yaml(
      { apiVersion: 'v1', kind: 'List', items: [object('v1 Pod b')] },
      { other: 1 },
      { kind: 'Pod', metadata: { name: 'c' } },
    );
    const box = withSteps(['set-managed-by'], { 'list.yml': list });
    expect(box.must('truce render').stderr).toContain('list.yml:11: warning: this document has no apiVersion');
    expect(box.read('list.yml')).toBe(
      list.replace('name: b\n', `name: b\n      labels:\n        ${MANAGED_BY}: kpt\n`),
    );
  });

  test.each([
    [
      'braces that are no template',
      `${POD}summary: "{{ $labels.pod }}"\n bad: 1\n`,
      'b.yaml:7:2: error: not valid YAML',
    ],
    ['invalid UTF-8', Buffer.from(`${POD}# caf\xe9\n`, 'latin1'), 'b.yaml:6: error: the text is not valid UTF-8'],
    ['a control character', `${POD}spec: a\u0001\n`, 'non-printable'],
    [
      'UTF-16',
      Buffer.from(`\uFEFF${POD}`, 'utf16le'),
      'b.yaml:1: error: the text is not valid UTF-8; save it as UTF-8',
    ],
    ['UTF-16 without a mark', Buffer.from(POD, 'utf16le').swap16(), 'save it as UTF-8'],
  ])('a manifest with %s is an error', (_, content, message) => {
    expectUntouchedFailure(withSteps(['set-managed-by'], { 'b.yaml': content }), message);
  });

  test.each([
    ['ignored', { 'resourcegroup.yaml': POD, '.krmignore': 'resourcegroup.yaml' }, "out of the package's .krmignore"],
    ['not KRM', { 'resourcegroup.yaml': 'notes: 1\n' }, 'it holds something else'],
  ])('a file that is %s is never overwritten', (_, files, message) => {
    expectUntouchedFailure(withSteps(['generate-inventory', 'set-managed-by'], files), message);
  });

  test('a new object joins a manifest that has its path, and a path annotation moves nothing', () => {
    const stray = object('v1 Pod shop/b', {}, { annotations: { 'config.kubernetes.io/path': '../b.yaml' } });
    const box = new Sandbox({ 'p/Kptfile': yaml(kptfile('shop', FIVE)), 'p/resourcegroup.yaml': yaml(stray) });
    box.must('truce render');
    expect(Object.keys(box.files())).toEqual(['p/Kptfile', 'p/resourcegroup.yaml']);
    expect(documents(box.read('p/resourcegroup.yaml')).map(({ kind }) => kind)).toEqual(['Pod', 'ResourceGroup']);
  });

  test('no link is followed out of the package', () => {
    const outside = new Sandbox({ 'a.yaml': POD, 'config.yaml': yaml(object('v1 ConfigMap a')) });
    const before = outside.files();
    const linked = (box, name, target = '.') => {
      symlinkSync(outside.path(target), box.path(name));
      return box;
    };
    const reading = linked(linked(withSteps(['set-managed-by']), 'folder'), 'link.yaml', 'a.yaml');
    expect(reading.must('truce render && truce eval set-managed-by link.yaml').stderr).toContain(
      'link.yaml: warning: this is a symbolic link',
    );
    expectUntouchedFailure(
      linked(withSteps([{ exec: 'truce-set-managed-by', configPath: 'x/config.yaml' }]), 'x'),
      'symbolic link',
    );
    expectUntouchedFailure(
      linked(withSteps(['generate-inventory']), 'resourcegroup.yaml', 'new.yaml'),
      'symbolic link',
    );
    const tree = { 'b.yaml': yaml(object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor shop/team')) };
    expectUntouchedFailure(linked(withSteps(['propagate-objects'], tree), 'propagated'), 'symbolic link');
    expect(outside.files()).toEqual(before);
  });

  test('a read-only file, or a write that runs out of room, leaves the whole package as it was', () => {
    const box = withSteps(['set-managed-by'], { 'z.yaml': `${POD}${'# filler\n'.repeat(2000)}` });
    expectUntouchedFailure(
      box,
      'z.yaml: error: cannot write it: file too large',
      2,
      'trap "" XFSZ; ulimit -f 8; truce render',
    );
    chmodSync(box.path('z.yaml'), 0o444);
    expectUntouchedFailure(box, 'z.yaml: error: the file is read-only');
  });

  test('a kill in mid-write leaves every file whole', () => {
    const files = Object.fromEntries(Array.from({ length: 1500 }, (_, number) => [`${number}.yaml`, POD]));
    const box = withSteps(['set-managed-by'], files);
    const { stdout } = box.run(
      'truce render >/dev/null & pid=$!; until [ -e .truce-$pid-1.tmp ] || ! kill -0 $pid; do :; done; kill -9 $pid; wait $pid; echo $?',
    );
    expect(stdout).toBe('137\n');
    for (const file of Object.keys(files)) expect([POD, LABELLED]).toContain(box.read(file));
    box.must('truce render && truce render --check');
  });

  test('output that cannot be written is no internal error', () => {
    expect(withSteps([]).run('truce render >/dev/full')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('[cannot-write-output]'),
    });
  });

  test('a closed pipe stops no package', () => {
    const box = new Sandbox({ ...packageAt('one'), ...packageAt('two') });
    expect(box.run('truce render | true')).toMatchObject({ status: 0, stderr: '' });
    expect(box.read('two/a.yaml')).toBe(LABELLED);
  });
});
