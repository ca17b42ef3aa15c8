/** A function on the library as a process, and the types that its author is promised. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { expectGolden } from '../../test/golden';
import { documents, inFile, object, resourceList, yaml } from '../../test/objects';
import { ROOT, Sandbox } from '../../test/sandbox';

const WEB = inFile('web.yaml', object('apps/v1 Deployment web', { spec: { replicas: 1 } }));

function project(files) {
  const box = new Sandbox(files);
  box.must(
    `mkdir node_modules && ln -s ${ROOT} node_modules/krm-truce && ln -s ${ROOT}/node_modules/zod node_modules/zod`,
  );
  return box;
}

function program(body, rest = '') {
  return project({
    'main.mjs': "import { main } from 'krm-truce/sdk';\nmain(import('./fn.mjs'));",
    'fn.mjs': `import { defineFunction, warning } from 'krm-truce/sdk';
      import { z } from 'zod';
      console.log('loading');
      export default defineFunction({ name: 'my-rule', ${rest} async run({ targets: [web], add }) { ${body} } });`,
  });
}

function answerOf(body, input = resourceList([WEB])) {
  const { status, stdout, stderr } = program(body).run('node main.mjs', input);
  return { status, stdout, stderr, ...documents(stdout)[0] };
}

test('what it logs goes to stderr', () => {
  const { status, items, stderr } = answerOf(
    "console.log('a'); console.table([1]); process.stdout.write('b'); await null; web.set(['spec', 'replicas'], 2);",
  );
  expect({ status, replicas: items[0].spec.replicas }).toEqual({ status: 0, replicas: 2 });
  expect(stderr).toMatch(/^loading\na\n[^]*index[^]*b$/);
});

test('a thrown error gives the items back unchanged', () => {
  const { status, items, results, stderr } = answerOf(
    "web.set(['spec', 'replicas'], 2); await null; throw new Error('oh dear');",
  );
  expect({ status, items }).toEqual({ status: 1, items: [WEB] });
  expect(results).toMatchObject([{ severity: 'error', message: 'my-rule has failed: oh dear' }]);
  expect(stderr).toBe('loading\nmy-rule: error: my-rule has failed: oh dear [function-failed]\n');
});

test.each([
  ['process.exit(0);', 'has not finished'],
  ['await new Promise(() => {});', 'has not finished'],
  ["setTimeout(() => web.set(['spec', 'replicas'], 2), 1);", 'await all that it starts'],
])('"%s" never ends with exit code 0', (body, said) => {
  expect(answerOf(body)).toMatchObject({ status: 1, stderr: expect.stringContaining(said) });
});

test.each([
  "web.set(['metadata', 'annotations'], { a: 'b' });",
  "web.edit((plain) => { plain.metadata.annotations = { a: 'b', ...plain.metadata.annotations }; });",
])("the orchestrator's annotations outlive %s", (body) => {
  expect(answerOf(body).items[0].metadata.annotations).toEqual({ ...WEB.metadata.annotations, a: 'b' });
});

test('and stay out of an alias that an edit writes out, and out of a copy', () => {
  const input = resourceList([]).replace(
    'items: []',
    `items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    annotations: &shared
      team: shop
      internal.config.kubernetes.io/path: web.yaml
  spec:
    template: *shared
    list:
    - a # first
    - b`,
  );
  const { items } = answerOf(
    `web.edit((plain) => { plain.metadata.annotations.a = 'b'; plain.spec.list.reverse(); });
    add({ ...web.toObject(), spec: undefined, kind: 'Copy' });`,
    input,
  );
  expect(items[0].spec).toEqual({ template: { team: 'shop' }, list: ['b', 'a'] });
  expect(items[1].metadata.annotations['internal.config.kubernetes.io/path']).toBe('copy_web.yaml');
});

test('a fault in its code shows where it is', () => {
  expect(answerOf('web.nothing.here;').stderr).toMatch(/TypeError: .*\n +at .*fn\.mjs:\d+/);
});

test('new objects that share a file get the next indexes of it', () => {
  const { items } = answerOf(
    "for (const name of ['a', 'b']) add({ apiVersion: 'v1', kind: 'Pod', metadata: { name } }, 'web.yaml');",
  );
  expect(items.slice(1).map(({ metadata }) => metadata.annotations['internal.config.kubernetes.io/index'])).toEqual([
    '1',
    '2',
  ]);
});

test('main takes the import of a module that was compiled to CommonJS', () => {
  const fn = "exports.default = require('krm-truce/sdk').defineFunction({ name: 'a', version: '2.0.0', run() {} });";
  const box = project({ 'fn.js': fn, 'main.js': "require('krm-truce/sdk').main(import('./fn.js'));" });
  expect(box.must('node main.js --version').stdout).toBe('2.0.0\n');
});

test('it has its own version and help', () => {
  const about =
    "version: '1.2.3', description: 'Does it.', settings: z.object({ min: z.int().default(2).describe('The least.') }), messages: { low: warning('Too low.') },";
  const box = program('', about);
  expect(box.must('node main.mjs --version').stdout).toBe('1.2.3\n');
  expectGolden(box.must('node main.mjs --help').stdout, 'testdata/sdk/help.txt');
});

test('require gives the same few names as import, and nothing else can be reached', () => {
  const box = project({});
  const names = (path) => box.must(`node -p "Object.keys(require('${path}')).sort().join()"`).stdout.trim();
  expect([names('krm-truce/sdk'), names('krm-truce/sdk/testing')]).toEqual([
    'Resource,defineFunction,error,info,main,warning',
    'testFunction',
  ]);
  expect(box.run(`node -e "require('krm-truce/dist/sdk/core.js')"`).stderr).toContain('ERR_PACKAGE_PATH_NOT_EXPORTED');
});

test('the exported types are those that have been promised', () => {
  const declarations = ['sdk', 'testing'].map((name) => {
    const file = ts.createSourceFile(
      `${name}.d.ts`,
      readFileSync(`${ROOT}/types/${name}.d.ts`, 'utf8'),
      ts.ScriptTarget.Latest,
    );
    return `// ${name}\n${ts.createPrinter({ removeComments: true }).printFile(file)}`;
  });
  expectGolden(declarations.join(''), 'testdata/sdk/types.txt');
});

describe("the manual's examples", () => {
  const examples = [...readFileSync(`${ROOT}/docs/sdk.md`, 'utf8').matchAll(/^```ts\n([^]*?)^```/gm)].map(
    ([, code]) => code,
  );

  test('have the right types, and mistakes in them have none', () => {
    const mistakes = `import { defineFunction, warning } from 'krm-truce/sdk';
      import { z } from 'zod';
      const messages = { low: warning('Was {was}.') };
      defineFunction({ name: 'a', messages, settings: z.object({ min: z.number() }), run({ settings, report, targets: [one] }) {
        settings.min satisfies number;
        // @ts-expect-error
        settings.max;
        // @ts-expect-error
        report('low', {});
        // @ts-expect-error
        report('high');
        // @ts-expect-error
        one.node;
      } });
      defineFunction({ name: 'a', run({ settings, report }) {
        // @ts-expect-error
        settings.min;
        // @ts-expect-error
        report('low');
      } });
      const schema = { type: 'object', required: ['a'], properties: { a: { enum: ['x', 'y'] }, b: { type: 'array', items: { type: 'integer' } } } } as const;
      defineFunction({ name: 'a', settings: schema, run({ settings }) {
        settings satisfies { a: 'x' | 'y'; b?: number[] };
        // @ts-expect-error
        settings.b.length;
      } });`;
    const box = project({
      'mistakes.mts': mistakes,
      ...Object.fromEntries(examples.map((code, n) => [`example${n}.cts`, code])),
    });
    expect(
      box.run(
        `${ROOT}/node_modules/.bin/tsc --noEmit --strict --module nodenext --target es2023 --lib es2023,dom *.?ts`,
      ).output,
    ).toBe('');
  });

  test.each([
    [0, 'Add the label "team"'],
    [1, '+    pods: "50"'],
    [2, '+          imagePullPolicy: Always'],
  ])('number %i is short, and runs under truce', (position, said) => {
    const web = object('apps/v1 Deployment web', { spec: { template: { spec: { containers: [{ name: 'web' }] } } } });
    const { code } = transformSync(examples[position], { loader: 'ts', format: 'cjs' });
    const box = project({
      'fn.js': code,
      'main.js': "require('krm-truce/sdk').main(require('./fn').default);",
      'p/all.yaml': yaml(object('v1 Namespace shop'), web),
    });
    expect(examples[position].split('\n').length).toBeLessThan(40);
    expect(box.run("truce eval --exec 'node main.js' p --diff").output).toContain(said);
  });
});
