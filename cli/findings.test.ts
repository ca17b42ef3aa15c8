/** Silencing, folding, explaining and failing on findings. */
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { documents, FIVE, kptfile, MANAGED_BY, object, resourceList, yaml } from '../test/objects';
import { committed, packageFiles, plan, WEB } from '../test/plans';
import { ROOT, Sandbox } from '../test/sandbox';

const LABEL = 'truce eval set-managed-by';
const helm = (name, annotations) =>
  object(`v1 ConfigMap ${name}`, {}, { labels: { [MANAGED_BY]: 'Helm' }, annotations });
const withHelm = (...more) => new Sandbox({ 'a.yaml': yaml(helm('a'), ...more) });
const silence = (codes) => ({ 'krm-truce/silence': codes });
const lastLine = (text) => text.trimEnd().split('\n').at(-1);

describe('silence', () => {
  test.each([
    '--silence other-manager --silence labelled',
    '--silence other-manager,labelled',
    '-- silence=other-manager,labelled',
    '--silence labelled -- silence=other-manager',
  ])('%s hides warnings and information, and the closing line counts them', (words) => {
    const { output } = withHelm().must(`${LABEL} --verbose --fail-on warning ${words}`);
    expect(output).toBe('1 folder: 0 files changed, 2 silenced.\n');
  });

  test('the annotation hides a code for its own object only, in JSON too', () => {
    const { findings, summary } = JSON.parse(
      withHelm(helm('b', silence('removed, other-manager'))).must(`${LABEL} --format json`).stdout,
    );
    expect(findings.filter(({ code }) => code === 'other-manager')).toEqual([
      {
        severity: 'warning',
        code: 'other-manager',
        message: expect.any(String),
        function: 'set-managed-by',
        file: 'a.yaml',
        line: 6,
        object: 'ConfigMap a',
        field: expect.any(String),
      },
    ]);
    expect(summary).toBe('1 folder: 0 files changed, 1 warning, 1 silenced.');
  });

  test("a step's setting holds for that step only", () => {
    const step = (configMap) => ({ exec: 'truce-set-managed-by', configMap });
    const box = withHelm().write({
      Kptfile: yaml(kptfile('a', [step({ silence: 'other-manager' }), step({ manager: 'flux' })])),
    });
    expect(lastLine(box.must('truce render').stdout)).toBe('1 package: 0 files changed, 1 warning, 1 silenced.');
  });

  test('an executable leaves silenced results out', () => {
    const codesFor = (items, data) => {
      const { stdout, stderr } = new Sandbox().must('truce-set-managed-by', resourceList(items, data));
      return [documents(stdout)[0].results.map(({ tags }) => tags.code), stderr];
    };
    expect(codesFor([helm('a', silence('other-manager'))])).toEqual([['labelled'], '']);
    expect(codesFor([helm('a')], { silence: 'other-manager' })).toEqual([['labelled'], '']);
    expect(codesFor([helm('a', silence('other-manager,hand-over-first'))])).toEqual([['labelled'], '']);
    expect(codesFor([helm('a', silence('other-manger'))])[0]).toEqual([
      'other-manager',
      'silences-nothing',
      'labelled',
    ]);
  });

  test.each(['--silence other-manger', '-- silence=other-manger'])('%s is an error with a suggestion', (words) => {
    expect(withHelm().run(`${LABEL} ${words}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Did you mean "other-manager"?'),
    });
  });

  test('a slip in the annotation is a warning with a suggestion', () => {
    expect(withHelm(helm('b', silence('other-manger'))).must(LABEL).stderr).toContain(
      'Did you mean "other-manager"? [silences-nothing]',
    );
  });

  test('an error cannot be silenced', () => {
    const { status, stderr } = new Sandbox({ 'a.yaml': 'apiVersion: v1\nkind: [\n' }).run(
      `${LABEL} --silence invalid-yaml`,
    );
    expect([status, stderr.match(/\[[\w-]+\]$/gm)]).toEqual([2, ['[invalid-yaml]', '[silenced-error]']]);
  });

  test("a plan's warnings can be silenced, and can fail it", () => {
    const claim = (name, annotations) => object(`v1 PersistentVolumeClaim shop/${name}`, {}, { annotations });
    const box = committed(packageFiles('shop', [WEB, claim('a'), claim('b', silence('destroys-data'))], []));
    box.write({ 'shop/objects.yaml': yaml(WEB) });
    expect(plan(box, '--fail-on warning')).toMatchObject({
      status: 1,
      json: { summary: 'Plan: 2 to prune; 1 warning, 1 silenced.', exitCode: 1 },
    });
    expect(plan(box, '--fail-on warning --silence destroys-data')).toMatchObject({ status: 0, codes: [] });
    expect(box.must('truce plan --quiet')).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('[destroys-data]'),
    });
  });
});

test('--fail-on warning exits 1 on a warning, and still writes', () => {
  const box = withHelm(object('v1 ConfigMap b'));
  expect(box.clone().run(`${LABEL} --fail-on error`).status).toBe(0);
  expect(box.run(`${LABEL} --fail-on warning`).status).toBe(1);
  expect(box.read('a.yaml')).toContain(`${MANAGED_BY}: kpt`);
  expect(box.run(`${LABEL} --fail-on warn`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "warning"?'),
  });
});

test('--quiet prints only warnings and errors, and the patch if one is asked for', () => {
  const box = withHelm(object('v1 ConfigMap b'));
  expect(box.must(`${LABEL} --quiet --diff`).stdout).toMatch(/^diff --git/);
  expect(box.must(`${LABEL} --quiet`)).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/^.*other-manager\]\n$/),
  });
});

describe('folding', () => {
  const many = () => {
    const numbers = Array.from({ length: 30 }, (_, number) => number + 10);
    return new Sandbox(
      Object.fromEntries(numbers.map((number) => [`${number}/a.yaml`, yaml(helm('a'), object('v1 ConfigMap b'))])),
    );
  };

  test('text has one finding for a fact, across all folders, and the first few files', () => {
    const { stdout, stderr } = many().must(`${LABEL} */`);
    expect(stderr.split('\n')).toEqual([
      expect.stringMatching(/^10\/a.yaml:6: warning: ConfigMap a .*\[set-managed-by: other-manager]$/),
      '  30 in all, also at 11/a.yaml:6, 12/a.yaml:6 and 27 more',
      '',
    ]);
    expect(stdout.split('\n').slice(4)).toEqual([
      'updated 14/a.yaml',
      'and more files, which --verbose names',
      '30 folders: 30 files changed, 1 warning.',
      '',
    ]);
  });

  test('JSON has it with the keys of its first place, a count and the first places, and has every file', () => {
    const { findings, changes } = JSON.parse(many().must(`${LABEL} --format json */`).stdout);
    const places = [10, 11, 12].map((number) => ({ file: `${number}/a.yaml`, line: 6, object: 'ConfigMap a' }));
    expect(findings).toMatchObject([{ code: 'other-manager', ...places[0], count: 30, places }]);
    expect(changes).toHaveLength(30);
  });

  test('another text is another fact, and text shows the first few of a code', () => {
    const managers = ['A', 'B', 'C', 'D', 'E'];
    const objects = managers.map((name) => object(`v1 ConfigMap ${name}`, {}, { labels: { [MANAGED_BY]: name } }));
    const box = new Sandbox({ 'a.yaml': yaml(...objects) });
    const { stdout, stderr } = box.must(LABEL);
    expect(stderr.match(/(?<=managed by ")\w/g)).toEqual(['A', 'B', 'C']);
    expect(lastLine(stderr)).toBe('  and 2 more with this code, which --verbose shows');
    expect(stdout).toBe('1 folder: 0 files changed, 5 warnings.\n');
    expect(JSON.parse(box.must(`${LABEL} --format json`).stdout).findings).toHaveLength(5);
    // What a run that writes has warned of may not come again.
    box.write({ 'new.yaml': yaml(object('v1 ConfigMap new')) });
    expect(box.must(LABEL).stderr.match(/(?<=managed by ")\w/g)).toEqual(managers);
  });

  test.each(['--verbose', '--format json --verbose', '--format github'])('%s has one for each place', (flag) => {
    const { output } = many().must(`${LABEL} ${flag}`);
    expect(output.match(/already managed by/g)).toHaveLength(30);
    expect(output.match(/39\/a.yaml/g)).toHaveLength(2);
  });
});

describe('a run that changes nothing and finds nothing', () => {
  const box = new Sandbox({ Kptfile: yaml(kptfile('shop', FIVE)), 'a.yaml': yaml(object('v1 ConfigMap shop/a')) });
  beforeAll(() => box.must('truce render'));

  test.each([
    ['truce render', '1 package: 0 files changed.'],
    ['truce render --check', '1 package: 0 files would change.'],
    [LABEL, '1 folder: 0 files changed.'],
    [`${LABEL} - < a.yaml > /dev/null`, 'stdin: 1 object.'],
    ['truce audit', '1 package: 0 conflicts.'],
  ])('%s prints one line', (command, line) => {
    expect(box.must(command).output).toBe(`${line}\n`);
  });

  test("--verbose adds each step's summary", () => {
    const codes = (words) => JSON.parse(box.must(`truce render --format json ${words}`).stdout).findings.length;
    expect([codes(''), codes('--verbose')]).toEqual([0, FIVE.length]);
  });
});

describe('truce explain', () => {
  const explain = (words) => new Sandbox().run(`truce explain ${words}`);

  test.each(['other-manager', "'[set-managed-by: other-manager]'"])('%s gives what the manual has', (words) => {
    const [, cause, cure] = /`other-manager` \(warning\)\. (.*) \*\*Cure:\*\* (.*)/.exec(
      readFileSync(`${ROOT}/docs/findings.md`, 'utf8'),
    );
    expect(explain(words)).toMatchObject({
      status: 0,
      output: `other-manager (warning)\nCause: ${cause}\nCure: ${cure}\n`,
    });
  });

  test('a link becomes its words, and the path of an installed page', () => {
    const { stdout } = explain('copied-inventory');
    expect(stdout).toContain('whether it is a copy or was renamed.\n');
    expect(stdout).toContain(`See: ${ROOT}/functions/generate-inventory/README.md#copies-of-a-package\n`);
  });

  test('it knows information, and leads from the former code of an error to the present one', () => {
    expect(explain('removed').stdout).toBe(
      'removed (info) is no fault, and can be silenced. It reads: removed PATHS, owned by OWNER.\n',
    );
    expect(explain('unknown-option').stdout).toMatch(/^usage \(error\)\nCause: /);
  });

  test.each([
    ['other-manger', 'Did you mean "other-manager"? [usage]'],
    ['constructor', '[usage]'],
    ['', '[usage]'],
  ])('"%s" is an error', (words, said) => {
    expect(explain(words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(said) });
  });
});

test('--quiet still names the files for which a check fails', () => {
  const box = new Sandbox({ 'a.yaml': yaml(object('v1 Pod a')) });
  expect(box.run(`${LABEL} --quiet --check`)).toMatchObject({ status: 1, output: 'would update a.yaml\n' });
});

test('a stored setting that silences a retired code still works, with a warning', () => {
  const box = new Sandbox({ 'a.yaml': yaml(object('v1 Pod a')) });
  const { status, stderr } = box.run('truce eval set-managed-by -- silence=short-type-name,copy-ruled-out');
  expect(status).toBe(0);
  expect(stderr.match(/silences-nothing/g)).toHaveLength(2);
});
