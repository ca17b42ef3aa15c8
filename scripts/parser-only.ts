import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

const MODULES = ['common/snippet', 'common/exception', 'parser/events', 'parser/parser_scalar', 'parser/parser'];
const EXPORTS = 'CHOMPING_MODE, COLLECTION_STYLE, EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException';

/** Two changes for speed that leave the parser's behaviour as it is. */
const PATCHES: readonly (readonly [RegExp, string])[] = [
  // V8 gives the first results of an object spread a different shape each, which halves the speed from the fifth text on.
  [
    /\.\.\.DEFAULT_PARSER_OPTIONS,\s*\.\.\.options,/,
    'filename: "", maxDepth: options.maxDepth, plainAscii: !/[^\\t\\n\\r -~]/.test(input),',
  ],
  // A text that is printable ASCII as a whole need not be checked scalar by scalar.
  [/function checkPrintable\(state, start, end\) \{/, '$& if (state.plainAscii) return;'],
];

/**
 * js-yaml ships as one file that sets up its schemas and its dumper when loaded, which esbuild cannot drop and which
 * costs every start a few milliseconds. This keeps the parser's modules, by the markers that its own bundler left.
 */
export const parserOnly: Plugin = {
  name: 'js-yaml parser only',
  setup(build) {
    build.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => {
      const regions = readFileSync(path, 'utf8').split('//#region src/');
      const kept = MODULES.map((name) => {
        const region = regions.find((each) => each.startsWith(`${name}.ts\n`));
        if (region === undefined)
          throw new Error(`js-yaml no longer has the module ${name}; update scripts/parser-only.ts`);
        return `// ${region}`;
      });
      const parser = PATCHES.reduce((code, [pattern, replacement]) => {
        if (!pattern.test(code))
          throw new Error(`js-yaml no longer has ${pattern.source}; update scripts/parser-only.ts`);
        return code.replace(pattern, replacement);
      }, kept.join(''));
      return { contents: `${parser}\nexport { ${EXPORTS} };` };
    });
  },
};
