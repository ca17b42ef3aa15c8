import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { CATALOG } from '../features/catalog';
import { respond } from '../lib/engine/executable';
import { itemsOf, Stream, textIn, toJson } from '../lib/yaml';
import { kptfile, object, resourceList, yaml } from './objects';
import { Dice } from './random-yaml';
import { ROOT, Sandbox } from './sandbox';

const HEAD = 'apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n';
const POD = yaml(object('v1 Pod a'));

describe('input beyond a limit is refused within a 128 MB heap and 10 s of processor time', () => {
  const capped = (line) => `ulimit -t 10; export NODE_OPTIONS=--max-old-space-size=128; ${line}`;
  const bomb = `a0: &a0 [x, x]\n${Array.from({ length: 60 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`;
  const tree = (children, sources, data = '') => [
    ...Array.from({ length: children }, (_, n) => object(`hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor org/n${n}`)),
    ...Array.from({ length: sources }, (_, n) => object(`rbac.authorization.k8s.io/v1 Role org/r${n}`, { data })),
  ];

  test('size', () => {
    const box = new Sandbox({ 'a.yaml': POD });
    const message = expect.stringContaining('larger than the limit of 128 MiB');
    expect(box.run(capped('truce-set-managed-by < <(yes)'))).toMatchObject({ status: 1, stdout: '', stderr: message });
    expect(box.run(capped('truncate -s 129M a.yaml && truce eval set-managed-by'))).toMatchObject({
      status: 2,
      stderr: message,
    });
  });

  test.each([
    'truce plan --before a.yaml <(yes)',
    'truce plan --before /dev/stdin a.yaml < <(yes)',
    'mkfifo pipe && { timeout 20 sh -c "yes > pipe" & truce plan --before a.yaml pipe; }',
    'truce owners --live <(yes)',
    'truce eval set-managed-by --fn-config <(yes)',
  ])('size of a pipe: %s', (line) => {
    const stderr = expect.stringContaining('[input-too-large]');
    expect(new Sandbox({ 'a.yaml': POD }).run(capped(line))).toMatchObject({ status: 2, stderr });
  });

  test.each([
    ['brackets', `a: ${'['.repeat(1e6)}\n`, 'nested more than 200 levels'],
    ['dashes', `a:\n${'- '.repeat(1e6)}x\n`, 'nested more than 200 levels'],
    ['density', `a: [${'x,'.repeat(6e6)}]\n`, 'more than 5000000 commas'],
    ['entries', `a:\n${'- x\n'.repeat(1e6 + 1)}`, 'more than 1000000 entries'],
    ['aliases', bomb, 'aliases expand by more than 8 MiB'],
  ])('%s', (_, body, message) => {
    const box = new Sandbox({ 'a.yaml': POD + body });
    const stderr = expect.stringContaining(message);
    expect(box.run(capped('truce-set-managed-by < a.yaml'))).toMatchObject({ status: 1, stdout: '', stderr });
    expect(box.run(capped('truce eval set-managed-by'))).toMatchObject({ status: 2, stderr });
  });

  test.each([
    ['100000 copies', tree(2000, 1000)],
    ['128 MiB of copies', tree(200, 1, 'x'.repeat(2 ** 20))],
  ])('%s', (limit, items) => {
    const result = new Sandbox().run(capped('truce-propagate-objects'), resourceList(items));
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(`more than the limit of ${limit}`) });
  });
});

