import { describe, expect, test } from '@jest/globals';
import { documents, LOCAL, MANAGED_BY, object, resourceList, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { codeOf, wordsOf } from '../test/messages';

const pipe = (words, input, files = {}) => new Sandbox(files).run(`truce eval ${words}`, input);

const POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n';
const LABEL = `  labels:\n    ${MANAGED_BY}: kpt\n`;
const LABELLED = POD + LABEL;
const WORKLOAD = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  paused: false
`;
const AUTOSCALER = yaml(
  object('autoscaling/v2 HorizontalPodAutoscaler web', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 },
  }),
);
const FIGHT = `${AUTOSCALER}---\n${WORKLOAD}`;
const PEACE = FIGHT.replace('  replicas: 3\n', '');
const REPLICAS_LINE = FIGHT.split('\n').indexOf('  replicas: 3') + 1;

describe('every other byte is kept', () => {
  const inList = (text) => `apiVersion: v1\nkind: List\nitems:\n- ${text.replace(/\n(?=.)/g, '\n  ')}`;
  const FILENAME = "  annotations:\n    postrenderer.helm.sh/postrender-filename: 'shop/templates/web.yaml'\n";

  test.each([
    ['a byte-order mark', (pod) => `\ufeff${pod}`],
    ['CRLF', (pod) => `---\n${pod}---\n${pod}`.replaceAll('\n', '\r\n')],
    ['no last line break', (pod) => pod.trimEnd()],
    ["Helm's comments", (pod) => `---\n# Source: shop/templates/a.yaml\n${pod}---\n# Source: shop/b.yaml\n${pod}`],
    ['empty and comment-only documents', (pod) => `---\n---\n# Source: off.yaml\n\n---\n${pod}...\n---\n# end\n`],
    ['a List', inList],
    ['documents that are no objects', (pod) => `mode: 0644\n---\n- 1.10\n---\ntext\n---\n${pod}`],
    ["Helm 4's annotation", (pod) => pod.replace('metadata:\n', `metadata:\n${FILENAME}`)],
  ])('%s', (_, around) => {
    expect(pipe('set-managed-by -', around(POD))).toMatchObject({ status: 0, stdout: around(LABELLED) });
    expect(pipe('set-managed-by -', around(LABELLED))).toMatchObject({ status: 0, stdout: around(LABELLED) });
  });

  test('JSON stays JSON', () => {
    const json = (metadata) => `${JSON.stringify(object('v1 Pod web', {}, metadata), null, 4)}\n`;
    expect(pipe('set-managed-by -', json()).stdout).toBe(json({ labels: { [MANAGED_BY]: 'kpt' } }));
  });

  test.each(['', '\n', '---\n# nothing\n', 'replicas: 3\n'])('a stream without objects: %j', (text) => {
    const result = pipe('set-managed-by -', text);
    expect(result).toMatchObject({ status: 0, stdout: text });
    const warnings = text === 'replicas: 3\n' ? ', 1 warning' : '';
    expect(result.stderr).toContain(`stdin: 0 objects${warnings}.\n`);
  });

  test('an encrypted object, or one with placeholders, stays as it is without holding back the others', () => {
    const sops = { mac: 'ENC[AES256_GCM,data:x]', version: '3.9.0' };
    const before = `${yaml(object('v1 Secret key', { sops }))}---\n${POD}spec: {{SPEC}}\n---\n`;
    const { stdout, stderr } = pipe('set-managed-by -', before + POD);
    expect(stdout).toBe(before + LABELLED);
    expect(stderr).toMatch(/^stdin:1: warning: Secret key: its file is encrypted/m);
    expect(stderr).toMatch(/^stdin:9: warning: Pod web: its file holds placeholders/m);
  });
});

test('no file is read or written, not even one named "-" or "stdin"', () => {
  const files = { '-': POD, stdin: POD, 'autoscaler.yaml': AUTOSCALER };
  const box = new Sandbox(files);
  const { stdout } = box.must('truce eval strip-retained-fields,set-managed-by -', WORKLOAD);
  expect(stdout).toBe(WORKLOAD.replace('spec:', `${LABEL}spec:`));
  expect(box.files()).toEqual(files);
});

