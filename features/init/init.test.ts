import { describe, expect, test } from '@jest/globals';
import { documents, FIVE, kptfile, LOCAL, MANAGED_BY, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';

const POD = yaml(object('v1 Pod shop/a'));
const POLICY = yaml(
  object('iam.cnrm.cloud.google.com/v1beta1 IAMPartialPolicy prod/admins', {
    spec: { resourceRef: { kind: 'Project', name: 'p' } },
  }),
);
const AUTOSCALED = yaml(
  object('apps/v1 Deployment shop/web', { spec: { replicas: 2 } }),
  object('autoscaling/v2 HorizontalPodAutoscaler shop/web', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 5 },
  }),
);
const INVENTORY = yaml(
  object(
    'kpt.dev/v1alpha1 ResourceGroup shop/shop',
    {},
    { labels: { 'cli-utils.sigs.k8s.io/inventory-id': 'shop' }, annotations: LOCAL },
  ),
);
const THEIRS = { image: 'theirs' };

const mutators = (box, file = 'Kptfile') => documents(box.read(file))[0].pipeline.mutators;
const steps = (box, file) => mutators(box, file).map(({ exec, image }) => image ?? exec.replace('truce-', ''));
const findingsOf = (box, line) => JSON.parse(box.must(`${line} --format json`).stdout).findings;
const warningsOf = (box, line) => findingsOf(box, line).filter(({ severity }) => severity === 'warning');
const codesOf = (box, line) => warningsOf(box, line).map(({ code }) => code);
const forecastIn = (output) => output.match(/(?<=info: ).*(?= \[forecast\])/g);
const commandIn = ({ message }) => /truce init .*/.exec(message)[0];

describe('steps', () => {
  test('creates a Kptfile that renders, without an inventory in a subpackage', () => {
    const box = new Sandbox({ 'My Shop/a.yaml': POD, 'My Shop/sub/README': '' });
    expect(box.must('truce init "My Shop" && truce init "My Shop/sub" && truce render').stderr).toBe('');
    expect(documents(box.read('My Shop/Kptfile'))[0].metadata).toEqual({ name: 'my-shop', annotations: LOCAL });
    expect(steps(box, 'My Shop/Kptfile')).toEqual(FIVE);
    expect(steps(box, 'My Shop/sub/Kptfile')).not.toContain('generate-inventory');
  });

  test('fits the missing steps around those that are there, once', () => {
    const box = new Sandbox({
      Kptfile: `${yaml(kptfile('shop', [THEIRS, 'set-managed-by']))}      configMap: {manager: flux} # ours\n`,
    });
    box.must('truce init');
    const text = box.read('Kptfile');
    expect(steps(box)).toEqual(['theirs', ...FIVE]);
    expect(text).toContain('    - exec: truce-set-managed-by\n      configMap: {manager: flux} # ours\n');
    expect(box.must('truce init').stdout).toContain('1 set up already');
    expect(box.read('Kptfile')).toBe(text);
  });

  test('--steps adds only those, in the order of a pipeline', () => {
    const box = new Sandbox();
    box.must('truce init --steps disable-status,propagate-objects --steps truce-set-managed-by,disable-status');
    expect(steps(box)).toEqual(['propagate-objects', 'set-managed-by', 'disable-status']);
  });

  test('a package that retains fields strips them only when that step is named', () => {
    const box = new Sandbox({ Kptfile: yaml(kptfile('shop', ['retain-live-fields'])) });
    box.must('truce init');
    expect(steps(box)).not.toContain('strip-retained-fields');
    box.must('truce init --steps strip-retained-fields');
    expect(steps(box).slice(0, 2)).toEqual(['retain-live-fields', 'strip-retained-fields']);
  });
});

