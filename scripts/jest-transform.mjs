import { transformSync } from 'esbuild';

/** Lets jest run TypeScript through the compiler that builds the executables. */
export default {
  process(source, sourcefile) {
    const tsconfigRaw = { compilerOptions: { useDefineForClassFields: false } };
    return transformSync(source, { loader: 'ts', format: 'cjs', sourcemap: 'inline', sourcefile, tsconfigRaw });
  },
};
