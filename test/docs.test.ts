import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { CATALOG } from '../features/catalog';
import { groupBy } from '../lib/krm';
import { formatPattern } from '../lib/kube/field-pattern';
import { RULES } from '../lib/kube/retention/rules';
import { blocks, commandsOf, missingPrograms, read, runExamples } from './doc-examples';
import { documents } from './objects';
import { ROOT, Sandbox } from './sandbox';

const NAMES = CATALOG.functions.map(({ settings }) => settings.name);
const PAGES = [
  'README.md',
  ...readdirSync(`${ROOT}/docs`, { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((page) => `docs/${page}`),
  ...NAMES.map((name) => `functions/${name}/README.md`),
];

/** The cells of the first table under a heading, without its header. */
function table(page, heading) {
  const [rows] = /^\|[^]*?\n(?!\|)/m.exec(read(page).split(`# ${heading}\n`)[1]);
  return rows
    .trim()
    .split('\n')
    .slice(2)
    .map((row) =>
      row
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim().replaceAll('\\|', '|')),
    );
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

const ajv = new Ajv({ allowUnionTypes: true, keywords: ['patternErrorMessage'] });
for (const file of readdirSync(`${ROOT}/schemas`)) ajv.addSchema(JSON.parse(read(`schemas/${file}`)), file);

describe.each([...PAGES, 'CHANGELOG.md'])('%s', (page) => {
  const missing = missingPrograms(page);
  if (missing.length > 0)
    test.skip(`the examples run (skipped: ${missing.join()} not on PATH)`, () => runExamples(page));
  else if (commandsOf(page).length > 0) test('the examples run', () => runExamples(page));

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
  const namesUnder = (heading) => table('README.md', heading).map(([link]) => /[\w-]+/.exec(link)[0]);
  const usual = new Sandbox({ 'shop/.keep': '' }).must('truce init shop > /dev/null && cat shop/Kptfile').stdout;
  expect(namesUnder('krm-truce')).toEqual(usual.match(/(?<=exec: truce-).*/g));
  expect([...namesUnder('krm-truce'), ...namesUnder('More functions')].sort()).toEqual(NAMES.toSorted());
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

test("the README sends each kind of user to a start page, which runs the README's first command", () => {
  const rows = table('README.md', 'Start here').map(([link, first]) => [
    /\((.*)\)/.exec(link)[1],
    /`(.*?)`/.exec(first)[1],
  ]);
  expect(rows.map(([page]) => page).sort()).toEqual(PAGES.filter((page) => page.startsWith('docs/start/')).sort());
  for (const [page, first] of rows) expect(commandsOf(page)).toContain(first);
});

test.each(['flux', 'argo-cd', 'helm'])('the start page for %s does without kpt', (name) => {
  expect(read(`docs/start/${name}.md`)).not.toMatch(/kpt/i);
});

test.each(['README.md', 'docs/setup.md'])('the hooks that %s configures exist', (page) => {
  const offered = read('.pre-commit-hooks.yaml').match(/(?<=^- id: ).*/gm);
  const [{ repos }] = blocks(page, 'yaml').flatMap(documents);
  for (const { id } of repos[0].hooks) expect(offered).toContain(id);
});

test('the manual has under 20,000 words outside its code blocks, the generated findings aside', () => {
  const prose = PAGES.filter((page) => page !== 'docs/findings.md').map((page) =>
    read(page).replace(/^```[^]*?^```/gm, ''),
  );
  expect(prose.join('\n').match(/\S+/g).length).toBeLessThan(20_000);
});

test("the tarball and the images in the manual have today's version", () => {
  const { version } = JSON.parse(read('package.json'));
  for (const page of PAGES)
    for (const [, named] of read(page).matchAll(/(?:truce-|-by:v|VERSION=)(\d+\.\d+\.\d+)/g))
      expect(named).toBe(version);
});
