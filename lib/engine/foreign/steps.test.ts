/** Other people's functions under `truce render` and `truce eval`. Each is a real program: a shell line or a Node script. */
import { availableParallelism } from 'node:os';
import { describe, expect, test } from '@jest/globals';
import { documents, kptfile, object, yaml } from '../../../test/objects';
import { ROOT, Sandbox } from '../../../test/sandbox';
import { truce } from '../../../test/truce';

const PATH = 'internal.config.kubernetes.io/path';

const WEB = `# Licence

apiVersion: apps/v1
kind: Deployment
metadata:
    name: web   # the shop
    annotations: {}

spec:
    replicas: 2 # at night
    mode: 0644
`;
const CONFIG = '# Settings\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: config # why\n';
const SOPS = yaml(object('v1 Secret db', { data: { key: 'ENC[AES256_GCM,data:x]' }, sops: { mac: 'ENC[y]' } }));

/** A function that edits plain objects and prints JSON, so it keeps no comment and no spelling. */
const script = (body) => `
const list = require('${ROOT}/node_modules/yaml').parse(require('fs').readFileSync(0, 'utf8'), { version: '1.1' });
const { items, functionConfig } = list;
const named = (name) => items.find((item) => item.metadata.name === name);
const notes = (item) => item.metadata.annotations;
${body}
console.log(JSON.stringify(list));`;

function packageWith(steps, files = {}) {
  return new Sandbox({
    'p/Kptfile': yaml(kptfile('p', [steps].flat())),
    'p/config.yaml': CONFIG,
    'p/web.yaml': WEB,
    ...files,
  });
}
const withScript = (body, files = {}, step = {}) =>
  packageWith({ exec: 'node fn.js', ...step }, { 'fn.js': script(body), ...files });
const withShell = (line, files = {}) => packageWith({ exec: 'sh fn.sh' }, { 'fn.sh': line, ...files });
const render = (box, options = '') => truce(box, `render p --allow-exec ${options}`);

describe('consent', () => {
  const TOUCH = 'touch ran; cat';

  test.each(['render p', 'render p --allow-images', 'render p --check', 'init p', 'plan', 'audit'])(
    'truce %s starts no program',
    (command) => {
      const box = withShell(TOUCH);
      box.must(`git init -q; truce ${command} || true`);
      expect(box.files()).not.toHaveProperty('ran');
    },
  );

  test.each(['render p', 'init p', 'plan'])('truce %s --allow-exec does', (command) => {
    const box = withShell(TOUCH);
    box.must(`git init -q; truce ${command} --allow-exec`);
    expect(box.files()).toHaveProperty('ran');
  });

  test('a skipped step names the option, and --strict accepts a step that is allowed', () => {
    const box = withShell('cat');
    expect(box.must('truce render p').output).toContain('skipped 1 step: sh fn.sh. Run it with --allow-exec.');
    expect(render(box, '--strict')).toMatchObject({ status: 0, codes: [] });
  });

  test('a misspelt key of a step is refused once the step is run', () => {
    const box = packageWith({ exec: 'cat', selector: [{ kind: 'Pod' }] });
    box.must('truce render p');
    expect(render(box).codes).toEqual(['p/Kptfile invalid-kptfile']);
  });
});

describe('what a function gets', () => {
  const sent = (steps, files) => {
    const box = packageWith(steps, files);
    expect(render(box)).toMatchObject({ status: 0, changed: ['sent'] });
    return { text: box.read('sent'), ...documents(box.read('sent'))[0], box };
  };

  test("the items' own text, with paths from each item's package", () => {
    const { text, items, functionConfig, box } = sent(
      { exec: 'tee sent' },
      { 'p/db/Kptfile': yaml(kptfile('db')), 'p/db/config.yaml': CONFIG },
    );
    expect(text).toContain('      replicas: 2 # at night\n      mode: 0644\n');
    expect(functionConfig).toBeUndefined();
    const places = items.map(({ metadata: { annotations } }) => [
      annotations['internal.config.kubernetes.io/package-path'],
      annotations[PATH],
    ]);
    expect(places.map(([folder, path]) => `${folder.slice(box.dir.length)} ${path}`)).toEqual([
      '/p/db Kptfile',
      '/p/db config.yaml',
      '/p Kptfile',
      '/p config.yaml',
      '/p web.yaml',
    ]);
  });

  test('a configMap as strings, and only the selected items', () => {
    const { items, functionConfig } = sent({
      exec: 'tee sent',
      configMap: { size: 3, on: true },
      selectors: [{ kind: 'ConfigMap' }],
    });
    expect(functionConfig).toEqual(object('v1 ConfigMap function-input', { data: { size: '3', on: 'true' } }));
    expect(items.map(({ kind }) => kind)).toEqual(['ConfigMap']);
  });

  test('words that are split without a shell, and streams that open by their names', () => {
    const line = 'for word; do echo "<$word>" >/dev/stderr; done; cat /dev/stdin >/dev/stdout';
    const box = packageWith({ exec: `sh fn.sh '$HOME *' "a\\"b" "" c\\ d # note` }, { 'fn.sh': line });
    expect(box.must('truce render p --allow-exec').output).toContain('Stderr: <$HOME *> | <a"b> | <> | <c d>');
  });
});

