import type * as V8 from 'node:v8';

/**
 * Node 20's optimiser is tuned for servers. In a run this short it takes more time than it saves, so it is told to start
 * later and to inline less, and the collector not to wake other threads. Other versions have other flags, and are left alone.
 */
export function tuneForShortRun(): void {
  if (!process.versions.v8.startsWith('11.3.')) return;
  (require('node:v8') as typeof V8).setFlagsFromString(
    '--interrupt-budget=300000 --max-inlined-bytecode-size=100 --max-inlined-bytecode-size-cumulative=200 --no-parallel-scavenge',
  );
}