describe('the usual steps that do not suit a folder', () => {
  const without = (...names) => FIVE.filter((name) => !names.includes(name));
  const leftOutBy = (box, line) => findingsOf(box, line).filter(({ code }) => code === 'steps-left-out');
  const flux = (path) => yaml(object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/a', { spec: { path } }));
  const argo = (path) => yaml(object('argoproj.io/v1alpha1 Application argocd/a', { spec: { source: { path } } }));
  const APPLICATION_SET = yaml(
    object('argoproj.io/v1alpha1 ApplicationSet argocd/a', {
      spec: {
        generators: [{ git: { directories: [{ path: 'apps/*' }] } }],
        template: { spec: { source: { path: '{{path}}' } } },
      },
    }),
  );
  const ARTIFACT_GENERATOR = yaml(
    object('source.extensions.fluxcd.io/v1beta1 ArtifactGenerator flux-system/a', {
      spec: { artifacts: [{ name: 'apps', copy: [{ from: '@repo/apps/**', to: '@artifact/' }] }] },
    }),
  );
  const rootSync = (dir) => yaml(object('configsync.gke.io/v1beta1 RootSync system/a', { spec: { git: { dir } } }));
  const repositoryWith = (files) => {
    const box = new Sandbox({ 'apps/shop/a.yaml': POD, ...files });
    box.must('git init -q');
    return box;
  };

  test('opt-in-reconciler, only where it would move an object, with a command that adds it', () => {
    const box = new Sandbox({ 'iam/a.yaml': POLICY, 'shop/a.yaml': POD });
    const findings = findingsOf(box, 'truce init iam shop');
    expect([steps(box, 'iam/Kptfile'), steps(box, 'shop/Kptfile')]).toEqual([without('opt-in-reconciler'), FIVE]);
    expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);

    const files = box.files();
    const lines = leftOutBy(box, 'truce init iam shop');
    expect([lines.length, box.files()]).toEqual([1, files]);
    box.must(commandIn(lines[0]));
    expect(steps(box, 'iam/Kptfile')).toEqual(FIVE);
    expect(leftOutBy(box, 'truce init iam')).toEqual([]);
  });

  test("opt-in-reconciler, also above a subpackage's object", () => {
    const box = new Sandbox({ 'iam/a.yaml': POLICY, 'shop/a.yaml': POD });
    expect(leftOutBy(box, 'truce init . iam shop')).toHaveLength(1);
    expect(steps(box, 'shop/Kptfile')).toContain('opt-in-reconciler');
    box.must('truce render');
    expect(box.read('iam/a.yaml')).not.toContain('reconciler');
  });

  test('disable-status, where it would change a RootSync', () => {
    const box = new Sandbox({ 'sync.yaml': rootSync('elsewhere') });
    expect(leftOutBy(box, 'truce init')).toHaveLength(1);
    expect(steps(box)).toEqual(without('disable-status'));
  });

  test.each([
    ['Flux', 'the folder', { 'sync.yaml': flux('./apps/shop') }],
    ['Flux', 'one above it', { 'sync.yaml': flux('./apps') }],
    ['Flux', 'a copy of it', { 'sync.yaml': ARTIFACT_GENERATOR }],
    ['Argo CD', 'the folder', { 'sync.yaml': argo('apps/shop') }],
    ['Argo CD', 'it by a pattern', { 'sync.yaml': APPLICATION_SET }],
    [
      'Argo CD',
      'an overlay of it',
      {
        'sync.yaml': argo('prod'),
        'prod/kustomization.yaml': 'resources: [../apps/shop]\n',
        'apps/shop/kustomization.yaml': 'resources: [a.yaml]\n',
      },
    ],
  ])('the inventory steps, where %s applies %s', (syncer, _, files) => {
    const box = repositoryWith(files);
    const lines = leftOutBy(box, 'truce init apps/shop');
    expect(lines).toMatchObject([{ message: expect.stringContaining(syncer) }]);
    expect(steps(box, 'apps/shop/Kptfile')).toEqual(without('generate-inventory', 'disable-status'));
    expect(box.must('truce init apps/shop').stdout).toContain('1 set up already');
    box.must(commandIn(lines[0]));
    expect(steps(box, 'apps/shop/Kptfile')).toEqual(FIVE);
  });

  test.each([
    ['Flux applies another folder', { 'sync.yaml': flux('./apps/sh') }, ''],
    ['Config Sync applies the folder', { 'sync.yaml': rootSync('apps') }, ''],
    ['the inventory has a setting', { 'sync.yaml': flux('./apps') }, '--set generate-inventory.name=a'],
    ['the opt-in has a setting', { 'apps/shop/iam.yaml': POLICY }, '--set opt-in-reconciler.version=1.155'],
  ])('none, where %s', (_, files, options) => {
    const box = repositoryWith(files);
    expect(leftOutBy(box, `truce init apps/shop ${options}`)).toEqual([]);
    expect(steps(box, 'apps/shop/Kptfile')).toEqual(FIVE);
  });
});

