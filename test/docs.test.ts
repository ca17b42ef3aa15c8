import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { CATALOG } from '../features/catalog';
import { groupBy } from '../lib/krm';
import { formatPattern } from '../lib/kube/field-pattern';
import { RULES } from '../lib/kube/retention/rules';
import { documents } from './objects';
import { ENV, ROOT, Sandbox } from './sandbox';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const NAMES = CATALOG.functions.map(({ settings }) => settings.name);
const PAGES = [
  'README.md',
  ...readdirSync(`${ROOT}/docs`).map((page) => `docs/${page}`),
  ...NAMES.map((name) => `functions/${name}/README.md`),
];

const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text);

/** The cells of the table under a heading, without its header. */
function table(page, heading) {
  const [rows] = /^\|[^]*?\n(?!\|)/m.exec(read(page).split(`## ${heading}\n`)[1]);
  return rows
    .trim()
    .split('\n')
    .slice(2)
    .map((row) =>
      row
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
}

/** The change that the README's plan is about is not shown, so that the page is safe to paste from. */
function planAfterEdit(box) {
  box.must('truce init --steps strip-retained-fields,set-managed-by && truce render');
  box.must('git init -q && git add . && git commit -qm shop');
  return box.edit('web.yaml', /app: web/g, 'app: shop').run('truce plan 2>&1');
}

/** The shown lines are all of the output. `…` stands for any text in its line, and by itself for any lines. */
function outputPattern(shown) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = shown.map((line) => (line === '…' ? '(.*\n)*' : `${literal(line).replaceAll('…', '.*')} *\n`));
  return new RegExp(`^${lines.join('')}$`);
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  const headings = [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path === '' ? page : join(dirname(page), path);
  return existsSync(join(ROOT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

function runExamples(page) {
  const box = new Sandbox(
    Object.fromEntries(
      blocks(page, 'yaml').flatMap((text) => (/^# \S+\n/.test(text) ? [[/\S+$/m.exec(text)[0], text]] : [])),
    ),
  );
  cpSync(`${ROOT}/pipelines`, box.path('pipelines'), { recursive: true });
  if (page === 'docs/layout.md') cpSync(`${ROOT}/testdata/layouts`, box.path('testdata/layouts'), { recursive: true });
  if (page === 'README.md') box.must('mv pipelines/storefront/web.yaml . && rm -r pipelines');
  for (const step of blocks(page, 'console').join('').split(/^\$ /m).slice(1)) {
    const [command, ...shown] = step.trimEnd().split('\n');
    const isReadmesPlan = page === 'README.md' && command === 'truce plan';
    const { stdout } = isReadmesPlan ? planAfterEdit(box.clone()) : box.must(`exec 2>&1; ${command}`);
    expect({ command, stdout }).toEqual({ command, stdout: expect.stringMatching(outputPattern(shown)) });
  }
}

const ajv = new Ajv({ allowUnionTypes: true, keywords: ['patternErrorMessage'] });
for (const file of readdirSync(`${ROOT}/schemas`)) ajv.addSchema(JSON.parse(read(`schemas/${file}`)), file);

describe.each(PAGES)('%s', (page) => {
  const examples = blocks(page, 'console').join('');
  const missing = ['kpt', 'kustomize'].filter(
    (tool) => examples.includes(`$ ${tool} `) && spawnSync(tool, ['version'], { env: ENV }).error,
  );
  if (missing.length > 0)
    test.skip(`the examples run (skipped: ${missing.join()} not on PATH)`, () => runExamples(page));
  else if (examples) test('the examples run', () => runExamples(page));

  test('links lead somewhere, and configs fit their schemas', () => {
    const links = [...read(page).matchAll(/\]\(([^)]+)/g)].map(([, link]) => link);
    expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
    for (const config of blocks(page, 'yaml')
      .flatMap(documents)
      .filter(({ apiVersion }) => apiVersion === 'fn.kpt.dev/v1alpha1')) {
      ajv.validate(
        `${CATALOG.functions.find(({ settings }) => settings.kind === config.kind).settings.name}.json`,
        config,
      );
      expect(ajv.errors).toBeNull();
    }
  });
});

describe.each(CATALOG.functions.map(({ settings }) => [settings.name, settings]))('%s', (name, { schema, example }) => {
  test('the settings table matches the schema', () => {
    if (!schema.properties) return expect(read(`functions/${name}/README.md`)).toContain('## Settings\n\nEach key');
    const rows = table(`functions/${name}/README.md`, 'Settings').map(([key, fallback]) => [
      key,
      /^`[^`]*`$/.test(fallback) ? fallback : undefined,
    ]);
    expect(rows).toEqual(
      Object.entries(schema.properties).map(([key, each]) => [
        `\`${key}\``,
        'default' in each ? `\`${each.default}\`` : undefined,
      ]),
    );
  });

  test('--help names every setting, and its example is valid', () => {
    const box = Sandbox.copyOf('pipelines/federated-webhook');
    const { stdout } = box.must(`truce-${name} --help`);
    // A function without `properties` takes any key.
    const keys = schema.properties ? [...Object.keys(schema.properties), ...Object.keys(example)] : ['any key'];
    for (const key of keys) expect(stdout).toContain(`\n  ${key} (`);
    box.must(/truce eval .*/.exec(stdout)[0].replace('DIR', '.'));
    expect(box.must(`truce-${name} --version`).stdout).toBe(box.must('truce --version').stdout);
  });
});

test('every function is in the README, in package.json and in truce list', () => {
  expect(NAMES.toSorted()).toEqual(readdirSync(`${ROOT}/functions`));
  expect(table('README.md', 'Functions').map(([link]) => /[\w-]+/.exec(link)[0])).toEqual(NAMES);
  expect(Object.keys(JSON.parse(read('package.json')).bin)).toEqual([
    'truce',
    ...NAMES.toSorted().map((name) => `truce-${name}`),
  ]);
  expect(new Sandbox().must('truce list').stdout.match(/^\S+/gm)).toEqual(NAMES);
});

/** As in "`a`, `b` of a Pod or Job". Types with the same fields are named together. */
function describeFields(fields) {
  const byPatterns = groupBy(Object.keys(fields), (type) =>
    fields[type].map((pattern) => `\`${formatPattern(pattern)}\``).join(', '),
  );
  const kinds = (types) => types.map((type) => type.split('.')[0]).join(', ');
  return [...byPatterns]
    .map(([patterns, types]) => (types[0] === '*' ? patterns : `${kinds(types)}: ${patterns}`))
    .join('; ');
}

test('the manual and the schema describe the built-in rules as they describe themselves', () => {
  expect(table('docs/retention.md', 'Built-in rules')).toEqual(
    RULES.map(({ name, on, owner, evidence = 'None needed', hazard }) => [
      `\`${name}\``,
      on,
      owner,
      evidence,
      hazard?.harm ?? '',
    ]),
  );
  expect(table('docs/retention.md', 'Their fields')).toEqual(
    RULES.map(({ name, fields }) => [`\`${name}\``, describeFields(fields)]),
  );
  expect(JSON.parse(read('schemas/definitions.json')).definitions.ruleName.enum).toEqual(RULES.map(({ name }) => name));
});

test("the README's diff is what the demo does, and its tarball has today's version", () => {
  expect(read('testdata/pipelines/storefront.diff')).toContain(blocks('README.md', 'diff')[0]);
  const { version } = JSON.parse(read('package.json'));
  for (const page of PAGES)
    for (const [, named] of read(page).matchAll(/(?:truce-|-by:v|VERSION=)(\d+\.\d+\.\d+)/g))
      expect(named).toBe(version);
});
