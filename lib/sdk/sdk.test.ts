/** The library as an author gets it: the built files, by the package's name. */
import { describe, expect, test } from '@jest/globals';
import { defineFunction, error, info, Resource, warning } from 'krm-truce/sdk';
import { testFunction } from 'krm-truce/sdk/testing';
import * as v from 'valibot';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';

// testFunction heeds it too, and the golden files here are the tests' own.
process.env.UPDATE_GOLDEN = '';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web # the shop
  labels: &labels
    app: web
spec:
  replicas:   1 # at night
  mode: 0644
  paused: no
  big: 9007199254740993
  selector:
    matchLabels: *labels
  containers:
    # main
    - name: web
      image: 'nginx:1.27' # pinned
`;
const REPLICAS = ['spec', 'replicas'];

const define = (run, rest = {}) => defineFunction({ name: 'my-rule', run, ...rest });
const onTarget = (work) => define(({ targets: [resource], ...context }) => work(resource, context));

describe('a Resource', () => {
  test('reads by path', () => {
    const resource = Resource.from(
      object('apps/v1 Deployment shop/web', { spec: { replicas: 1, text: '2', on: true, list: [{ a: null }] } }),
    );
    const at = (key) => [
      resource.get(['spec', key]),
      resource.text(['spec', key]),
      resource.number(['spec', key]),
      resource.boolean(['spec', key]),
    ];
    expect(['replicas', 'text', 'on', 'list', 'none'].map(at)).toEqual([
      [1, '1', 1, undefined],
      ['2', '2', undefined, undefined],
      [true, 'true', undefined, true],
      [[{ a: null }], undefined, undefined, undefined],
      [undefined, undefined, undefined, undefined],
    ]);
    expect(String(resource)).toBe('Deployment shop/web');
  });

  test('edit writes only the difference, and leaks nothing through an anchor', async () => {
    const fn = onTarget((resource) =>
      resource.edit(({ metadata, spec }) => {
        metadata.labels.team = 'shop';
        spec.containers = [
          { name: 'proxy', at: new Date(0), none: undefined },
          { ...spec.containers.at(-1), image: 'nginx:1.28' },
        ];
      }),
    );
    const expected = WEB.replace('app: web\n', 'app: web\n    team: shop\n')
      .replace(' *labels', '\n      app: web')
      .replace('    # main\n', '    - name: proxy\n      at: "1970-01-01T00:00:00.000Z"\n    # main\n')
      .replace('1.27', '1.28');
    await testFunction(fn, { input: WEB, expected });
  });
});

describe('run', () => {
  test('may be async', async () => {
    const fn = onTarget(async (resource) => {
      await new Promise((resolve) => setTimeout(resolve, 1));
      resource.set(REPLICAS, 2);
    });
    await testFunction(fn, { input: WEB, expected: WEB.replace('1 #', '2 #') });
  });

  test('adds an object once, updates it later, and drops another', async () => {
    const fn = define(({ targets, add, drop }) => {
      targets.filter(({ kind }) => kind === 'Deployment').forEach(drop);
      add(object('v1 ConfigMap made', { data: { size: '2' } }));
    });
    const { output } = await testFunction(fn, { input: WEB });
    expect(output).toBe('---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: made\ndata:\n  size: "2"\n');
    await testFunction(fn, { input: output.replace('"2"', '"1" # why'), expected: output.replace('"2"', '"2" # why') });
  });

  test('adds an object once however often it is given, and without an empty namespace', async () => {
    const made = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', namespace: '' } };
    const { objects } = await testFunction(
      define(({ add }) => void [add(made), add(made)]),
      { input: WEB },
    );
    expect(objects.slice(1)).toEqual([object('v1 Pod a')]);
  });

  test('cannot change or drop what the user has ruled out, through items either', async () => {
    const input = yaml(object('v1 Pod a', {}, { annotations: { 'krm-truce/skip': 'true' } }), object('v1 Service a'));
    for (const work of [(item) => item.set(['spec'], 1), (item, drop) => drop(item)]) {
      const fn = define(({ items, drop }) => items.forEach((item) => work(item, drop)));
      await testFunction(fn, { input, settings: { include: 'Pod' }, expected: input });
    }
  });

  test('cannot copy a SOPS object', async () => {
    const input = yaml(object('v1 Secret db', { sops: { mac: 'ENC[y]' } }));
    const fn = onTarget((resource, { add }) => add({ ...resource.toObject(), metadata: { name: 'two' } }));
    await expect(testFunction(fn, { input })).rejects.toThrow('would not decrypt');
  });

  test('cannot edit a SOPS file', async () => {
    const input = yaml(object('v1 Secret db', { data: { key: 'ENC[x]' }, sops: { mac: 'ENC[y]' } }));
    const fn = define(({ items }) => items.forEach((item) => item.edit((plain) => delete plain.data)));
    await testFunction(fn, { input, expected: input, codes: ['encrypted-file'] });
  });

  const messages = {
    seen: warning('Seen {times} in ${HOME}.'),
    bad: error('Bad.'),
    done: info({ text: 'Done.', isSummary: true }),
  };
  const reporting = define(
    ({ targets, report }) => targets.forEach((resource) => report('seen', { resource, field: REPLICAS, times: 1 })),
    { messages },
  );
  const annotated = (annotations) => yaml(object('v1 Pod a', {}, { annotations }));

  test.each([
    [{}, {}, ['seen']],
    [{ 'krm-truce/skip': 'my-rule' }, {}, []],
    [{ 'krm-truce/skip': 'their-own-check' }, {}, ['seen']],
    [{ 'krm-truce/skip': 'my-rul' }, {}, ['unknown-skip', 'seen']],
    [{ 'krm-truce/silence': 'seen' }, {}, []],
    [{}, { silence: ['seen'] }, []],
    [{}, { silence: 'sen' }, ['unknown-code']],
    [{}, { exclude: 'Pod' }, []],
    [{}, { include: 'Service' }, ['include-matches-nothing']],
  ])('heeds the annotations %j and the settings %j', async (annotations, settings, codes) => {
    await testFunction(reporting, { input: annotated(annotations), settings, codes });
  });

  test('an error undoes the edits', async () => {
    const fn = define(({ targets, report }) => (targets[0].set(REPLICAS, 5), report('bad')), { messages });
    await testFunction(fn, { input: WEB, expected: WEB, codes: ['bad'] });
  });

  test.each([
    [(resource) => resource.number('spec.replicas'), "a path is a list such as ['spec', 'replicas']"],
    [(resource) => resource.text('spec.replicas'), 'a path is a list'],
    [(resource) => resource.set(['spec.replicas'], 3), 'a path is a list'],
    [(resource) => resource.is('apps/v1', 'Deployment'), 'a group without a version'],
    [(resource) => resource.is('Deployment'), 'a group without a version'],
    [(resource) => resource.edit((plain) => ({ ...plain })), 'change its argument in place'],
    [(resource) => resource.set(REPLICAS, Buffer.from('a')), 'cannot be a Uint8Array'],
    [(resource, { drop }) => drop(Resource.from(resource.toObject())), 'drop takes one of the items'],
    [(resource) => resource.set(REPLICAS, undefined), 'spec.replicas cannot be undefined'],
    [(resource) => resource.edit((plain) => (plain.spec.replicas = NaN)), 'spec.replicas cannot be NaN'],
    [(resource) => resource.set(['spec'], { a: new Map() }), 'spec.a cannot be a Map'],
    [(resource) => resource.edit(async () => undefined), 'cannot be async'],
    [(resource) => resource.remove(['kind']), 'after its edits, Deployment web has no kind'],
    [(_, { add }) => add({ apiVersion: 'v1', kind: 'Pod' }), 'has no metadata.name'],
    [(resource, { drop }) => drop(resource.toObject()), 'drop takes a Resource'],
    [(_, { report }) => report('seen'), 'no message has the code "seen"'],
  ])('names the mistake in %s', async (work, said) => {
    await expect(testFunction(onTarget(work), { input: WEB })).rejects.toThrow(said);
  });
});

test.each([
  [{ name: 'MyRule' }, 'lower-case words'],
  [{ messages: { a: warning('In {field}.') } }, 'the slot {field}'],
  [{ run: undefined }, '"run" must be a function'],
  [{ setting: {} }, 'Did you mean "settings"?'],
  [{ settings: { min: z.number() } }, 'one Standard Schema'],
  [{ settings: z.object({ include: z.string() }) }, 'has the setting "include" already'],
  [{ settings: { type: 'object', propertes: {} } }, 'unknown keyword: "propertes"'],
  [{ messages: { a: 'text' } }, 'with error(), warning() or info()'],
])('defineFunction names the mistake in %j', (rest, said) => {
  expect(() => define(() => undefined, rest)).toThrow(said);
});

const zodShape = (zod) =>
  zod.object({
    min: zod.number().int().min(1).default(2),
    on: zod.boolean().optional(),
    tag: zod.string().optional(),
    ports: zod.array(zod.number()).optional(),
    labels: zod.record(zod.string(), zod.string()).optional(),
  });

describe.each([
  ['zod', zodShape(z)],
  ['zod 3', zodShape(z3)],
  [
    'Valibot',
    v.objectAsync({
      min: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 2),
      on: v.optional(v.boolean()),
      tag: v.optional(v.string()),
      ports: v.optional(v.array(v.number())),
      labels: v.optional(v.record(v.string(), v.string())),
    }),
  ],
  [
    'a JSON Schema',
    {
      type: 'object',
      properties: {
        min: { type: 'integer', minimum: 1, default: 2 },
        on: { type: 'boolean' },
        tag: { type: 'string' },
        ports: { type: 'array', items: { type: 'number' } },
        labels: { type: 'object', additionalProperties: { type: 'string' } },
      },
    },
  ],
])('settings with %s', (_, schema) => {
  /** What the function gets, or else the errors. */
  async function settingsFrom(config) {
    let seen;
    const fn = define(({ settings }) => void (seen = settings), { settings: schema });
    const box = new Sandbox({ 'case/input.yaml': WEB, 'case/expected.yaml': WEB, 'case/config.yaml': config });
    return testFunction(fn, { folder: box.dir }).then(
      () => seen,
      ({ message }) => message.match(/^\+error.*/gm).join('\n'),
    );
  }
  const ALL = { min: 3, on: false, tag: '1.10', ports: [80, 443], labels: { tier: '1' } };

  test.each([
    [
      'a ConfigMap',
      'kind: ConfigMap\ndata: {min: "3", on: "false", tag: "1.10", ports: "80,443", labels: "{tier: 1}", exclude: Pod}',
      ALL,
    ],
    ['a typed config', 'kind: MyRule\nspec: {min: 3, on: false, tag: 1.10, ports: [80, 443], labels: {tier: 1}}', ALL],
    [
      'one entry for a list, and a number for a string',
      'kind: ConfigMap\ndata: {ports: "80", tag: "7"}',
      { min: 2, ports: [80], tag: '7' },
    ],
    ['nothing', '{}', { min: 2 }],
  ])('come from %s', async (_, config, expected) => {
    expect(await settingsFrom(config)).toEqual(expected);
  });

  test.each([
    ['{mni: "3"}', /unknown setting "mni"; allowed: min, .* Did you mean "min"\?/],
    ['{min: many}', /^\+error: setting min cannot be "many": .*number.*\]$/],
    ['{min: "0"}', /^\+error: setting min cannot be 0: .*1.*\]$/],
    ['{ports: "80,web"}', /^\+error: setting ports\[1\] cannot be "web".*\]$/],
    ['{exclude: "a b"}', /setting exclude\[0\] cannot be "a b"/],
  ])('refuse %s', async (data, said) => {
    expect(await settingsFrom(`kind: ConfigMap\ndata: ${data}`)).toMatch(said);
  });
});

describe('testFunction', () => {
  const growing = onTarget((resource) => resource.set(REPLICAS, resource.number(REPLICAS) + 1));
  const scaling = define(
    ({ targets: [resource], report }) => resource.set(REPLICAS, 2) && report('set', { resource }),
    { messages: { set: warning('Set.') } },
  );

  test.each([
    [scaling, { input: WEB, expected: WEB }, '\n-  replicas:   1 # at night\n+  replicas:   2 # at night\n'],
    [scaling, { input: WEB, codes: [] }, 'Expected the codes [], but got [set]'],
    [scaling, { input: WEB, settings: { a: 1 } }, 'The function has failed'],
    [growing, { input: WEB }, 'A second run changes the output again'],
    [scaling, { input: WEB, expect: WEB }, 'unknown key "expect"'],
    [scaling, WEB, 'takes { input: YAML } or { folder: PATH }'],
    [scaling, { input: 'kind: Pod\nmetadata: {name: a}\n' }, 'apiVersion'],
    [{ default: scaling }, { input: WEB }, 'expected what defineFunction returns'],
  ])('fails, case %#', async (fn, given, said) => {
    await expect(testFunction(fn, given)).rejects.toThrow(said);
  });

  test('can leave out the second run', async () => {
    expect((await testFunction(growing, { input: WEB, secondRun: false })).objects[0].spec.replicas).toBe(2);
  });

  test('writes golden files only when asked to, and then holds a function to them', async () => {
    const box = new Sandbox({ 'one/input.yaml': WEB });
    const check = () => testFunction(scaling, { folder: box.dir });
    await expect(check()).rejects.toThrow('expected.yaml is missing');
    process.env.UPDATE_GOLDEN = '1';
    await check().finally(() => (process.env.UPDATE_GOLDEN = ''));
    expect(box.read('one/findings.txt')).toBe('warning: Deployment web: Set. [set]\n');
    await check();
    box.remove('one/findings.txt');
    await expect(check()).rejects.toThrow('+warning: Deployment web: Set.');
    await expect(testFunction(scaling, { folder: new Sandbox().dir })).rejects.toThrow('has no cases');
  });
});
