/** Gives a folder's Kptfile the usual steps, and the folder a Kptfile if it has none. */
import { basename } from 'node:path';
import generateInventory from '../../functions/generate-inventory';
import { LOCAL_CONFIG } from '../../lib/krm';
import type { KubeFunction } from '../../lib/kube/function';
import { toObjectName } from '../../lib/kube/names';
import { type Node, Sequence, toNode } from '../../lib/yaml';
import type { Change } from '../files/change';
import { enclosingPackages, KPTFILE } from '../files/discover';
import { changesFor } from './changes';
import { stageOf, USUAL_STEPS } from './catalog';
import { creation } from './manifest';
import { Pipeline } from './pipeline';
import type { Workspace } from './workspace';

const MUTATORS = ['pipeline', 'mutators'];

function stepFor({ settings }: KubeFunction): Node {
  return toNode({ exec: `truce-${settings.name}` });
}

function newKptfile(root: string, functions: readonly KubeFunction[]): Node {
  return toNode({
    apiVersion: 'kpt.dev/v1',
    kind: 'Kptfile',
    metadata: { name: toObjectName(basename(root)) || 'package', annotations: { [LOCAL_CONFIG]: 'true' } },
    pipeline: { mutators: functions.map(stepFor) },
  });
}

/** Adds each function whose stage has no step yet, before the first step of a later stage. */
function addSteps({ kptfile, mutators }: Pipeline, functions: readonly KubeFunction[]): void {
  const steps = mutators.map(({ fn, node }) => ({ stage: stageOf(fn), node }));
  for (const fn of functions) {
    const stage = stageOf(fn);
    if (steps.some((step) => step.stage === stage)) continue;
    const firstLater = steps.findIndex((step) => step.stage > stage);
    steps.splice(firstLater < 0 ? steps.length : firstLater, 0, { stage, node: stepFor(fn) });
  }
  const nodes = steps.map(({ node }) => node);
  const old = kptfile.get(...MUTATORS);
  kptfile.set(MUTATORS, Sequence.of(nodes, old instanceof Sequence ? old : undefined));
}

/** The change to the Kptfile, which is all that the workspace holds; undefined if it has the steps already. */
export function setUp(workspace: Workspace): Change | undefined {
  const { tree, root } = workspace;
  const isSubpackage = enclosingPackages(tree, root).some((folder) => folder !== root);
  const functions = USUAL_STEPS.filter((fn) => !(isSubpackage && fn === generateInventory));
  const file = workspace.absolute(KPTFILE);
  if (!tree.stat(file)) return creation(file, [newKptfile(root, functions)]);
  addSteps(new Pipeline(workspace, '.'), functions);
  return changesFor(workspace, workspace.items)[0];
}