describe('several folders', () => {
  test('each is set up once, and a subpackage gets no inventory even if it is named before its new parent', () => {
    const box = new Sandbox();
    const { stdout } = box.must(
      'mkdir -p a/sub b && truce init a/sub a b ./b/ --steps generate-inventory,set-managed-by',
    );
    expect(['a', 'a/sub', 'b'].map((folder) => steps(box, `${folder}/Kptfile`))).toEqual([
      ['generate-inventory', 'set-managed-by'],
      ['set-managed-by'],
      ['generate-inventory', 'set-managed-by'],
    ]);
    expect(stdout).toMatch(/^a\/sub\/Kptfile: .*\[inventory-left-out\]$/m);
    expect(stdout).toContain('3 folders: 3 Kptfiles changed');
  });

  test.each([
    ['a Kptfile that does not parse', { 'bad/Kptfile': 'a: [' }, 'bad'],
    ['a Kptfile of another kind', { 'bad/Kptfile': POD }, 'bad'],
    ['a file', { bad: POD }, 'bad'],
    ['a path through a file', { bad: POD }, 'bad/sub'],
    ['a path that does not exist', {}, 'shpo/deep'],
    ['an empty word', {}, '""'],
  ])('%s exits 2, and stops no other folder', (_, files, path) => {
    const box = new Sandbox(files);
    const { status, stdout } = box.run(`mkdir good && truce init ${path} good`);
    expect([status, box.files()]).toEqual([2, { ...files, 'good/Kptfile': expect.any(String) }]);
    expect(stdout).toContain('2 folders: 1 Kptfile changed, 1 error; 1 failed and left untouched.');
  });
});

describe('--set', () => {
  test('gives each step its settings, as text', () => {
    const box = new Sandbox({ 'a.yaml': POD });
    box.must(
      'truce init --set set-managed-by.manager=no --set set-managed-by.exclude=Secret,Job --set generate-inventory.name=007 && truce render',
    );
    expect(mutators(box).flatMap(({ configMap }) => configMap ?? [])).toEqual([
      { name: '007' },
      { manager: 'no', exclude: 'Secret,Job' },
    ]);
    expect(box.read('Kptfile')).toContain('manager: "no"');
    expect(documents(box.read('a.yaml'))[0].metadata.labels).toEqual({ [MANAGED_BY]: 'no' });
  });

  test('changes one line of a step that is there, also when a step is added before it', () => {
    const text = `${yaml(kptfile('shop', ['set-managed-by']))}      configMap:\n        manager: flux # ours\n        overwrite: true\n`;
    const box = new Sandbox({ Kptfile: text });
    box.must('truce init --steps generate-inventory,set-managed-by --set set-managed-by.manager=argo');
    expect(box.read('Kptfile')).toBe(
      text.replace('flux', 'argo').replace('    - exec', '    - exec: truce-generate-inventory\n$&'),
    );
  });

  test.each([
    ['--steps set-managed-bye', /Did you mean "set-managed-by".*\[unknown-function\]/],
    ['--steps ,', /names no function.*\[usage\]/],
    ['--set set-managed-by.manger=x', /Did you mean "manager".*\[unknown-setting\]/],
    ['--set set-managed-by.overwrite=maybe', /true or false.*\[invalid-setting\]/],
    ['--set set-managed-by.manager', /is not a setting.*\[usage\]/],
    ['--set manager=x', /set-managed-by.manager=VALUE.*\[usage\]/],
    ['--steps disable-status --set set-managed-by.manager=x', /not among the chosen.*\[usage\]/],
  ])('%s is refused before anything is made', (options, message) => {
    const box = new Sandbox();
    const { status, stderr } = box.run(`truce init . ${options}`);
    expect([status, stderr, box.must('ls -A').stdout]).toEqual([2, expect.stringMatching(message), '']);
  });

  test.each([
    ['set-by-hand', [{ exec: 'truce-set-managed-by', configPath: 'owner.yaml' }]],
    ['set-by-hand', ['set-managed-by', 'set-managed-by']],
  ])('%s leaves the Kptfile alone', (code, existing) => {
    const files = {
      Kptfile: yaml(kptfile('shop', existing)),
      'owner.yaml': yaml(object('v1 ConfigMap owner', { data: { manager: 'kpt' } }, { annotations: LOCAL })),
    };
    const box = new Sandbox(files);
    const { status, stderr } = box.run('truce init --set set-managed-by.manager=flux');
    expect([status, stderr, box.files()]).toEqual([2, expect.stringContaining(`[${code}]`), files]);
    box.must('truce init --set set-managed-by.manager=kpt');
  });
});

