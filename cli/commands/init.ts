import { lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import generateInventory from '../../functions/generate-inventory';
import { type KrmFunction, LOCAL_CONFIG, printable } from '../../lib/krm';
import { toObjectName } from '../../lib/kube/names';
import { type Node, Sequence, toNode } from '../../lib/yaml';
import type { Command } from '../arguments';
import { Exit } from '../batch';
import { stageOf, USUAL_STEPS } from '../catalog';
import { enclosingPackages, KPTFILE } from '../discover';
import { onFile, Problem } from '../finding';
import { type Change, creation } from '../manifest';
import { Pipeline } from '../pipeline';
import { createReporter, shortPath } from '../reporter';
import { Workspace } from '../workspace';
import { writeChanges } from '../write';

const MUTATORS = ['pipeline', 'mutators'];

function stepFor({ settings }: KrmFunction): Node {
  return toNode({ exec: `truce-${settings.name}` });
}

function newKptfile(workspace: Workspace, wanted: readonly KrmFunction[]): Change {
  const metadata = {
    name: toObjectName(basename(workspace.root)) || 'package',
    annotations: { [LOCAL_CONFIG]: 'true' },
  };
  const kptfile = toNode({
    apiVersion: 'kpt.dev/v1',
    kind: 'Kptfile',
    metadata,
    pipeline: { mutators: wanted.map(stepFor) },
  });
  return creation(workspace.absolute(KPTFILE), [kptfile]);
}

/** Adds each function whose stage has no step yet, before the first step of a later stage. */
function addSteps(workspace: Workspace, wanted: readonly KrmFunction[]): Change[] {
  const { kptfile, steps } = new Pipeline(workspace, '.');
  const mutators = steps
    .filter(({ isValidator }) => !isValidator)
    .map(({ fn, node }) => ({ stage: fn ? stageOf(fn) : -1, node }));
  for (const fn of wanted) {
    const stage = stageOf(fn);
    if (mutators.some((each) => each.stage === stage)) continue;
    const later = mutators.findIndex((each) => each.stage > stage);
    mutators.splice(later < 0 ? mutators.length : later, 0, { stage, node: stepFor(fn) });
  }
  const old = kptfile.get(...MUTATORS);
  kptfile.set(
    MUTATORS,
    Sequence.of(
      mutators.map(({ node }) => node),
      old instanceof Sequence ? old : undefined,
    ),
  );
  return workspace.changes(workspace.items);
}

export const init: Command = {
  usage: `truce init [DIR]

Adds the usual steps, in the right order, to the folder's Kptfile (default: .), and creates one if needed.`,
  run({ positionals, rest }) {
    const [given = '.', ...extra] = [...positionals, ...rest];
    if (extra.length > 0) throw new Problem('init takes one folder.');
    const root = onFile('create', given, () => {
      mkdirSync(given, { recursive: true });
      return realpathSync(given);
    });
    const isSubpackage = enclosingPackages(root).some((folder) => folder !== root);
    const wanted = USUAL_STEPS.filter((fn) => !(isSubpackage && fn === generateInventory));

    const reporter = createReporter('text');
    const existing = lstatSync(join(root, KPTFILE), { throwIfNoEntry: false });
    if (existing && !existing.isFile()) throw new Problem('it is not a regular file.', { file: join(root, KPTFILE) });
    const exists = existing !== undefined;
    const workspace = new Workspace(root, { files: exists ? [KPTFILE] : [], passedOver: [], subpackages: [] });
    reporter.add(workspace.findings);
    if (workspace.failed) return Exit.Error;
    const changes = exists ? addSteps(workspace, wanted) : [newKptfile(workspace, wanted)];
    writeChanges(root, changes);

    const file = shortPath(workspace.absolute(KPTFILE));
    const outcome =
      changes.length === 0
        ? `${file} has the usual steps already.`
        : `${exists ? 'Added the usual steps to' : 'Created'} ${file}.`;
    reporter.finish(`${printable(outcome)} "truce render --diff" shows what they would change.`, Exit.Success);
    return Exit.Success;
  },
};
