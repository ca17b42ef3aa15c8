import { transformSync } from 'esbuild';

/** Lets jest run TypeScript, and the generated parser, through the compiler that builds the executables. */
export default {
  process(source, sourcefile) {
    const loader = sourcefile.endsWith('.ts') ? 'ts' : 'js';
    const tsconfigRaw = { compilerOptions: { useDefineForClassFields: false } };
    return transformSync(source, { loader, format: 'cjs', sourcemap: 'inline', sourcefile, tsconfigRaw });
  },
};
