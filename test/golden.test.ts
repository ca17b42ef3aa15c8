import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { CATALOG } from '../features/catalog';
import { expectGolden } from './golden';
import { runText } from './objects';
import { ROOT, Sandbox } from './sandbox';

describe.each(CATALOG.functions.map((fn) => [fn.settings.name, fn]))('truce-%s', (name, fn) => {
  test.each(readdirSync(`${ROOT}/testdata/${name}`))('%s', (title) => {
    const folder = `testdata/${name}/${title}`;
    const input = readFileSync(`${ROOT}/${folder}/input.yaml`, 'utf8');
    const { status, stdout } = new Sandbox().run(`truce-${name}`, input);
    expectGolden(stdout, `${folder}/expected.yaml`);

    const { items, errors } = runText(fn, input);
    expect(status).toBe(errors.length > 0 ? 1 : 0);
    const withoutResults = stdout.replace(/^results:\n[^]*/m, '');
    if (errors.length > 0) expect(withoutResults).toBe(input);
    const again = runText(fn, withoutResults);
    expect(again.items).toEqual(items);
    expect(again.stdout.startsWith(withoutResults)).toBe(true);
  });
});

const PACKAGES = readdirSync(`${ROOT}/pipelines`).filter((name) => existsSync(`${ROOT}/pipelines/${name}/Kptfile`));

test.each(PACKAGES)('the pipeline %s renders as expected, and a second render changes nothing', (name) => {
  const box = Sandbox.copyOf(`pipelines/${name}`);
  const patched = box.clone();
  const { stdout: diff } = box.must('truce render --diff');
  expectGolden(diff, `testdata/pipelines/${name}.diff`);
  box.must('truce render && truce render --check');
  patched.must('git apply', diff);
  expect(box.files()).toEqual(patched.files());
});

const RENDERS = readdirSync(`${ROOT}/testdata/renders`).filter((name) => !name.endsWith('.txt'));

test.each(RENDERS)('the package %s gives the expected findings and changes, and settles at once', (name) => {
  const box = Sandbox.copyOf(`testdata/renders/${name}`);
  const { status, stdout: diff, stderr } = box.run('truce render --diff');
  expectGolden(`${stderr}exit ${status}\n${diff}`, `testdata/renders/${name}.txt`);
  expect(box.run('truce render').status).toBe(status);
  expect(box.run('truce render --check').status).toBe(status);
});

test('storefront shows each of the five usual functions at work, with no warning', () => {
  const { stdout, stderr } = Sandbox.copyOf('pipelines/storefront').must('truce render --diff');
  const ONE_LINE_EACH = [
    '-  replicas: 2',
    '+    alpha.cnrm.cloud.google.com/reconciler: direct',
    '+kind: ResourceGroup',
    '+    app.kubernetes.io/managed-by: kpt',
    '+    configsync.gke.io/status: disabled',
  ];
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(ONE_LINE_EACH));
  expect(stderr).not.toContain(': warning: ');
});

test('awkward files get the label and nothing else', () => {
  const box = Sandbox.copyOf('testdata/awkward');
  const { stdout: diff, stderr } = box.must('truce eval set-managed-by --diff');
  expectGolden(diff, 'testdata/awkward.diff');
  expect(stderr).toContain(
    'duplicate-key.yaml:8: warning: ResourceQuota team spec.hard.pods: the key "pods" appears twice',
  );

  const before = box.files();
  box.clone().must('git apply', diff);
  box.must('truce eval set-managed-by && truce eval set-managed-by -- remove=true');
  const differing = Object.keys(before).filter((file) => box.read(file) !== before[file]);
  // One had a null labels map, and the other shared its labels through an anchor.
  expect(differing).toEqual(['scalars.yaml', 'shared-labels.yaml']);
});
