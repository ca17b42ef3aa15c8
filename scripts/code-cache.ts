import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** Bytecode is only good for the runtime that made it. */
const RUNTIME = 'process.version + process.platform + process.arch';

/**
 * Wraps a bundle in a loader that brings V8's bytecode for it, since compiling takes longer than a small run. Any other
 * runtime, and one whose V8 rejects the bytecode, compiles the source as usual.
 */
export function withCodeCache(bundle: string, filename: string): string {
  const source = `(function (require) {${bundle}\n})`;
  // V8 compiles a function only when it is first called, and checks that a cache was made under its own flags.
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  const runtime = process.version + process.platform + process.arch;
  return `const source = ${JSON.stringify(source)};
const bytecode = "${script.createCachedData().toString('base64')}";
const cachedData = ${RUNTIME} === "${runtime}" ? Buffer.from(bytecode, "base64") : undefined;
new (require("node:vm").Script)(source, { filename: "${filename}", cachedData }).runInThisContext()(require);
`;
}
