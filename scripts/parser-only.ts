/**
 * js-yaml ships as one file that sets up its schemas and its dumper when loaded, which esbuild cannot drop and which
 * costs every start a few milliseconds. This cuts the file down to the parser, for the bundles and for the tests.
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

/**
 * V8 gives the first results of an object spread a different shape each, which halves the parser's speed from the fifth
 * text on. So the parser's state gets its two options by name:
 *
 *     before: { ...DEFAULT_PARSER_OPTIONS, ...options, input }
 *     after:  { filename: "", maxDepth: options.maxDepth, input }
 */
const SPREAD_OPTIONS = /\.\.\.DEFAULT_PARSER_OPTIONS,\s*\.\.\.options,/;
const NAMED_OPTIONS = 'filename: "", maxDepth: options.maxDepth,';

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

/** Writes the cut-down parser to generated/, which must exist. */
export function generateParser(): void {
  const parser = parserModules(readFileSync(WHOLE_LIBRARY, 'utf8'));
  if (!SPREAD_OPTIONS.test(parser)) throw missing('the spread of its parser options');
  writeFileSync(PARSER, `${parser.replace(SPREAD_OPTIONS, NAMED_OPTIONS)}\nexport { ${EXPORTS} };\n`);
}

/** Bundles the generated parser under js-yaml's own path, by which the build finds its licence. */
export const parserOnly: Plugin = {
  name: 'js-yaml parser only',
  setup(build) {
    build.onLoad({ filter: /js-yaml\.mjs$/ }, () => ({ contents: readFileSync(PARSER, 'utf8') }));
  },
};
