import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { build } from 'esbuild';
import * as parser from 'js-yaml';
import { bin, devDependencies } from '../package.json';
import { parserOnly } from '../scripts/parser-only';
import { ROOT, Sandbox } from './sandbox';

const EXECUTABLES = Object.keys(bin);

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

  test.each(EXECUTABLES)('in %s is cut down and patched, and has its licence', (executable) => {
    const code = readFileSync(join(ROOT, 'dist', executable), 'utf8');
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
    return EXECUTABLES.map((name) => [name, checksum(box.path(`${folder}/dist/${name}`))]);
  }

  expect(checksumsOfBuild('one')).toEqual(checksumsOfBuild('another/further/down'));
});