test('--diff writes nothing, prints a patch that does the same, and gives the same forecast', () => {
  const files = { 'old/Kptfile': yaml(kptfile('old', [THEIRS])), 'old/a.yaml': POLICY, 'plain/a.yaml': AUTOSCALED };
  const box = new Sandbox(files);
  box.must('git init -q');
  const line = 'truce init old plain --set generate-inventory.namespace=infra';
  const { stdout: patch } = box.must(`${line} --diff`);
  const findings = findingsOf(box, `${line} --diff`);
  expect([box.files(), box.must('ls').stdout]).toEqual([files, 'old\nplain\n']);

  const written = box.clone();
  expect(findingsOf(written, line)).toEqual(findings);
  box.must('git apply', patch);
  expect(box.files()).toEqual(written.files());
});

describe('the forecast', () => {
  test('has a line per step, and only the Kptfile is written', () => {
    const box = new Sandbox({ 'shop/web.yaml': AUTOSCALED });
    const { stdout } = box.must('truce init shop');
    expect(forecastIn(stdout)).toEqual([
      'strip-retained-fields would remove spec.replicas from Deployment shop/web.',
      'opt-in-reconciler would change nothing.',
      'generate-inventory would add ResourceGroup shop/shop.',
      `set-managed-by would change metadata.labels['${MANAGED_BY}'] in 3 objects.`,
      "disable-status would change metadata.annotations['configsync.gke.io/status'] in ResourceGroup shop/shop.",
    ]);
    expect(box.files()).toEqual({ 'shop/Kptfile': expect.any(String), 'shop/web.yaml': AUTOSCALED });

    expect(box.must('truce render --quiet && truce init shop').stdout).toMatch(/^1 folder: 0 Kptfiles changed.*\n$/);
    const again = box.must('truce init shop --verbose');
    expect(forecastIn(again.stdout)).toEqual(FIVE.map((name) => `${name} would change nothing.`));
  });

  test('sums up several packages, unless --verbose', () => {
    const box = new Sandbox({
      'a/a.yaml': POD,
      'b/b.yaml': POD,
      'c/Kptfile': yaml(kptfile('c', [{ image: 'set-namespace' }])),
    });
    const line = 'truce init a b c --steps generate-inventory';
    expect(forecastIn(box.must(line).stdout)).toEqual([
      'generate-inventory would add 2 objects across 2 packages, and fail in 1 package.',
    ]);
    expect(forecastIn(box.must(`${line} --verbose`).stdout)).toEqual([
      'generate-inventory would add ResourceGroup shop/a.',
      'generate-inventory would add ResourceGroup shop/b.',
      'generate-inventory would fail.',
    ]);
  });

  test('a manifest that does not parse is a warning, and the Kptfile is written', () => {
    const box = new Sandbox({ 'a.yaml': `${POD}spec: [\n` });
    expect(warningsOf(box, 'truce init')).toMatchObject([{ code: 'no-forecast', file: 'a.yaml' }]);
    expect(steps(box)).toEqual(['strip-retained-fields', 'generate-inventory', 'set-managed-by']);
  });

  test('a step that would fail is a warning', () => {
    const box = new Sandbox({ 'a.yaml': INVENTORY, 'b.yaml': INVENTORY.replaceAll('shop', 'cart') });
    expect(codesOf(box, 'truce init')).toEqual(['render-will-fail']);
    expect(box.run('truce render').status).toBe(2);
  });
});

