import type * as V8 from 'node:v8';

const FLAGS = [
  // The optimiser starts later and inlines less.
  '--interrupt-budget=300000',
  '--max-inlined-bytecode-size=100',
  '--max-inlined-bytecode-size-cumulative=200',
  // The collector wakes no other threads.
  '--no-parallel-scavenge',
  // The space for new objects reaches its full size in one step.
  '--semi-space-growth-factor=16',
];

/** V8 is tuned for long runs, which costs a short one a quarter of its time. Only Node 20's V8 is known to take these flags. */
export function tuneForShortRun(): void {
  if (process.versions.v8.startsWith('11.3.')) (require('node:v8') as typeof V8).setFlagsFromString(FLAGS.join(' '));
}
