import type * as V8 from 'node:v8';

const FLAGS = [
  // A short run ends before optimised code pays for its compiling, so the optimiser starts later and inlines less.
  '--interrupt-budget=300000',
  '--max-inlined-bytecode-size=100',
  '--max-inlined-bytecode-size-cumulative=200',
  // Waking other threads costs the garbage collector more than they save it on a small heap.
  '--no-parallel-scavenge',
  // The space for new objects reaches its full size in one step, so garbage is collected less often.
  '--semi-space-growth-factor=16',
];

/** The only version that is known to take these flags. */
const V8_OF_NODE_20 = '11.3.';

/**
 * V8 is tuned for long runs, which costs a short one a quarter of its time. Node's own modules load several times slower
 * afterwards, since their cached code is for the default flags. So import those that most runs need, and do not defer them.
 */
export function tuneForShortRun(): void {
  if (!process.versions.v8.startsWith(V8_OF_NODE_20)) return;
  const v8 = require('node:v8') as typeof V8;
  v8.setFlagsFromString(FLAGS.join(' '));
}
