import { existsSync, linkSync, readdirSync, utimesSync } from 'node:fs';
import { constants } from 'node:os';
import { describe, expect, test } from '@jest/globals';
import {
  afterReading,
  afterReplacing,
  BEFORE_WRITING,
  runInterrupted,
  WHILE_STAGING,
} from '../../../test/interruption';
import { kptfile, MANAGED_BY, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';

const pod = (name) => yaml(object(`v1 Pod shop/${name}`));
const labelled = (name) => `${pod(name)}  labels:\n    ${MANAGED_BY}: kpt\n`;
const shop = (steps = ['set-managed-by']) =>
  new Sandbox({
    Kptfile: yaml(kptfile('shop', steps)),
    'a.yaml': pod('a'),
    'b.yaml': pod('b'),
    'sub/c.yaml': pod('c'),
  });
const RENDERED = { ...shop().files(), 'a.yaml': labelled('a'), 'b.yaml': labelled('b'), 'sub/c.yaml': labelled('c') };
const temporaries = (box) => Object.keys(box.files()).filter((path) => path.endsWith('.tmp'));
const diedOf = (signal) => 128 + constants.signals[signal];

describe('a file that changes while truce runs', () => {
  const SAVE = 'echo "# mine" >> b.yaml';

  test.each([
    ['saved after it was read', afterReading('c.yaml'), SAVE],
    ['saved while the new texts are written', WHILE_STAGING, SAVE],
    [
      'given other text of the same size and time',
      afterReading('c.yaml'),
      'sed -i s/shop/shed/ b.yaml; touch -d @0 b.yaml',
    ],
    ['removed', WHILE_STAGING, 'rm b.yaml'],
    ['made private', WHILE_STAGING, 'chmod 600 b.yaml'],
  ])('is left alone with all its package when %s', (_, point, line) => {
    const [box, expected] = [shop(), shop()];
    utimesSync(box.path('b.yaml'), 0, 0);
    expected.must(line);
    expect(runInterrupted(box, point, line)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^b\.yaml: error: .*run it again.*\[changed-since-read\]/),
      stdout: expect.stringContaining('1 failed and left untouched'),
    });
    expect(box.files()).toEqual(expected.files());
    box.must('truce render');
  });

  test('is not overwritten by a new file', () => {
    const box = shop(['generate-inventory', 'set-managed-by']);
    const before = box.files();
    expect(runInterrupted(box, WHILE_STAGING, 'echo mine > resourcegroup.yaml').status).toBe(2);
    expect(box.files()).toEqual({ ...before, 'resourcegroup.yaml': 'mine\n' });
  });

  test('is not deleted', () => {
    const box = Sandbox.copyOf('testdata/release-1/packages/propagated-copies');
    const copy = 'propagated/studio-audio/configmap_settings.yaml';
    box.remove('settings.yaml');
    const before = box.files();
    expect(runInterrupted(box, afterReading(copy), `echo "# mine" >> ${copy}`).status).toBe(2);
    expect(box.files()).toEqual({ ...before, [copy]: `${before[copy]}# mine\n` });
  });

  test('is kept by init too', () => {
    const box = shop();
    const before = box.read('Kptfile');
    expect(runInterrupted(box, BEFORE_WRITING, 'echo "# mine" >> Kptfile', 'truce init').status).toBe(2);
    expect(box.read('Kptfile')).toBe(`${before}# mine\n`);
  });

  test('is kept even after the first rename', () => {
    const box = shop();
    const before = box.files();
    expect(runInterrupted(box, afterReplacing('a.yaml'), SAVE).stdout).toContain('1 failed and partly written');
    expect(box.files()).toEqual({ ...before, 'a.yaml': labelled('a'), 'b.yaml': `${pod('b')}# mine\n` });
  });
});

describe('two runs', () => {
  const other = (path) => `truce eval set-managed-by ${path} -- manager=flux; echo "other: $?"`;

  test.each([
    ['the same folder', WHILE_STAGING, '.'],
    ['a folder inside', WHILE_STAGING, 'sub'],
    ['one file, between two renames', afterReplacing('a.yaml'), 'b.yaml'],
  ])('a run on %s gives way to the one that is writing', (_, point, path) => {
    const box = shop();
    expect(runInterrupted(box, point, other(path))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('other: 2'),
      stderr: expect.stringMatching(/run it again.*\[another-run\]/),
    });
    expect(box.files()).toEqual(RENDERED);
  });

  test("a run that is overtaken leaves the other's edits", () => {
    const box = shop();
    expect(runInterrupted(box, afterReading('c.yaml'), other('.'))).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('other: 0'),
    });
    expect(box.read('a.yaml')).toContain(`${MANAGED_BY}: flux`);
  });

  test('a run with nothing to write passes, and takes nothing from the one that is writing', () => {
    const box = shop();
    expect(runInterrupted(box, WHILE_STAGING, 'truce eval disable-status; echo "other: $?"')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('other: 0'),
    });
    expect(box.files()).toEqual(RENDERED);
  });

  test("another machine's claim holds until it is old", () => {
    const CLAIM = '.truce-999999999-on-elsewhere.tmp';
    const box = shop().write({ [CLAIM]: '' });
    expect(box.run('truce render')).toMatchObject({ status: 2, stderr: expect.stringContaining(CLAIM) });
    expect(temporaries(box)).toEqual([CLAIM]);
    utimesSync(box.path(CLAIM), 0, 0);
    box.must('truce render');
    expect(box.files()).toEqual(RENDERED);
  });
});

