/** Puts the chosen steps and their settings into a Kptfile. */
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { byStage, type Pipeline, type PipelineEntry } from '../../lib/engine';
import { configMapOf, LOCAL_CONFIG, readConfig, Resource } from '../../lib/krm';
import { toObjectName } from '../../lib/kube/names';
import { KPTFILE } from '../../lib/repo';
import { type Node, Sequence, textIn, toMapping, toNode } from '../../lib/yaml';
import type { ChosenStep } from './choice';
import { messages } from './messages';
import { needsNames } from './updates';

const MUTATORS = ['pipeline', 'mutators'];

function newStep({ fn, settings }: ChosenStep, hasName = false): Node {
  const configMap = settings.size > 0 ? Object.fromEntries(settings) : undefined;
  const exec = `truce-${fn.name}`;
  return toNode({ name: hasName ? exec : undefined, exec, configMap });
}

export function newKptfile(folder: string, chosen: readonly ChosenStep[]): Resource {
  const node = toMapping({
    apiVersion: 'kpt.dev/v1',
    kind: 'Kptfile',
    metadata: { name: toObjectName(basename(folder)) || 'package', annotations: { [LOCAL_CONFIG]: 'true' } },
    pipeline: chosen.length > 0 ? { mutators: chosen.map((step) => newStep(step)) } : undefined,
  });
  return new Resource(node, () => ({ path: KPTFILE, package: '.' }));
}

/** The chosen keys whose values the step does not have, by what they mean and not by how they are spelt. */
function unmetKeys(pipeline: Pipeline, step: PipelineEntry, { fn, settings }: ChosenStep): string[] {
  const valuesIn = (config: Node | undefined): Map<string, unknown> =>
    new Map(Object.entries(readConfig(config, fn.settings).config ?? {}));
  const current = valuesIn(pipeline.configOf(step));
  const wanted = valuesIn(configMapOf(settings));
  return [...settings.keys()].filter((key) => !isDeepStrictEqual(current.get(key), wanted.get(key)));
}

/** A config file may serve other steps too, and of several steps only the user knows which is meant. */
function requireSettable(pipeline: Pipeline, steps: readonly PipelineEntry[], chosen: ChosenStep): void {
  for (const step of steps) {
    const keys = unmetKeys(pipeline, step, chosen).join(', ');
    if (keys === '') continue;
    const details = { ...pipeline.placeOf(step.field), step: chosen.fn.name, keys };
    const configPath = textIn(step.node, 'configPath');
    if (steps.length > 1) throw messages.failure('step-is-repeated', { ...details, amount: steps.length });
    if (configPath) throw messages.failure('settings-in-file', { ...details, configPath });
  }
}

/** Gives the settings to the step that the pipeline has already, if any. Its other settings stay. */
function updateSettings(pipeline: Pipeline, chosen: ChosenStep): void {
  if (chosen.settings.size === 0) return;
  const steps = pipeline.mutators.filter(({ step }) => step === chosen.fn);
  requireSettable(pipeline, steps, chosen);
  const [step, second] = steps;
  if (!step || second || textIn(step.node, 'configPath')) return;
  for (const [key, value] of chosen.settings) {
    if (textIn(step.node, 'configMap', key) !== value) pipeline.kptfile.set([...step.field, 'configMap', key], value);
  }
}

export function isInPipeline({ mutators }: Pipeline, { fn, isNamed }: ChosenStep): boolean {
  return mutators.some(({ step, stage }) => (isNamed ? step === fn : stage === fn.stage));
}

/** Adds each missing step before the first step of a later stage. */
function addSteps(pipeline: Pipeline, chosen: readonly ChosenStep[]): void {
  const { kptfile, mutators } = pipeline;
  const missing = chosen.filter((step) => !isInPipeline(pipeline, step));
  if (missing.length === 0) return;

  const steps = mutators.map(({ stage, node, field }) => ({ stage, node: kptfile.nodeAt(...field) ?? node }));
  for (const step of missing) {
    const { stage } = step.fn;
    const firstLater = steps.findIndex((each) => byStage(each, step.fn) > 0);
    steps.splice(firstLater < 0 ? steps.length : firstLater, 0, { stage, node: newStep(step, needsNames(pipeline)) });
  }
  const nodes = steps.map(({ node }) => node);
  const old = kptfile.nodeAt(...MUTATORS);
  kptfile.set(MUTATORS, Sequence.of(nodes, old instanceof Sequence ? old : undefined));
}

export function editKptfile(pipeline: Pipeline, chosen: readonly ChosenStep[]): void {
  // Settings come first, while each step is still at the position where it was read.
  for (const step of chosen) updateSettings(pipeline, step);
  addSteps(pipeline, chosen);
}
