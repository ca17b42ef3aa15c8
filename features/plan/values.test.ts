/** The old and new values that a plan shows. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { object, yaml } from '../../test/objects';
import { claim, FLAGS, plan, repository, WEB } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';

const CONTAINER = 'spec.template.spec.containers';
const between = (old, now) => new Sandbox({ old: yaml(...old), new: yaml(...now) });
const linesOf = (box, words = '') => box.run(`truce plan --before old new ${words}`).stdout.match(/(?<=^ {6}).*/gm);

const web = (replicas, paused, image, memory, mode) =>
  edited(WEB, {
    'spec.replicas': replicas,
    'spec.paused': paused,
    [CONTAINER]: [{ name: 'a', image, resources: { limits: { memory } }, env: [{ name: 'MODE', value: mode }] }],
  });
const usual = () => between([web(2, undefined, 'web', '1G', 'slow')], [web(3, true, 'shop', '2G', 'fast')]);

test('numbers, booleans, quantities and images are shown, and other text only on request', () => {
  const shown = [
    'spec.replicas: 2 → 3',
    `${CONTAINER}[name="a"].image: web → shop`,
    `${CONTAINER}[name="a"].resources.limits.memory: 1G → 2G`,
    'spec.paused: (none) → true',
  ];
  const mode = `${CONTAINER}[name="a"].env[name="MODE"].value`;
  expect(linesOf(usual()).sort()).toEqual([...shown, mode].sort());
  expect(linesOf(usual(), '--values').sort()).toEqual([...shown, `${mode}: slow → fast`].sort());
});

test('JSON has them beside the paths, with their types', () => {
  const [{ paths, values }] = plan(usual(), '--before old new').json.actions;
  expect(paths).toHaveLength(5);
  expect(values).toContainEqual({ path: 'spec.replicas', before: 2, after: 3 });
  expect(values).toContainEqual({ path: 'spec.paused', after: true });
});

test('a long value is cut to where it differs', () => {
  const flags = (word) => edited(FLAGS, { 'data.a': `${'x\n'.repeat(200)}${word}\n${'y\n'.repeat(200)}` });
  const [line] = linesOf(between([flags('old')], [flags('new')]), '--values');
  expect(line).toMatch(/^data\.a: ….*old.*… → ….*new.*…$/);
  expect(line.length).toBeLessThan(300);
});

test.each(['text', 'json', 'github', 'markdown'])('--values shows no secret in %s', (format) => {
  const objects = (secret, env) => [
    object('v1 Secret shop/key', { stringData: { key: secret, pin: secret.length * 11111 } }),
    edited(FLAGS, { 'data.password': secret, 'data.url': `postgres://app:${secret}@db` }),
    edited(WEB, { [CONTAINER]: [{ name: 'a', env }] }),
  ];
  const token = (value) => ({ name: 'API_TOKEN', value });
  const other = { name: 'MODE', value: 'slow' };
  const box = between(
    objects('hunter-one', [other, token('hunter-a'), { name: 'DB_PASSWORD', value: 'hunter-b' }]),
    objects('hunter-three', [token('hunter-c'), other]),
  );
  const { output } = box.run(`truce plan --before old new --values --format ${format}`);
  expect(output).toContain('data.password');
  expect(output).not.toMatch(/hunter|111110|133332/);
});

test('nor anything of a file that git ignores', () => {
  const box = repository({ '.gitignore': 'old\n' }).write({
    old: yaml(WEB),
    new: yaml(edited(WEB, { 'spec.replicas': 3 })),
  });
  expect(linesOf(box, '--values')).toEqual(['spec.replicas']);
});

test('--fail-on takes a code', () => {
  const box = between([FLAGS, claim('data')], [FLAGS]);
  const statusWith = (words) => plan(box, `--before old new ${words}`).status;
  expect(
    ['--fail-on destroys-data', '--fail-on likely-rename,destroys-data', '--fail-on likely-rename'].map(statusWith),
  ).toEqual([1, 1, 0]);
  expect(box.run('truce plan --fail-on destroy-data')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"destroys-data"?'),
  });
});