describe('pipes', () => {
  const large =
    HEAD + `- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: ${'x'.repeat(10_000)}}}\n`.repeat(2000);

  test('20 MB arrive whole through a slow reader', () => {
    const box = new Sandbox({ 'in.yaml': large });
    box.must(
      'truce-set-managed-by < in.yaml > direct; cat in.yaml | truce-set-managed-by | (sleep 1; dd bs=512 of=slow 2>/dev/null); cmp direct slow',
    );
    expect(box.read('slow').match(/managed-by: kpt}/g)).toHaveLength(2000);
  });

  test('a reader that leaves gets exit 1 and no stack trace', () => {
    expect(new Sandbox({ 'in.yaml': large }).run('truce-set-managed-by < in.yaml | head -c 3')).toMatchObject({
      status: 1,
      stdout: 'api',
      stderr: '',
    });
  });

  test('invalid UTF-8 is never replaced', () => {
    const input = Buffer.from(resourceList([kptfile('caf\xe9')]), 'latin1');
    expect(new Sandbox().run('truce-set-managed-by', input)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('line 7: the text is not valid UTF-8'),
    });
  });
});

describe('mutated manifests', () => {
  const VALUES = [
    '',
    'null',
    '[]',
    '{}',
    '[1, [a], {}]',
    '{a: {b: c}}',
    '7',
    '""',
    '*a',
    '&a x',
    '|',
    '"\\n"',
    '../..',
    '__proto__',
    '{__proto__: {a: 1}}',
    '[null]',
  ];

  function mutate(dice, text) {
    const lines = text.split('\n');
    for (let count = 1 + dice.below(3); count > 0; count--) {
      const at = 4 + dice.below(lines.length - 4);
      const line = lines[at] ?? '';
      const depth = line.search(/[^ -]/);
      const inside = lines.slice(at + 1).findIndex((each) => each.search(/\S|$/) <= depth);
      const roll = dice.below(10);
      if (roll < 6) lines.splice(at, 1 + Math.max(0, inside), line.replace(/:( .*|$)/, `: ${dice.pick(VALUES)}`));
      else if (roll < 7) lines.splice(at, 1);
      else if (roll < 8) lines.splice(at, 0, dice.pick(lines));
      else if (roll < 9) lines[at] = line.replace(/\w+:/, `${dice.pick(['__proto__', 'constructor', '<<', 'items'])}:`);
      else
        lines[at] =
          line.slice(0, dice.below(line.length)) + dice.pick([...'"[{#\t:&']) + line.slice(dice.below(line.length));
    }
    return lines.join('\n');
  }

  const itemsIn = (text) =>
    itemsOf(new Stream(text).documents.find((document) => textIn(document, 'kind') === 'ResourceList').get('items'));
  const isCopy = (item) => textIn(item, 'metadata', 'labels', 'krm-truce/inherited-from') !== undefined;

  test.each(CATALOG.functions.map((fn) => [fn.settings.name, fn]))('%s succeeds or fails cleanly', (name, fn) => {
    const inputs = readdirSync(`${ROOT}/testdata/${name}`).map((title) =>
      readFileSync(`${ROOT}/testdata/${name}/${title}/input.yaml`, 'utf8'),
    );
    const check = (seed) => {
      const dice = new Dice(seed);
      const input = mutate(dice, dice.pick(inputs));
      const { stdout, stderr, exitCode } = respond(fn, () => input);
      try {
        expect(stdout + stderr).not.toMatch(/internal error|error: failed/);
        if (stdout === '') return void expect([exitCode, stderr]).toEqual([1, expect.stringContaining('error')]);
        const [before, after] = [itemsIn(input), itemsIn(stdout)];
        if (exitCode !== 0) return void expect(after.map(toJson)).toEqual(before.map(toJson));
        const left = after.map((item) => textIn(item, 'kind'));
        for (const item of before.filter((each) => !isCopy(each))) {
          expect(left).toContain(textIn(item, 'kind'));
          left.splice(left.indexOf(textIn(item, 'kind')), 1);
        }
        expect(itemsIn(respond(fn, () => stdout).stdout).map(toJson)).toEqual(after.map(toJson));
      } catch (error) {
        throw new Error(`${error.message}\nfor the input:\n${input}`, { cause: error });
      }
    };
    fc.assert(fc.property(fc.noShrink(fc.noBias(fc.nat())), check), {
      seed: 20_261_225,
      numRuns: Number(process.env.PROPERTY_RUNS ?? 400),
    });
  });
});