test('a workload without a namespace does not meet an autoscaler that names one', () => {
  const mixed = FIGHT.replace('metadata:\n', 'metadata:\n  namespace: shop\n');
  expect(pipe('strip-retained-fields -', mixed)).toMatchObject({ status: 0, stdout: mixed });
});

test('"-" may come before the names', () => {
  expect(pipe('- set-managed-by -- manager=flux', POD).stdout).toBe(LABELLED.replace('kpt', 'flux'));
});

test('the hint of a function that was given plain manifests works', () => {
  const box = new Sandbox();
  const [hint] = /truce eval NAME -/.exec(box.run('truce-set-managed-by', POD).stderr);
  expect(box.must(hint.replace('NAME', 'set-managed-by'), POD).stdout).toBe(LABELLED);
});

describe('findings', () => {
  test('are on stderr, at their line, and the hand-over takes a pipe', () => {
    const { status, stdout, stderr } = pipe('strip-retained-fields -', FIGHT);
    expect({ status, stdout }).toEqual({ status: 0, stdout: PEACE });
    expect(stderr).toContain(`stdin:${REPLICAS_LINE}: warning: Deployment web spec.replicas: removed`);
    expect(stderr).toContain('with: truce hand-over MANIFESTS --live <(kubectl get deployment.apps -A');
    expect(stderr).toMatch(/^stdin: 2 objects, 1 warning\.\n$/m);
  });

  test('about the text itself are given once, however many functions run', () => {
    const { stderr } = pipe(
      'set-managed-by,disable-status -',
      `${POD}  name: web\n---\nkind: Pod\nmetadata: {name: a}\n`,
    );
    expect(stderr.match(/^stdin:\d+(?=: warning)|\[(duplicate-key|almost-an-object)\]/gm)).toEqual([
      'stdin:7',
      '[almost-an-object]',
      'stdin:5',
      '[duplicate-key]',
    ]);
  });

  test('obey --quiet, --silence and --fail-on', () => {
    expect(pipe('set-managed-by - --quiet', POD)).toMatchObject({ stdout: LABELLED, stderr: '' });
    expect(pipe('strip-retained-fields - --fail-on warning', FIGHT)).toMatchObject({ status: 1, stdout: '' });
    const accepted = pipe('strip-retained-fields - --fail-on warning --silence hand-over-first', FIGHT);
    expect(accepted).toMatchObject({ status: 0, stdout: PEACE });
    expect(accepted.stderr).toContain('stdin: 2 objects, 1 silenced.');
  });

  test('stay on stderr in the other formats', () => {
    const [json, github] = ['json', 'github'].map((format) =>
      pipe(`strip-retained-fields - --format ${format}`, FIGHT),
    );
    expect([json.stdout, github.stdout]).toEqual([PEACE, PEACE]);
    expect(JSON.parse(json.stderr).findings[0]).toMatchObject({
      code: 'hand-over-first',
      file: 'stdin',
      line: REPLICAS_LINE,
    });
    expect(github.stderr).toContain(`::warning file=stdin,line=${REPLICAS_LINE},`);
  });
});

describe.each(['text', 'json', 'github'])('stdout stays empty on a failure, as %s', (format) => {
  test.each([
    ['invalid-yaml', 'set-managed-by -', `${POD}---\na: [\n`],
    ['input-not-utf8', 'set-managed-by -', Buffer.from(POD, 'utf16le')],
    ['wrong-shape', 'set-managed-by -', `${POD}---\n${POD}  labels: [a]\n`],
    ['unknown-setting', 'strip-retained-fields,set-managed-by - -- set-managed-by.manger=a', FIGHT],
    ['sets-owned-field', 'strip-retained-fields - -- reportOnly=true', FIGHT, 1],
    ['partial-package', 'generate-inventory - -- name=shop', POD],
    ['stream-is-resource-list', 'set-managed-by -', resourceList([object('v1 Pod web')])],
    ['unknown-function', 'set-manager -', POD],
    ['no-function', '-', POD],
    ['unknown-code', 'set-managed-by - --silence nonsense', POD],
    ['stdin-not-alone', 'set-managed-by - .', POD],
    ['option-needs-files', 'set-managed-by - --require-tracked', POD],
  ])('%s', (name, words, input, status = 2) => {
    const result = pipe(`--format ${format} ${words}`, input);
    expect(result).toMatchObject({ status, stdout: '' });
    expect(result.stderr).toContain(codeOf(name));
    expect(result.stderr).toContain(wordsOf(name));
  });
});