describe('what comes back', () => {
  test('only the lines whose values differ are rewritten, and a second render changes nothing', () => {
    const box = withScript("named('web').spec.replicas = 5; items.reverse();");
    expect(render(box).changed).toEqual(['p/web.yaml']);
    expect(box.read('p/web.yaml')).toBe(WEB.replace('2 #', '5 #'));
    expect(render(box, '--check').status).toBe(0);
  });

  test('a comment that the function adds is kept, and the next step sees it', () => {
    const setters = { image: 'apply-setters:v0.2', configMap: { size: '9' } };
    const box = packageWith([{ exec: "sed 's/# at night/# kpt-set: ${size}/'" }, setters, 'set-managed-by']);
    expect(render(box).codes).toEqual([]);
    expect(box.read('p/web.yaml')).toContain('    name: web   # the shop\n    annotations: {}\n    labels:\n');
    expect(box.read('p/web.yaml')).toContain('    replicas: 9 # kpt-set: ${size}\n');
  });

  test('a renamed object stays, a missing one goes, and a new one gets the usual file', () => {
    const box = withScript(`named('web').metadata.name = 'site';
      list.items = [...items.filter((item) => item.kind !== 'ConfigMap'), { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', namespace: 'shop' } }];`);
    expect(render(box).changed).toEqual(['p/config.yaml', 'p/shop/pod_a.yaml', 'p/web.yaml']);
    expect(box.read('p/web.yaml')).toBe(WEB.replace('name: web', 'name: site'));
    expect(box.read('p/shop/pod_a.yaml')).toBe('apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  namespace: shop\n');
  });

  test('a new object keeps its comments, and goes beside the configPath', () => {
    const box = packageWith(
      { exec: 'sh fn.sh', configPath: 'in/settings.yaml' },
      {
        'p/in/settings.yaml': CONFIG.replace('config', 'settings'),
        'fn.sh':
          "sed '/^functionConfig:/,$d'; printf -- '- # made\\n  apiVersion: v1\\n  kind: Pod\\n  metadata:\\n    name: a # one\\n'",
      },
    );
    expect(render(box).changed).toEqual(['p/in/pod_a.yaml']);
    expect(box.read('p/in/pod_a.yaml')).toBe('# made\napiVersion: v1\nkind: Pod\nmetadata:\n  name: a # one\n');
  });

  test.each([
    ['a changed path', `notes(named('web'))['${PATH}'] = 'apps/site.yaml';`, 'p/apps/site.yaml'],
    ['a changed legacy path', "notes(named('web'))['config.kubernetes.io/path'] = 'site.yaml';", 'p/site.yaml'],
    ['the loss of its annotations', "delete named('web').metadata.annotations;", 'p/deployment_web.yaml'],
  ])('%s moves an object with its text', (_, body, file) => {
    const box = withScript(body);
    expect(render(box).changed).toEqual([file, 'p/web.yaml'].sort());
    expect(box.read(file)).toBe(WEB);
    expect(render(box, '--check').status).toBe(0);
  });

  test('a clone that keeps its id is a new object, in JSON if its file says so', () => {
    const box = withScript(
      `const clone = structuredClone(named('config')); clone.metadata.name = 'twin';
      notes(clone)['${PATH}'] = 'twin.json'; items.unshift(clone);`,
      {},
      { selectors: [{ name: 'config' }] },
    );
    expect(render(box).changed).toEqual(['p/twin.json']);
    expect(JSON.parse(box.read('p/twin.json'))).toEqual(object('v1 ConfigMap twin'));
  });

  test('a whole output needs no last line break', () => {
    expect(render(withShell('printf %s "$(cat)"', { 'p/web.yaml': `${WEB}    last: 1\n` }))).toMatchObject({
      status: 0,
      changed: [],
    });
  });

  test('with selectors, no items means that the selected ones go', () => {
    expect(render(withScript('list.items = [];', {}, { selectors: [{ kind: 'Deployment' }] })).changed).toEqual([
      'p/web.yaml',
    ]);
  });

  test('results have their place, and only the exit code fails a step', () => {
    const box = withScript(`list.results = { items: [
      { severity: 'error', message: 'too few', resourceRef: { kind: 'Deployment', metadata: { name: 'web' } }, field: { path: 'spec.replicas' } },
      { severity: 'warn', message: 'odd file', file: { path: 'config.yaml' } }] };`);
    const { status, findings } = render(box);
    expect(status).toBe(0);
    expect(findings).toMatchObject([
      { severity: 'warning', file: 'p/web.yaml', line: 10, message: expect.stringContaining('too few') },
      { severity: 'warning', file: 'p/config.yaml', message: 'odd file' },
    ]);
  });

  test.each([
    ['true', 0],
    ['sed s/replicas/other/', 0],
    ['false', 1],
  ])('the validator "%s" changes nothing, and gives exit code %i', (exec, status) => {
    const box = packageWith([], { 'p/Kptfile': yaml(kptfile('p', [], { pipeline: { validators: [{ exec }] } })) });
    expect(render(box)).toMatchObject({ status, changed: [] });
  });

  test("a function's own executable says each thing once", () => {
    const box = packageWith(
      { exec: 'env truce-set-managed-by' },
      { 'p/config.yaml': `${CONFIG}  labels:\n    app.kubernetes.io/managed-by: Helm\n` },
    );
    expect(box.must('truce render p --allow-exec').output.match(/already managed/g)).toHaveLength(1);
  });
});

