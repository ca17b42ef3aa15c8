/**
 * Bundles each function's executable into one self-contained file under dist/, `truce` into a launcher there and its
 * programs in dist/cli/, and the library into dist/sdk/.
 */
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { deferredToFiles, deferredToStrings } from './deferred';
import { functionNames, generate } from './generate';
import { generateParser, parserOnly } from './parser-only';

/** One character beyond ASCII makes Node decode the whole file the slow way. Letters only lose their accents. */
function inAscii(text: string): string {
  return text
    .replaceAll('©', '(c)')
    .normalize('NFD')
    .replace(/[^\n -~]/g, '');
}

/** The licences of the bundled libraries, which have to travel with them. */
function licences(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (file === undefined) throw new Error(`${folder} has no licence file`);
    return `/*! ${folder.replace(/.*node_modules\//, '')}\n${readFileSync(`${folder}/${file}`, 'utf8').trim()}\n*/\n`;
  });
  return inAscii(notices.join(''));
}

/** The bundled code, followed by the licences of the libraries in it. */
async function bundle(options: BuildOptions, deferral?: Plugin): Promise<string> {
  const inStrings: string[] = [];
  const { outputFiles, metafile } = await build({
    ...options,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    plugins: [parserOnly, deferral ?? deferredToStrings((path) => inStrings.push(path))],
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  return outputFiles.map(({ text }) => text).join('') + licences([...used, ...inStrings]);
}

/** In one step, since tests may be running the old file. */
function replaceFile(file: string, text: string, mode = 0o644): void {
  writeFileSync(`${file}.tmp`, text, { mode });
  renameSync(`${file}.tmp`, file);
}

function program(entry: string, deferral?: Plugin): Promise<string> {
  // Our own schemas are compiled already, so these never load ajv.
  return bundle(
    { stdin: { contents: entry, resolveDir: '.', loader: 'ts' }, minify: true, external: ['ajv'] },
    deferral,
  );
}

async function buildExecutable(name: string, entry: string): Promise<void> {
  replaceFile(`dist/${name}`, `#!/usr/bin/env node\n${await program(entry)}`, 0o755);
}

/** The commands that hooks run on every commit, each with the name that its module exports. */
const HOOK_COMMANDS = { render: 'render', eval: 'evaluate', audit: 'audit', plan: 'plan' };

/** Node reads through all the code of a file before it runs any, so each of those gets a program without the others. */
async function buildTruce(): Promise<void> {
  const entries = new Map([['all', `import { COMMANDS } from './cli/all-commands'; main(COMMANDS);`]]);
  for (const [name, exported] of Object.entries(HOOK_COMMANDS)) {
    entries.set(
      name,
      `import { ${exported} } from './cli/commands/${name}'; main(new Map([['${name}', ${exported}]]));`,
    );
  }
  const deferred = new Map<string, string>();
  for (const [name, entry] of entries) {
    const code = await program(`import { main } from './cli/main'; ${entry}`, deferredToFiles(deferred));
    replaceFile(`dist/cli/${name}.cjs`, code);
  }
  for (const [path, entry] of deferred) {
    replaceFile(`dist/cli/${path}`, await bundle({ entryPoints: [entry], format: 'cjs', minify: true }));
  }
  await buildExecutable('truce', `import './scripts/launcher';`);
}

/** CommonJS, which `import` takes too, so that a program has one copy however it is loaded. Not minified, for stack traces. */
async function buildLibrary(): Promise<void> {
  const names = 'defineFunction, error, info, main, Resource, warning';
  const entries = {
    core: `export * from './core';`,
    index: `export { ${names} } from './core';`,
    testing: `export * from './testing';`,
  };
  for (const [name, contents] of Object.entries(entries)) {
    const external = name === 'core' ? [] : ['./core'];
    replaceFile(
      `dist/sdk/${name}.js`,
      await bundle({ stdin: { contents, resolveDir: 'lib/sdk', loader: 'ts' }, format: 'cjs', external }),
    );
  }
}

async function buildAll(): Promise<void> {
  await generate();
  generateParser();
  for (const folder of ['dist/cli/deferred', 'dist/sdk']) mkdirSync(folder, { recursive: true });
  await Promise.all([
    buildLibrary(),
    buildTruce(),
    ...functionNames.map((name) =>
      buildExecutable(
        `truce-${name}`,
        `import { main } from './lib/sdk'; import fn from './functions/${name}'; main(fn);`,
      ),
    ),
  ]);
}

void buildAll();
