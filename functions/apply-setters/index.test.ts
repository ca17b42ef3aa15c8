import { describe, expect, test } from '@jest/globals';
import { kptfile, object, runText, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';
import fn from '.';

const HEAD = 'apiVersion: v1\nkind: Thing\nmetadata:\n  name: a\n';

function respondTo(body, data) {
  const item = (HEAD + body).replace(/^(?=.)/gm, '  ').slice(2);
  const config = JSON.stringify(object('v1 ConfigMap setters', { data }));
  return runText(
    fn,
    `apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n- ${item}functionConfig: ${config}\n`,
  );
}

/** What becomes of the lines below an object's name. A second run has to change nothing. */
function applied(body, data) {
  const once = (text) => {
    const { stdout, errors } = respondTo(text, data);
    expect(errors).toEqual([]);
    return /name: a\n([^]*)^functionConfig/m.exec(stdout)[1].replace(/^ {2}/gm, '');
  };
  const result = once(body);
  expect(once(result)).toBe(result);
  return result;
}

const SET = '# kpt-set: ${x}';

describe('a scalar keeps its quotes, and loses its type', () => {
  test.each([
    ['old', '3', '3'],
    ['old', 'yes', 'yes'],
    ['1.1', '1.10', '1.10'],
    ['old', '10.0.0.1', '10.0.0.1'],
    ['old', '--flag=a,b', '--flag=a,b'],
    ['!!str 3', '3', '3'],
    ['null', 'new', 'new'],
    ['old', 'a: b', "'a: b'"],
    ['old', '[a]', "'[a]'"],
    ['old', ' a', "' a'"],
    ['old', '', '""'],
    ['"old"', '3', '"3"'],
    ["'old'", "it's", "'it''s'"],
    ["'old'", '', '""'],
    ["'old'", 'a\nb', '"a\\nb"'],
  ])('%s with %j is %s', (old, x, expected) => {
    expect(applied(`v:  ${old}  ${SET}\n`, { x })).toBe(`v:  ${expected}  ${SET}\n`);
  });

  test.each([
    [`v: old ${SET}\n`, 'a\nb\n', `v: | ${SET}\n  a\n  b\n`],
    [`v: | ${SET}\n  old\n`, '3', `v: |- ${SET}\n  3\n`],
    [`v:\n- old ${SET}\n- other\n`, 'new', `v:\n- new ${SET}\n- other\n`],
    [`v: &v old ${SET}\nw: *v\n`, 'new', `v: &v new ${SET}\nw: *v\n`],
    [`v: &v\n  k: old ${SET}\nw:\n  <<: *v\n`, 'new', `v: &v\n  k: new ${SET}\nw:\n  <<: *v\n`],
  ])('%j with %j', (body, x, expected) => {
    expect(applied(body, { x })).toBe(expected);
  });
});

test.each([
  'v: old #kpt-set: ${x}\n',
  'v: old # kpt-set:${x}\n',
  'v: old # note # kpt-set: ${x}\n',
  `${SET}\nv: old\n`,
  `v: "old ${SET}"\n`,
  `v: ${SET}\n`,
  `v: ${SET}\n  k: old\n`,
  `v: {k: old} ${SET}\n`,
  `w: &w old\nv: *w ${SET}\n`,
  `v:\n- [old] ${SET}\n`,
  'v: old # kpt-set: ${other}\n',
])('%j is left alone', (body) => {
  expect(applied(body, { x: 'new' })).toBe(body);
});

describe('a pattern', () => {
  test.each([
    ['nginx:1.2', '${image}:${tag}', { tag: '1.3' }, 'nginx:1.3'],
    ['a-b-c', '${x}-${y}', { x: 'N' }, 'N-c'],
    ['a.b', 'p(${x}) ${a b}', { x: '$&', 'a b': 'c' }, 'p($&) c'],
    ['a-b-c', '${x}-${y}', { y: 'p-q' }, 'a-b-p-q'],
  ])('makes %s under %s with %j into %s, which then stays', (old, pattern, data, expected) => {
    expect(applied(`v: ${old} # kpt-set: ${pattern}\n`, data)).toBe(`v: ${expected} # kpt-set: ${pattern}\n`);
  });

  test.each([
    ['v: other # kpt-set: ${x}:${y}\n', { x: 'a' }, 'setter-missing'],
    [`v: old ${SET}\n`, { x: '${y}', y: 'b' }, 'setter-missing'],
    ['v: # kpt-set: ${x}-a\n- old\n', { x: '[a]' }, 'setter-list-pattern'],
    [`v: ${SET}\n- old\n`, { x: 'a' }, 'setter-not-a-list'],
    [`v: ${SET}\n- old\n`, { x: '[a' }, 'setter-not-a-list'],
    [`v: ${SET}\n- old\n`, { x: `- k: [] ${SET}\n` }, 'wrong-shape'],
  ])('in %j with %j fails with %s', (body, data, code) => {
    const { exitCode, results, stdout } = respondTo(body, data);
    expect({ exitCode, code: results[0].tags.code }).toEqual({ exitCode: 1, code });
    expect(stdout).toContain(body.split('\n')[0]);
  });
});

test.each([
  [`v: ${SET}\n  - a # stays\n  - b\n`, '[a, "3", 4]', `v: ${SET}\n  - a # stays\n  - "3"\n  - 4\n`],
  [`v: [a] ${SET}\n`, '- b\n- c\n', `v: [b, c] ${SET}\n`],
  [`v: [a] ${SET}\n`, '- b # why\n', `v: [b] ${SET}\n`],
  [`v: ${SET}\n- a\n`, '- a # why\n# above\n- b\n', `v: ${SET}\n- a # why\n# above\n- b\n`],
  [`v: ${SET}\n- a\n`, '# first\n- a\n', `v: ${SET}\n# first\n- a\n`],
  [`v: ${SET}\n- a\n`, '', `v: [] ${SET}\n`],
  [`v: ${SET}\n- a\n`, '[]', `v: [] ${SET}\n`],
  [`v: [] ${SET}\n`, '- k: 1 # why\n', `v: ${SET}\n- k: 1 # why\n`],
  [`v: &v ${SET}\n- a\nw: *v\n`, '', `v: &v [] ${SET}\nw: *v\n`],
  [`v: ${SET}\n- a\n`, '- b # kpt-set: ${y}\n', `v: ${SET}\n- inner # kpt-set: \${y}\n`],
  [`v: ${SET}\n- a # kpt-set: \${y}\n`, '[a]', `v: ${SET}\n- a # kpt-set: \${y}\n`],
])('the list %j with %j', (body, x, expected) => {
  expect(applied(body, { x, y: 'inner' })).toBe(expected);
});

test('a setter that nothing uses, or that is no text, gives a warning', () => {
  expect(respondTo('v: a # kpt-set: ${region}\n', { regoin: 'b' }).warnings).toEqual([
    'no field has a kpt-set comment for "regoin". Did you mean "region"?',
  ]);
  expect(respondTo(`v: a ${SET}\n`, { x: ['b'] }).warnings).toEqual([expect.stringContaining('counts as empty')]);
});

describe('in a pipeline', () => {
  const MARKED = `${HEAD}v: old ${SET}\n`;
  const packageWith = (step, files = {}) =>
    new Sandbox({ Kptfile: yaml(kptfile('p', [{ configMap: { x: 'new' }, ...step }])), 'a.yaml': MARKED, ...files });

  test.each([
    [{ image: 'gcr.io/kpt-fn/apply-setters:v0.1' }, true],
    [{ image: 'apply-setters:v0.2.1' }, true],
    [{ image: 'ghcr.io/kptdev/krm-functions-catalog/apply-setters', tag: 'v0.2.0' }, true],
    [{ exec: 'truce-apply-setters' }, true],
    [{ image: 'apply-setters:v0.1.0' }, false],
    [{ image: 'apply-setters:latest' }, false],
    [{ image: 'example.com/apply-setters:v0.2' }, false],
  ])('%j is built in: %s', (step, isBuiltIn) => {
    expect(truce(packageWith(step), 'render')).toMatchObject({ codes: [], changed: isBuiltIn ? ['a.yaml'] : [] });
  });

  test('only v0.1 fails when no field matches', () => {
    const statusOf = (tag) =>
      truce(packageWith({ image: `apply-setters:${tag}` }, { 'a.yaml': HEAD }), 'render').status;
    expect([statusOf('v0.1'), statusOf('v0.2')]).toEqual([2, 0]);
  });

  test('an error has the file and the line', () => {
    const { findings } = truce(
      packageWith({ image: 'apply-setters:v0.2' }, { 'a.yaml': MARKED.replace('}', '}/${y}') }),
      'render',
    );
    expect(findings).toMatchObject([{ code: 'setter-missing', file: 'a.yaml', line: 5 }]);
  });

  test('marks count in a patch and a kustomization, but not in a SOPS file', () => {
    const box = packageWith(
      { image: 'apply-setters:v0.2' },
      {
        'kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nnamespace: old ${SET}\nresources: [a.yaml]\npatches: [{path: patch.yaml}]\n`,
        'patch.yaml': MARKED,
        'secret.yaml': `${MARKED.replace('Thing', 'Secret')}sops:\n  mac: ENC[x]\n`,
      },
    );
    expect(truce(box, 'render')).toMatchObject({
      changed: ['a.yaml', 'kustomization.yaml', 'patch.yaml'],
      codes: ['secret.yaml encrypted-file'],
    });
  });

  test('only our own name for it heeds krm-truce/skip', () => {
    const files = { 'a.yaml': `${HEAD}  annotations:\n    krm-truce/skip: "true"\nv: old ${SET}\n` };
    expect(truce(packageWith({ exec: 'truce-apply-setters' }, files), 'render').changed).toEqual([]);
    expect(truce(packageWith({ image: 'apply-setters:v0.2' }, files), 'render').changed).toEqual(['a.yaml']);
  });

  test('truce eval takes any name, with dots too', () => {
    const box = new Sandbox({ 'a.yaml': `${HEAD}v: old # kpt-set: \${core.project}-\${include}\n` });
    box.must('truce eval apply-setters -- core.project=p include=q');
    expect(box.read('a.yaml')).toContain('v: p-q #');
  });
});