describe('the guard', () => {
  test.each([
    ['edits', "named('db').data.key = 'plain';"],
    ['deletes', "items.splice(items.indexOf(named('db')), 1);"],
    ['moves', `notes(named('db'))['${PATH}'] = 'other.yaml';`],
    [
      'clones',
      `items.push(structuredClone(named('db'))); items.at(-1).metadata.name = 'two'; notes(items.at(-1))['${PATH}'] = 'two.yaml';`,
    ],
  ])('keeps a SOPS file from a function that %s it, which runs once', (_, body) => {
    const box = withScript(`${body} named('web').spec.replicas = 3; require('fs').appendFileSync('runs', 'x');`, {
      'p/secret.yaml': SOPS,
    });
    expect(render(box)).toMatchObject({
      status: 0,
      changed: ['p/web.yaml', 'runs'],
      codes: ['p/secret.yaml encrypted-file'],
    });
    expect(box.read('runs')).toBe('x');
  });

  test('says that a patch is left alone', () => {
    const box = withScript('for (const item of items) if (item.spec) item.spec.paused = true;', {
      'p/kustomization.yaml': 'resources: [web.yaml]\npatches: [{path: patch.yaml}]\n',
      'p/patch.yaml': yaml(object('apps/v1 Deployment web', { spec: { replicas: 1 } })),
    });
    expect(render(box)).toMatchObject({ changed: ['p/web.yaml'], codes: ['p/patch.yaml unclear-file'] });
  });

  test.each([
    ["named('web').metadata.name = 'site';", 'p/web.yaml'],
    ["named('web').metadata.namespace = 'shop';", 'p/web.yaml'],
    [`notes(named('config'))['${PATH}'] = 'other.yaml';`, 'p/config.yaml'],
    ["items.splice(items.indexOf(named('config')), 1);", 'p/config.yaml'],
  ])('keeps an overlay building after %s', (body, file) => {
    const box = withScript(body, {
      'p/kustomization.yaml': 'resources: [web.yaml, config.yaml]\n',
      'prod/kustomization.yaml': 'resources: [../p]\npatches: [{path: patch.yaml}]\n',
      'prod/patch.yaml': yaml(object('apps/v1 Deployment web', { spec: { replicas: 1 } })),
    });
    box.must('git init -q');
    expect(render(box)).toMatchObject({ changed: [], codes: [`${file} overlay-depends`] });
  });

  test.each(['"Xy\\"9\\\\kq7-long"', "'it''s-long'", '"p\\u00e4ss-long"'])(
    'hides the secret %s as it was sent',
    (spelling) => {
      const secret = `${yaml(object('v1 Secret db'))}stringData:\n  key: ${spelling}\n`;
      expect(render(withShell('grep " key:" >&2; exit 3', { 'p/secret.yaml': secret })).output).not.toContain('-long');
    },
  );

  test("hides a Secret's values in what the function says", () => {
    const secret = yaml(object('v1 Secret db', { data: { key: Buffer.from('hunter2-long').toString('base64') } }));
    const box = withShell('grep " key:" >&2; echo "got hunter2-long" >&2; exit 3', { 'p/secret.yaml': secret });
    expect(render(box).findings[0].message).toContain('stderr: key: … | got …');
  });
});

