/**
 * All that `krm-truce/sdk` and `krm-truce/sdk/testing` share. The build makes one file of it, so that the two work with
 * the same classes.
 */
export { requireFunction } from './checks';
export * from './index';
export { runOnText } from './text-run';
