import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { build } from 'esbuild';
import * as parser from 'js-yaml';
import { bin, devDependencies } from '../package.json';
import { parserOnly } from '../scripts/parser-only';
import { MANAGED_BY, object, yaml } from './objects';
import { ROOT, Sandbox } from './sandbox';

const filesIn = (folder) =>
  readdirSync(join(ROOT, 'dist', folder))
    .filter((name) => name.endsWith('.cjs'))
    .map((name) => `${folder}/${name}`);
const PROGRAMS = filesIn('cli');
const BUNDLES = [...Object.keys(bin).filter((name) => name !== 'truce'), ...PROGRAMS];

describe('the parser', () => {
  async function bundled(specifier, plugins) {
    const stdin = { contents: `export * from ${JSON.stringify(specifier)};`, resolveDir: ROOT };
    const options = { bundle: true, format: 'esm', minifyWhitespace: true, write: false };
    const { outputFiles } = await build({ ...options, stdin, plugins });
    return outputFiles[0].text;
  }

  test('under test is the code that the build bundles', async () => {
    const underTest = await bundled(require.resolve('js-yaml'), []);
    expect(underTest).toContain('function parseEvents(');
    expect(underTest).toBe(await bundled('js-yaml', [parserOnly]));
  });

  test('under test is cut down and patched', () => {
    expect(parser).not.toHaveProperty('dump');
    expect(String(parser.parseEvents)).toContain('maxDepth: options.maxDepth');
  });

  test.each(BUNDLES)('in %s is cut down and patched, and has its licence', (bundle) => {
    const code = readFileSync(join(ROOT, 'dist', bundle), 'utf8');
    const found = {
      patch: /\{filename:"",maxDepth:[\w$]+\.maxDepth,input:/.test(code),
      schemas: code.includes('tag:yaml.org,2002:timestamp'),
      licence: code.includes('/*! js-yaml\n'),
    };
    expect(found).toEqual({ patch: true, schemas: false, licence: true });
  });

  test('is pinned to the version that is installed', () => {
    const installed = JSON.parse(readFileSync(join(ROOT, 'node_modules/js-yaml/package.json'), 'utf8'));
    expect(devDependencies['js-yaml']).toBe(installed.version);
  });
});

describe('truce', () => {
  const hooks = readFileSync(join(ROOT, '.pre-commit-hooks.yaml'), 'utf8');
  const hookCommands = [...new Set(hooks.match(/(?<=entry: truce )\S+/g))];

  /** A copy of the launcher, with no program but this one. */
  function installedWith(program) {
    const box = new Sandbox();
    for (const name of ['truce', `cli/${program}.cjs`]) cpSync(join(ROOT, 'dist', name), box.path(`dist/${name}`));
    return box;
  }

  test.each(hookCommands)('%s, which a hook runs, starts a program that has no other command', (command) => {
    const box = installedWith(command);
    const { stdout } = box.must(`dist/truce ${command} --help`);
    expect(stdout).toBe(box.must(`truce help ${command}`).stdout);
    expect(box.read(`dist/cli/${command}.cjs`).match(/synopses:\[/g)).toHaveLength(1);
  });

  test('loads the validator of a function only for a config', () => {
    const box = installedWith('eval').write({ 'web.yaml': yaml(object('v1 Pod web')) });
    box.must('dist/truce eval set-managed-by web.yaml');
    expect(box.read('web.yaml')).toContain(`${MANAGED_BY}: kpt`);
    const withConfig = 'dist/truce eval set-managed-by web.yaml -- overwrite=true';
    expect(box.run(withConfig).stderr).toContain('set-managed-by.validator.cjs');
    const validator = 'dist/cli/deferred/set-managed-by.validator.cjs';
    cpSync(join(ROOT, validator), box.path(validator));
    box.must(withConfig);
  });

  test('keeps the licence with a library that it loads on first use', () => {
    expect(readFileSync(join(ROOT, 'dist/cli/deferred/json-p3.cjs'), 'utf8')).toContain('/*! json-p3\n');
  });

  test('is found through a link, as npm installs it', () => {
    const box = new Sandbox();
    symlinkSync(join(ROOT, 'dist/truce'), box.path('link'));
    expect(box.must('./link list').stdout).toContain('set-managed-by');
  });

  test.each(['all', 'render.cjs', '../cli/render'])('takes %s for an unknown command, and not for a file', (word) => {
    const { status, stderr } = new Sandbox().run(`truce ${word}`);
    expect(status).toBe(2);
    expect(stderr).toContain(word);
    expect(stderr).toContain('truce --help');
  });
});

test('two builds in different folders give the same bytes', () => {
  const notSource = ['.git', '.tools', 'dist', 'generated', 'node_modules'];
  const sources = readdirSync(ROOT).filter((name) => !notSource.includes(name));

  /** Builds a copy of the project, since other tests are running what is in dist/. */
  function checksumsOfBuild(folder) {
    const box = new Sandbox();
    for (const name of sources) cpSync(join(ROOT, name), box.path(`${folder}/${name}`), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), box.path(`${folder}/node_modules`));
    box.must(`cd ${folder} && node_modules/.bin/tsx scripts/build.ts`);
    const checksum = (file) => createHash('sha256').update(readFileSync(file)).digest('hex');
    return ['truce', ...BUNDLES, ...filesIn('cli/deferred')].map((name) => [
      name,
      checksum(box.path(`${folder}/dist/${name}`)),
    ]);
  }

  expect(checksumsOfBuild('one')).toEqual(checksumsOfBuild('another/further/down'));
});