describe('a step that fails changes nothing', () => {
  const movedTo = (path) => `sed -E 's|(/path:) web.yaml|\\1 ${path}|'`;

  test.each([
    ['true', 'Its output is empty.'],
    ['echo "{kind: ResourceList, items: []}"', 'Its output has no items'],
    ['echo starting; cat', 'Its output is not YAML'],
    ['echo done', 'There is no object in'],
    ['head -c -3', 'cut short'],
    ["sed '/name: config/q'", 'cut short'],
    ["sed '/name: web/q'", 'cut short'],
    ["sed 's/^  kind: ConfigMap/  kin: x/'", 'There is no kind in the item in line'],
    [movedTo('../out.yaml'), 'leads out of the package'],
    [movedTo('/tmp/out.yaml'), 'leads out of the package'],
    [movedTo('.git/x.yaml'), 'would not find a manifest'],
    [movedTo('config.yaml'), 'Two items of its output are at index 0 of config.yaml'],
    ['kill -9 $$', '(exit code none; stderr: oh dear), so nothing is changed. It was ended by SIGKILL.'],
    ['echo "[broken"; exit 3', 'exit code 3;'],
  ])('%s', (line, fault) => {
    const box = packageWith(['set-managed-by', { exec: 'sh fn.sh' }], { 'fn.sh': `echo oh dear >&2; ${line}` });
    const { status, changed, findings } = render(box);
    expect({ status, changed }).toEqual({ status: 2, changed: [] });
    const { message } = findings.find(({ code }) => code === 'step-failed');
    for (const part of ['"sh fn.sh"', fault, 'exit code ', 'stderr: oh dear']) expect(message).toContain(part);
  });

  test.each(['head -n 2', 'head -n 3'])('%s, with selectors or on single files', (exec) => {
    const box = packageWith({ exec, selectors: [{ kind: 'ConfigMap' }] });
    expect(render(box)).toMatchObject({ status: 2, changed: [] });
    expect(truce(box, `eval --exec '${exec}' p/web.yaml`)).toMatchObject({ status: 2, changed: [] });
  });

  test('a cut between the name and the namespace', () => {
    const box = withShell("sed '/name: config/q'", { 'p/config.yaml': `${CONFIG}  namespace: shop\n` });
    expect(render(box).findings[0].message).toContain('cut short');
  });

  test('a result without a severity is the reason', () => {
    const box = withShell('cat; echo "results: [{message: too few}]"; exit 1');
    expect(render(box).findings[0]).toMatchObject({ code: 'step-failed', message: 'too few' });
  });

  test('output without the Kptfile', () => {
    expect(render(withScript('items.shift();')).findings[0].message).toContain("lacks the package's Kptfile");
  });

  test('a path through a link', () => {
    const box = withShell(movedTo('link/web.yaml'), { 'outside/.keep': '' });
    box.must('ln -s ../outside p/link');
    expect(render(box).status).toBe(2);
    expect(box.must('ls outside').stdout).toBe('');
  });

  test.each([
    ['no-such-program', 'no such program on PATH'],
    ['./p/web.yaml', 'EACCES'],
    ["sed 'open", 'quote that is not closed'],
  ])('the program %s', (exec, fault) => {
    expect(render(packageWith({ exec })).findings).toMatchObject([
      { code: 'step-not-started', message: expect.stringContaining(fault) },
    ]);
  });
});

