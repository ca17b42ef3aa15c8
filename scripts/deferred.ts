/**
 * Node reads through all the code of a file before it runs any. So large code that most runs never require is kept out of
 * its way. Such code gets its own copy of all that it imports, and so may share no state or class with the rest.
 */
import { basename, join, relative } from 'node:path';
import { build, type OnResolveResult, type Plugin, type PluginBuild } from 'esbuild';

const DEFERRED = /^(ajv|json-p3|\.\/[\w-]+\.validator)$/;

/** @param resolve Gets a library's name, or a path from the top of the project. */
function onDeferred(outer: PluginBuild, resolve: (entry: string) => OnResolveResult): void {
  outer.onResolve({ filter: DEFERRED }, ({ path, kind, resolveDir }) => {
    if (kind !== 'require-call' || outer.initialOptions.external?.includes(path)) return undefined;
    return resolve(path.startsWith('.') ? `./${relative('.', join(resolveDir, path))}` : path);
  });
}

/**
 * Leaves it out of the bundle, which then requires a file beside it.
 * @param files Gets the entry point of each file that the caller has to bundle, by its path from the bundle.
 */
export function deferredToFiles(files: Map<string, string>): Plugin {
  return {
    name: 'deferred to files',
    setup(outer) {
      onDeferred(outer, (entry) => {
        const path = `./deferred/${basename(entry)}.cjs`;
        files.set(path, entry);
        return { path, external: true };
      });
    },
  };
}

/**
 * For a bundle that has to be one file. It gets a string, which Node passes over several times as fast as code.
 * @param onInput Is told of each file that goes into such a string, for its licence.
 */
export function deferredToStrings(onInput: (path: string) => void): Plugin {
  return {
    name: 'deferred to strings',
    setup(outer) {
      onDeferred(outer, (entry) => ({ path: entry, namespace: 'deferred' }));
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