test('text that does not parse is placed by line and column', () => {
  expect(pipe('set-managed-by -', `${POD}---\na: b: c\n`).stderr).toMatch(/^stdin:6:\d+: error: /);
});

describe('looking first', () => {
  const UNCHANGED = 'stdin would not change.\n';

  test('--check prints no stream', () => {
    const changing = pipe('set-managed-by - --check', POD);
    expect(changing).toMatchObject({ status: 1, stdout: '' });
    expect(changing.stderr).toContain('would update stdin\n');
    expect(pipe('set-managed-by - --check', LABELLED)).toMatchObject({ status: 0, stdout: UNCHANGED });
  });

  test.each(['text', 'json', 'github'])('success never leaves stdout empty, as %s', (format) => {
    const look = (input) => pipe(`set-managed-by - --diff --quiet --format ${format}`, input);
    expect(look(LABELLED)).toMatchObject({ status: 0, stdout: UNCHANGED });
    const expected = format === 'json' ? 'stdin would change.\n' : expect.stringContaining('\n+  labels:\n');
    expect(look(POD)).toMatchObject({ status: 0, stdout: expected });
  });

  test('--fail-on-change lets only an unchanged stream through', () => {
    expect(pipe('set-managed-by - --fail-on-change', POD)).toMatchObject({ status: 1, stdout: '' });
    expect(pipe('set-managed-by - --fail-on-change', LABELLED)).toMatchObject({ status: 0, stdout: LABELLED });
  });

  test('--diff prints a patch in place of the stream, also with --check', () => {
    const box = new Sandbox({ stdin: FIGHT });
    const { stdout: patch } = box.must('truce eval strip-retained-fields - --diff', FIGHT);
    box.must('git apply', patch);
    expect(box.read('stdin')).toBe(PEACE);
    expect(pipe('strip-retained-fields - --diff --check', FIGHT)).toMatchObject({ status: 1, stdout: patch });
  });
});

describe('objects that a function adds or drops', () => {
  const TREE = yaml(
    object('v1 Namespace team'),
    object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor team/shop', {}, { annotations: LOCAL }),
  );
  const SOURCE = `---\n${yaml(object('v1 ConfigMap team/trust', { data: { ca: 'x' } }))}`;
  const propagate = (input) => pipe('propagate-objects - -- types=ConfigMap', input).stdout;
  const ids = (text) => documents(text).map(({ kind, metadata }) => `${kind} ${metadata.namespace ?? metadata.name}`);

  test('new ones go at the end, with no path annotation, and a second run changes nothing', () => {
    const output = propagate(TREE + SOURCE);
    expect(output.startsWith(TREE + SOURCE)).toBe(true);
    expect(ids(output).slice(3)).toEqual(['Namespace shop', 'ConfigMap shop']);
    expect(output).not.toMatch(/config\.kubernetes\.io\/(path|index)/);
    expect(propagate(output)).toBe(output);
  });

  test('a copy goes with its source', () => {
    expect(propagate(propagate(TREE + SOURCE).replace(SOURCE, ''))).toBe(propagate(TREE));
  });

  test('a later function sees the new ones', () => {
    const { stdout } = pipe('set-managed-by,propagate-objects - -- propagate-objects.types=ConfigMap', TREE + SOURCE);
    const added = documents(stdout).slice(3);
    expect(added.map(({ metadata }) => metadata.labels[MANAGED_BY])).toEqual(['kpt', 'kpt']);
  });
});

test('a JSON array passes through with a warning', () => {
  const array = '[{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}]\n';
  expect(pipe('set-managed-by -', array)).toMatchObject({
    stdout: array,
    stderr: expect.stringContaining('[stream-without-objects]'),
  });
});

test('render --quiet refuses manifests on stdin too, since it would print nothing', () => {
  const box = new Sandbox({ Kptfile: yaml(object('kpt.dev/v1 Kptfile shop')) });
  const { status, stderr } = box.run('truce render --quiet', POD);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('[manifests-without-dash]') });
});
