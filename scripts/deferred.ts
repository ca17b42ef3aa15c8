/**
 * Node reads through all the code of a file before it runs any, but passes over a string many times as fast. So a large
 * library that most runs never load is bundled as a string, which becomes code when it is required.
 */
import { build, type Plugin } from 'esbuild';

const LIBRARIES = /^(ajv|json-p3)$/;

/** @param onInput Is told of each file that goes into such a string, for its licence. */
export function deferred(onInput: (path: string) => void): Plugin {
  return {
    name: 'deferred libraries',
    setup(outer) {
      outer.onResolve({ filter: LIBRARIES }, ({ path, kind }) => {
        const isExternal = outer.initialOptions.external?.includes(path);
        return kind === 'require-call' && !isExternal ? { path, namespace: 'deferred' } : undefined;
      });
      outer.onLoad({ filter: /./, namespace: 'deferred' }, async ({ path }) => {
        const { outputFiles, metafile } = await build({
          entryPoints: [path],
          bundle: true,
          format: 'cjs',
          platform: 'node',
          mainFields: ['module', 'main'],
          target: 'node20',
          minify: true,
          legalComments: 'none',
          metafile: true,
          write: false,
        });
        Object.keys(metafile.inputs).forEach(onInput);
        const code = JSON.stringify(outputFiles.map(({ text }) => text).join(''));
        return { contents: `new Function('module', 'exports', ${code})(module, exports);` };
      });
    },
  };
}