describe('warnings', () => {
  test('an object that moves to another controller', () => {
    const box = new Sandbox({ 'iam.yaml': POLICY });
    const line = 'truce init --diff --steps opt-in-reconciler';
    expect(codesOf(box, 'truce init --diff --steps set-managed-by')).toEqual([]);
    expect(warningsOf(box, line)).toMatchObject([
      { code: 'controller-changes', file: 'iam.yaml', object: 'IAMPartialPolicy prod/admins' },
    ]);
    expect(box.run(`${line} --fail-on warning`).status).toBe(1);
    expect(box.run(`${line} --fail-on warning --silence controller-changes`).status).toBe(0);
  });

  test('a stripped field that the next apply would reset', () => {
    expect(warningsOf(new Sandbox({ 'web.yaml': AUTOSCALED }), 'truce init')).toMatchObject([
      { code: 'owned-field-stripped', field: 'spec.replicas', message: expect.stringContaining('| truce hand-over .') },
    ]);
  });

  test('a field that will be held', () => {
    const box = new Sandbox({ 'web.yaml': AUTOSCALED });
    box.must('git init -q && git add . && git commit -qm first');
    expect(warningsOf(box, 'truce init')).toMatchObject([
      { code: 'hand-over-first', message: expect.stringContaining('kept') },
    ]);
  });

  test.each([
    ['set-managed-by.include=Depolyment', 'include-matches-nothing'],
    ['generate-inventory.identity=new', 'identity-in-pipeline'],
    ['strip-retained-fields.paths=spec.contaners', 'path-near-miss'],
    ['strip-retained-fields.paths=spec.containers[].image', 'field-is-required'],
    ['strip-retained-fields.paths=spec.[', 'render-will-fail'],
  ])('the setting %s', (setting, code) => {
    const box = new Sandbox({ 'a.yaml': `${POD}spec: {containers: [{name: a, image: a}]}\n` });
    expect(codesOf(box, `truce init --set '${setting}'`)).toContain(code);
  });

  test('an inventory that gets another identity', () => {
    const box = new Sandbox({ Kptfile: yaml(kptfile('shop', ['generate-inventory'])), 'a.yaml': INVENTORY });
    expect(codesOf(box, 'truce init --set generate-inventory.name=cart')).toEqual(['render-will-fail']);
  });

  test('a change that the API server would refuse', () => {
    const box = new Sandbox({ 'a.yaml': yaml(object('v1 ConfigMap shop/a', { immutable: true, data: { a: 'b' } })) });
    const rule = '[{include: [ConfigMap], paths: [data.a]}]';
    expect(codesOf(box, `truce init --set 'strip-retained-fields.rules=${rule}'`)).toContain('apply-will-fail');
  });

  test.each([
    ['only images', { Kptfile: yaml(kptfile('shop', [THEIRS])) }, '.', ['Kptfile']],
    [
      'only images above a new subpackage',
      { Kptfile: yaml(kptfile('shop', [THEIRS])), 'sub/README': '' },
      'sub',
      ['Kptfile'],
    ],
    ['an exec step already', { Kptfile: yaml(kptfile('shop', [{ exec: './mine' }])) }, '.', []],
    ['no Kptfile', {}, '.', []],
  ])('--allow-exec, with %s', (_, files, folder, places) => {
    const warnings = warningsOf(new Sandbox(files), `truce init ${folder} --steps set-managed-by`);
    expect(warnings).toMatchObject(places.map((file) => ({ code: 'needs-allow-exec', file })));
  });

  describe("a root step that overrides a subpackage's", () => {
    const withStep = (step) => new Sandbox({ 'db/Kptfile': yaml(kptfile('db', [step])), 'db/iam.yaml': POLICY });
    const exec = 'truce-opt-in-reconciler';

    test.each([
      ['its settings', { exec, configMap: { exclude: '[{namespace: prod}]' } }],
      ["kpt's exclude", { exec, exclude: [{ namespace: 'prod' }] }],
    ])('which is narrowed by %s', (_, step) => {
      const box = withStep(step);
      const [warning] = warningsOf(box, 'truce init --steps opt-in-reconciler');
      expect(warning).toMatchObject({ code: 'overrides-subpackage', file: 'Kptfile' });
      expect(warning.message).toContain('IAMPartialPolicy prod/admins against the step in db/Kptfile');

      expect(codesOf(box, "truce init --set 'opt-in-reconciler.exclude=[{namespace: prod}]'")).toEqual([]);
      box.must('truce render');
      expect(box.read('db/iam.yaml')).not.toContain('reconciler');
    });

    test('and none that agrees with it', () => {
      expect(codesOf(withStep({ exec }), 'truce init --steps opt-in-reconciler')).toEqual(['controller-changes']);
    });
  });

  test('an inventory that needs a namespace, with a command that gives it one', () => {
    const box = new Sandbox({
      'my shop/Kptfile': yaml(kptfile('shop', [{ exec: './set-namespace' }])),
      'my shop/a.yaml': POD,
    });
    const [warning] = warningsOf(box, 'truce init "my shop" --steps generate-inventory');
    expect(warning.code).toBe('inventory-needs-namespace');
    expect(box.run('truce render').status).toBe(2);

    expect(codesOf(box, commandIn(warning).replace('NAMESPACE', 'infra'))).toEqual([]);
    box.must('truce render');
    expect(steps(box, 'my shop/Kptfile')).toEqual(['./set-namespace', 'generate-inventory']);
    expect(documents(box.read('my shop/resourcegroup.yaml'))[0].metadata.namespace).toBe('infra');
  });

  test('new steps have names only among named ones, and a fetched pipeline that an update replaces is a warning', () => {
    const setUp = (mutators, rest = { upstream: { type: 'git' } }) => {
      const box = new Sandbox({ Kptfile: yaml(kptfile('shop', mutators, rest)) });
      const codes = codesOf(box, 'truce init --steps set-managed-by');
      expect(codesOf(box, 'truce init --steps set-managed-by')).toEqual([]);
      return [documents(box.read('Kptfile'))[0].pipeline.mutators.at(-1).name, ...codes];
    };
    const [plain, named] = [{ exec: 'a' }, { name: 'first', exec: 'b' }];
    expect(setUp([named])).toEqual(['truce-set-managed-by']);
    expect(setUp([plain])).toEqual([undefined]);
    expect(setUp([named, plain])).toEqual([undefined, 'update-drops-steps']);
    expect(setUp([plain, plain])).toEqual([undefined, 'update-drops-steps']);
    expect(setUp([plain, plain], {})).toEqual([undefined]);
  });

  test('two packages that would get one inventory, with a command that tells them apart', () => {
    const box = new Sandbox({ 'eu/shop/a.yaml': POD, 'us/shop/a.yaml': POD });
    const warnings = warningsOf(box, 'git init -q && truce init eu/shop us/shop');
    expect(warnings).toMatchObject([{ code: 'inventory-is-taken', file: 'us/shop/Kptfile' }]);
    expect(box.run('truce render --check').status).toBe(2);
    box.must(`${commandIn(warnings[0]).replace('NAME', 'shop-us')} && truce render`);
  });

  test('a new package around one that has an inventory', () => {
    const box = new Sandbox({ 'shop/Kptfile': yaml(kptfile('shop')), 'shop/inventory.yaml': INVENTORY });
    expect(warningsOf(box, 'truce init --steps set-managed-by')).toMatchObject([
      { code: 'becomes-subpackage', file: 'shop/inventory.yaml' },
    ]);
  });
});