describe('images', () => {
  /** Stands where the engine would be, to show its arguments. The real one runs in e2e/foreign-steps.test.ts. */
  function argumentsFor(image, words, env = {}) {
    const box = packageWith(
      { image },
      {
        'bin/docker': '#!/bin/sh\necho "docker $*" >call; cat',
        'bin/podman': '#!/bin/sh\necho "podman $*" >call; cat',
      },
    );
    box.env = { ...box.env, KRM_FN_RUNTIME: '', KPT_FN_RUNTIME: '', ...env };
    const { output } = box.run(`chmod +x bin/*; PATH=$PWD/bin:$PATH truce ${words}`);
    return (
      box
        .files()
        .call?.replace(/ --name truce-\S+/, '')
        .trim() ?? output
    );
  }
  const CONFINED = 'run --rm -i --network none --user nobody --security-opt=no-new-privileges --pull';

  test('are chosen and confined as by kpt', () => {
    expect(argumentsFor('set-labels:v0.2', 'render p --allow-images')).toBe(
      `docker ${CONFINED} missing gcr.io/kpt-fn/set-labels:v0.2`,
    );
    expect(
      argumentsFor('org/fn', 'render p --allow-images --image-pull-policy never', { KPT_FN_RUNTIME: 'Podman' }),
    ).toBe(`podman ${CONFINED} never org/fn`);
    expect(argumentsFor('org/fn', 'eval --image org/other p')).toBe(`docker ${CONFINED} missing org/other`);
  });

  test.each([
    ['org/fn', '--allow-exec', {}, 'Run it with --allow-images'],
    ['builtins/gen-pkg-context', '--allow-images', {}, 'Only kpt can run it'],
    ['--volume=/:/host', '--allow-images', {}, 'not the name of one image'],
    ['org/fn', '--allow-images', { KRM_FN_RUNTIME: 'lxc' }, 'KRM_FN_RUNTIME cannot be "lxc"'],
  ])('%s is not run with %s and %j', (image, option, env, said) => {
    expect(argumentsFor(image, `render p ${option}`, env)).toContain(said);
  });
});

describe('truce eval', () => {
  const SCALE = script("named('web').spec.replicas = Number(functionConfig.data['a.size']);");

  test('--exec runs on files, with settings', () => {
    const box = new Sandbox({ 'fn.js': SCALE, 'web.yaml': WEB });
    expect(truce(box, "eval --exec 'node fn.js' web.yaml -- a.size=7")).toMatchObject({
      status: 0,
      changed: ['web.yaml'],
    });
    expect(box.read('web.yaml')).toBe(WEB.replace('2 #', '7 #'));
  });

  test('and on a stream, which a failure leaves unprinted', () => {
    const box = new Sandbox({ 'fn.js': SCALE });
    const stream = `${CONFIG}---\n${WEB}`;
    expect(box.must("truce eval --exec 'node fn.js' - -- a.size=7", stream).stdout).toBe(stream.replace('2 #', '7 #'));
    expect(box.run('truce eval --exec true -', stream)).toMatchObject({ status: 2, stdout: '' });
  });

  test('takes one function', () => {
    expect(new Sandbox().run('truce eval --exec cat --image a/b').stderr).toContain('[usage]');
  });
});

describe('side by side', () => {
  /** `a` can end only after `b` has, and so only if the two run at the same time. */
  const STEPS = {
    a: "sh -c 'for i in $(seq 200); do [ -e b.done ] && echo first >&2 && exec cat; sleep 0.1; done'",
    b: "sh -c 'cat; echo second >&2; touch b.done'",
  };
  const packages = (prefix) =>
    Object.fromEntries(
      Object.entries(STEPS).map(([name, exec]) => [`${prefix}${name}/Kptfile`, yaml(kptfile(name, [{ exec }]))]),
    );
  const onSeveralCores = availableParallelism() > 1 ? test : test.skip;

  onSeveralCores.each([
    ['root packages', packages('')],
    ['subpackages', { 'p/Kptfile': yaml(kptfile('p')), ...packages('p/') }],
  ])('%s run at the same time, and are reported in order (needs two cores)', (_, files) => {
    expect(new Sandbox(files).must('truce render --allow-exec --verbose').stdout.match(/first|second/g)).toEqual([
      'first',
      'second',
    ]);
  });
});

test('an object that one step has moved is still in its subpackage for the next', () => {
  const steps = ['sed s/config.yaml/first.yaml/', 'sed s/first.yaml/second.yaml/'].map((exec) => ({ exec }));
  const box = packageWith(steps, { 'p/sub/Kptfile': yaml(kptfile('sub')), 'p/sub/config.yaml': CONFIG });
  box.must('truce render p --allow-exec');
  expect(box.files()).toMatchObject({ 'p/second.yaml': CONFIG, 'p/sub/second.yaml': CONFIG });
});