describe('a failure', () => {
  test('after the first rename names exactly what was written', () => {
    const box = shop();
    const before = box.files();
    const loseNewText = 'rm sub/.truce-$TRUCE_PID-2.tmp';
    const { status, stdout } = runInterrupted(box, afterReplacing('a.yaml'), loseNewText, 'truce render --format json');
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({
      findings: [
        { code: 'file-error', file: 'sub/c.yaml' },
        { code: 'partly-written', message: expect.stringContaining('only 2 of 3 changes') },
      ],
      changes: ['a.yaml', 'b.yaml'].map((file) => ({ file, action: 'update', written: true })),
      summary: '1 package: 2 files changed, 2 errors; 1 failed and partly written.',
    });
    expect(box.files()).toEqual({ ...before, 'a.yaml': labelled('a'), 'b.yaml': labelled('b') });
  });

  test('before it takes away the folders that the run has made, and no others', () => {
    const box = Sandbox.copyOf('pipelines/namespace-tree');
    box.must('mkdir propagated');
    const entries = () => readdirSync(box.dir, { recursive: true }).sort();
    const before = entries();
    expect(runInterrupted(box, WHILE_STAGING, 'echo "# mine" >> trust.yaml').status).toBe(2);
    expect(entries()).toEqual(before);
  });
});

describe('a signal', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s ends the run after the package that is being written', (signal) => {
    const [first, second] = [shop(), shop()].sort((a, b) => (a.dir < b.dir ? -1 : 1));
    const before = second.files();
    const { status, stdout } = runInterrupted(
      first,
      WHILE_STAGING,
      `kill -${signal} $TRUCE_PID`,
      `truce render . ${second.dir}`,
    );
    expect(status).toBe(diedOf(signal));
    expect(stdout).toContain('updated a.yaml');
    expect([first.files(), second.files()]).toEqual([RENDERED, before]);
  });

  test.each(['text', 'json'])('does not lose a warning about what has been written, in %s', (format) => {
    const [first, second] = [shop(), shop()].sort((a, b) => (a.dir < b.dir ? -1 : 1));
    first.write({ 'twice.yaml': `${pod('twice')}spec: {}\nspec: {}\n` });
    second.write({ 'last.yaml': pod('last') });
    const point = afterReading('last.yaml');
    const command = `truce render . ${second.dir} --format ${format}`;
    const { status, output } = runInterrupted(first, point, 'kill -INT $TRUCE_PID', command);
    expect([status, output.match(/duplicate-key/g)]).toEqual([diedOf('SIGINT'), ['duplicate-key']]);
    expect(output).toContain('Stopped.');
  });

  test('ends it before a package that is being read is written', () => {
    const [first, second] = [shop(), shop()].sort((a, b) => (a.dir < b.dir ? -1 : 1));
    const before = second.write({ 'last.yaml': pod('last') }).files();
    const point = afterReading('last.yaml');
    const { status } = runInterrupted(first, point, 'kill -INT $TRUCE_PID', `truce render . ${second.dir}`);
    expect(status).toBe(diedOf('SIGINT'));
    expect([first.files(), second.files()]).toEqual([RENDERED, before]);
  });
});

describe('what a kill has left', () => {
  test('stays with --check, and goes with the next run that may write', () => {
    const box = shop();
    expect(runInterrupted(box, WHILE_STAGING, 'kill -KILL $TRUCE_PID').status).toBe(diedOf('SIGKILL'));
    const left = temporaries(box);
    expect(left).not.toEqual([]);
    expect(box.run('truce render --check').status).toBe(1);
    expect(temporaries(box)).toEqual(left);
    box.must('truce render');
    expect(box.files()).toEqual(RENDERED);
  });

  test("goes from folders in which nothing changes, and the user's own files stay", () => {
    const mine = { '.truce-notes.tmp': 'mine' };
    const box = new Sandbox({ ...RENDERED, ...mine, 'sub/.truce-7-0.tmp': '', 'new/folder/.truce-7-1.tmp': '' });
    box.must('truce render');
    expect(box.files()).toEqual({ ...RENDERED, ...mine });
    expect(existsSync(box.path('new'))).toBe(false);
  });

  test('does not fail a run that has the same process id', () => {
    const box = shop();
    box.must('touch .truce-$$-0.tmp && exec truce render');
    expect(box.files()).toEqual(RENDERED);
  });
});

test('other hard links keep the old text, and two in one package are both changed', () => {
  const box = shop();
  linkSync(box.path('a.yaml'), box.path('a.backup'));
  linkSync(box.path('a.yaml'), box.path('twin.yaml'));
  box.must('truce render');
  expect(box.files()).toEqual({ ...RENDERED, 'a.backup': pod('a'), 'twin.yaml': labelled('a') });
});
