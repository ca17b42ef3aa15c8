/** Bundles each executable into one self-contained file under dist/. */
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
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

async function bundle(executable: string, entry: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: entry, resolveDir: '.', loader: 'ts' },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    plugins: [parserOnly],
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const file = `dist/${executable}`;
  const code = outputFiles.map(({ text }) => text).join('');
  writeFileSync(`${file}.tmp`, `#!/usr/bin/env node\n${code}${licences(used)}`, { mode: 0o755 });
  renameSync(`${file}.tmp`, file);
}

async function buildAll(): Promise<void> {
  await generate();
  generateParser();
  mkdirSync('dist', { recursive: true });
  await Promise.all([
    bundle('truce', `import { main } from './cli/main'; main();`),
    ...functionNames.map((name) =>
      bundle(
        `truce-${name}`,
        `import { main } from './lib/engine/executable'; import fn from './functions/${name}'; main(fn);`,
      ),
    ),
  ]);
}

void buildAll();