test("a clone's comment that a program has printed in another object is not written there", () => {
  const box = withShell(`
    sed -n '/^functionConfig/q; s/kind: Deployment/& # why/; p'
    echo '- {apiVersion: v1, kind: ConfigMap, metadata: {name: clone, annotations: {config.k8s.io/id: "2"}}}'`);
  box.must('truce render p --allow-exec');
  expect(box.read('p/configmap_clone.yaml')).toContain('name: clone # why');
  expect(box.read('p/web.yaml')).toBe(WEB);
});

test('a signal ends the running program and its children too, and nothing is written', () => {
  const box = packageWith(['set-managed-by', { exec: "sh -c 'sleep 100 & echo $! >pid; kill -TERM $PPID; wait'" }]);
  const { stdout } = box.run(
    'truce render p --allow-exec; echo "exit $?"; sleep 0.2; ps -o stat= -p "$(cat pid)" | grep -v Z',
  );
  expect(stdout).toBe('exit 143\n');
  expect(box.read('p/web.yaml')).toBe(WEB);
});

describe('a skipped step whose config has changed', () => {
  function changed(file, from, to) {
    const box = packageWith(
      { exec: 'cat', configPath: 'settings.yaml' },
      { 'p/settings.yaml': `${yaml(object('v1 ConfigMap settings', { data: { size: 'small' } }))}  version: 1.10\n` },
    );
    box.must('git init -qb main && git add . && git commit -qm first && git checkout -qb change');
    return box.edit(file, from, to);
  }
  const WARNED = ['p/Kptfile skipped-step-changed'];

  test.each([
    ['p/settings.yaml', 'small', 'large'],
    ['p/settings.yaml', '1.10', '1.1'],
    ['p/Kptfile', 'exec: cat', 'exec: cat -u'],
  ])('in %s makes checks and plans warn, unless they may run it', (file, from, to) => {
    const box = changed(file, from, to);
    const codesOf = (words) => box.run(`truce ${words}`).output.match(/skipped-step-changed/g) ?? [];
    expect(truce(box, 'render --check').codes).toEqual(WARNED);
    box.must('git add .');
    expect(truce(box, 'render --staged --fail-on-change').codes).toEqual(WARNED);
    box.must('git commit -qm second');
    expect(truce(box, 'render --check --since main --fail-on warning')).toMatchObject({ status: 1, codes: WARNED });
    expect(codesOf('plan --base main')).toHaveLength(1);
    expect([
      ...codesOf('render --check'),
      ...codesOf('render --check --since main --allow-exec'),
      ...codesOf('plan --base main --allow-exec'),
    ]).toEqual([]);
  });

  test('but not for a comment, or another file', () => {
    const box = changed('p/settings.yaml', 'small', 'small # why').edit('p/web.yaml', '2 #', '3 #');
    expect(truce(box, 'render --check').codes).toEqual([]);
  });
});

describe('a skipped step after the setters', () => {
  const SETTERS = { image: 'apply-setters:v0.2', configMap: { space: 'shop' } };
  const MARKED = `${CONFIG}  namespace: prod # kpt-set: \${space}\n`;
  const LATER = { image: 'set-namespace:v0.4', configMap: { namespace: 'prod' } };

  test.each([
    ['in their pipeline', packageWith([SETTERS, LATER], { 'p/config.yaml': MARKED })],
    [
      "in the parent's",
      packageWith(LATER, { 'p/db/Kptfile': yaml(kptfile('db', [SETTERS])), 'p/db/config.yaml': MARKED }),
    ],
  ])('%s keeps the value that it names', (_, box) => {
    expect(truce(box, 'render')).toMatchObject({
      changed: [],
      codes: [expect.stringContaining('skipped-step-follows')],
    });
  });

  test('that names none lets them apply, with a warning that goes once they have', () => {
    const box = packageWith([SETTERS, { image: 'enable-gcp-services:v0.1' }], { 'p/config.yaml': MARKED });
    expect(truce(box, 'render')).toMatchObject({
      changed: ['p/config.yaml'],
      codes: ['p/Kptfile skipped-step-follows'],
    });
    expect(truce(box, 'render')).toMatchObject({ changed: [], codes: [] });
  });
});
