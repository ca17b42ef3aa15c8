/** What our executables are measured against. A peer that is not installed is undefined. */
import { build } from 'esbuild';
import { parserOnly } from '../parser-only';
import { versionOf } from './measure';
import { fileWith, inScratch } from './scratch';

/** Debian's package named yq is another, slower program than the Go one. */
const YQ_VERSION = /mikefarah.*version v?(\S+)/.exec(versionOf('yq', '--version'))?.[1];
const KPT_VERSION = versionOf('kpt', 'version') || undefined;

export const VERSIONS = `yq ${YQ_VERSION ?? 'not installed'}, kpt ${KPT_VERSION ?? 'not installed'}`;

export const YQ_LABEL =
  YQ_VERSION === undefined ? undefined : ['yq', '.items[].metadata.labels["app.kubernetes.io/managed-by"] = "kpt"'];

export const KPT_RENDER = KPT_VERSION === undefined ? undefined : ['kpt', 'fn', 'render', '--allow-exec'];

export const EMPTY_SCRIPT = [process.execPath, fileWith('', 'empty.js')];

/** The command for a script of this folder, bundled and minified as our executables are. */
export async function bundled(script: 'sdk-function' | 'parse-only'): Promise<string[]> {
  const outfile = inScratch(`${script}.js`);
  await build({
    entryPoints: [`scripts/bench/${script}.ts`],
    bundle: true,
    minify: true,
    platform: 'node',
    // The SDK brings a js-yaml of its own.
    plugins: script === 'parse-only' ? [parserOnly] : [],
    outfile,
    logLevel: 'error',
  });
  return [process.execPath, outfile];
}

/** The command for the function on our library, built as the project of `truce new` builds it. */
export async function onLibrary(): Promise<string[]> {
  const outfile = inScratch('library-function.js');
  const entryPoints = ['scripts/bench/library-function.ts'];
  await build({ entryPoints, bundle: true, platform: 'node', target: 'node20', outfile, logLevel: 'error' });
  return [process.execPath, outfile];
}
