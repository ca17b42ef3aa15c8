/**
 * js-yaml ships as one file that sets up its schemas and its dumper when loaded, which esbuild cannot drop and which
 * costs every start a few milliseconds. This cuts the file down to the parser, and patches that, for the bundles and
 * for the tests.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

const WHOLE_LIBRARY = 'node_modules/js-yaml/dist/js-yaml.mjs';
/** jest.config.mjs gives the tests this file in place of js-yaml. */
const PARSER = 'generated/js-yaml.js';

/** What js-yaml's own bundler wrote before each module, followed by the module's name. */
const MODULE_MARKER = '//#region src/';
const MODULES = ['common/snippet', 'common/exception', 'parser/events', 'parser/parser_scalar', 'parser/parser'];
const EXPORTS = 'CHOMPING_MODE, COLLECTION_STYLE, EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException';

interface Patch {
  /** What `find` matches, for the error when it no longer does. */
  readonly what: string;
  readonly find: RegExp;
  readonly replacement: string;
  readonly times: number;
}

const PATCHES: readonly Patch[] = [
  // V8 gives the first results of an object spread a different shape each, which halves the parser's speed from the
  // fifth text on. So the parser's state gets its options by name.
  {
    what: 'the spread of its parser options',
    find: /\.\.\.DEFAULT_PARSER_OPTIONS,\s*\.\.\.options,/g,
    replacement: 'filename: "", maxDepth: options.maxDepth, leniently: options.leniently,',
    times: 1,
  },
  // The other two add the option `leniently`, which lib/yaml/lenient.ts describes. Without it they change nothing.
  {
    what: 'the calls that read brackets and quotes',
    find: /(readFlowCollection|read(?:Single|Double)QuotedScalar)\((state, flowIndent, props)\)/g,
    replacement: '(state.leniently ? state.leniently($1, $2) : $1($2))',
    times: 3,
  },
  {
    what: 'the tests for a space before a comment',
    find: /(hasSeparation|hadWhitespace)(?= && [^&]* === 35\))/g,
    replacement: '($1 || state.leniently)',
    times: 2,
  },
];

function missing(what: string): Error {
  return new Error(`js-yaml no longer has ${what}; update scripts/parser-only.ts`);
}

function parserModules(library: string): string {
  const modules = library.split(MODULE_MARKER);
  const kept = MODULES.map((name) => {
    const code = modules.find((each) => each.startsWith(`${name}.ts\n`));
    if (code === undefined) throw missing(`the module ${name}`);
    return MODULE_MARKER + code;
  });
  return kept.join('');
}

function patched(code: string, { what, find, replacement, times }: Patch): string {
  if (code.match(find)?.length !== times) throw missing(what);
  return code.replace(find, replacement);
}

/** Writes the cut-down parser to generated/, which must exist. */
export function generateParser(): void {
  const parser = PATCHES.reduce(patched, parserModules(readFileSync(WHOLE_LIBRARY, 'utf8')));
  writeFileSync(PARSER, `${parser}\nexport { ${EXPORTS} };\n`);
}

/** Bundles the generated parser under js-yaml's own path, by which the build finds its licence. */
export const parserOnly: Plugin = {
  name: 'js-yaml parser only',
  setup(build) {
    build.onLoad({ filter: /js-yaml\.mjs$/ }, () => ({ contents: readFileSync(PARSER, 'utf8') }));
  },
};