describe('the hint about a live inventory', () => {
  const hintsOf = (box) =>
    findingsOf(box, 'truce render').flatMap((each) => (each.code === 'update-live-inventory' ? each.function : []));

  test('is not given by the render that creates the inventory, but by a later one', () => {
    const box = new Sandbox({ 'a.yaml': POD });
    box.must('truce init --steps generate-inventory,set-managed-by');
    expect(hintsOf(box)).toEqual([]);
    box.must('truce init --steps disable-status');
    expect(hintsOf(box)).toEqual(['disable-status']);
  });

  test.each([
    ['a new inventory', { 'a.yaml': POD }, []],
    ['one that was there', { 'a.yaml': POD, 'inventory.yaml': INVENTORY }, ['set-managed-by', 'disable-status']],
  ])('with the usual steps and %s', (_, files, speakers) => {
    const box = new Sandbox(files);
    box.must('truce init');
    expect(hintsOf(box)).toEqual(speakers);
  });
});

describe('a slip on the command line writes nothing', () => {
  test.each([
    ['--set set-managed-by.exclude=Pod --set set-managed-by.exclude=Secret', 'setting-repeated'],
    ['--steps set-managed-by -- set-managed-by.manager=a', 'looks like a step or a setting'],
    ['--steps set-managed-by, disable-status', 'looks like a step or a setting'],
  ])('%s', (words, code) => {
    const box = new Sandbox({ 'shop/a.yaml': POD });
    expect(box.run(`truce init shop ${words}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(code) });
    expect(Object.keys(box.files())).toEqual(['shop/a.yaml']);
  });
});
