import { memoized } from '../../../lib/krm/collections';
import {
  closingBrackets,
  contestedFields,
  includeForEach,
  ruleForEach,
  sourceForEach,
  valuesToRetain,
} from '../axis-workloads';
import { type Growth, growthTable } from '../growth';
import { execute, ours, type Run } from '../measure';
import { overlayPackage } from '../repositories';
import { fileWith, folderWith } from '../scratch';

const fed = (name: string, input: string): Run => ({ command: ours(`truce-${name}`), input: fileWith(input) });

const retained = memoized((paths: number) => execute(fed('retain-live-fields', valuesToRetain(paths))));

function secondRecording(fields: number): Run {
  const { manifest, live } = contestedFields(fields);
  const cwd = folderWith({ 'web.yaml': manifest });
  const run = { command: ours('truce', 'owners', '--write'), cwd, input: fileWith(live) };
  execute(run);
  return run;
}

const PATHS = { size: 2000, of: 'retained paths in one object' };
const OVERLAYS = { size: 100, of: 'overlays on 10 bases' };

const OTHER_AXES: readonly Growth[] = [
  { work: '`retain-live-fields`', ...PATHS, runFor: (size) => fed('retain-live-fields', valuesToRetain(size)) },
  { work: '`retain-live-fields`, again', ...PATHS, runFor: (size) => fed('retain-live-fields', retained(size)) },
  {
    work: '`strip-retained-fields` after it',
    ...PATHS,
    runFor: (size) => fed('strip-retained-fields', retained(size)),
  },
  { work: '`truce owners --write`, again', size: 2000, of: 'fields of one object', runFor: secondRecording },
  {
    work: '`strip-retained-fields`',
    size: 2000,
    of: '`rules` and objects',
    runFor: (size) => fed('strip-retained-fields', ruleForEach(size)),
  },
  {
    work: '`set-managed-by`',
    size: 2000,
    of: '`include` entries and objects',
    runFor: (size) => fed('set-managed-by', includeForEach(size)),
  },
  {
    work: '`propagate-objects`',
    size: 1000,
    of: '`treeSelect` sources and namespaces',
    runFor: (size) => fed('propagate-objects', sourceForEach(size)),
  },
  {
    work: '`set-managed-by`',
    size: 2000,
    of: "closing brackets at their key's indentation",
    runFor: (size) => fed('set-managed-by', closingBrackets(size)),
  },
  {
    work: '`truce render --check`',
    ...OVERLAYS,
    runFor: (size) => ({ command: ours('truce', 'render', '--check'), cwd: overlayPackage(size), exitCode: 1 }),
  },
  {
    work: '`truce plan`',
    ...OVERLAYS,
    runFor: (size) => ({ command: ours('truce', 'plan'), cwd: overlayPackage(size) }),
  },
];

export function growthOnOtherAxes(): void {
  growthTable('Ten times as much of something else', OTHER_AXES);
}
