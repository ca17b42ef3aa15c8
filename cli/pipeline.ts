/** The steps of a Kptfile's pipeline. */
import { posix } from 'node:path';
import generateInventory from '../functions/generate-inventory';
import type { FieldSelector, KrmFunction, Resource, Result } from '../lib/krm';
import {
  entriesOf,
  getIn,
  isAbsent,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  Sequence,
  textIn,
  textOf,
  toNode,
} from '../lib/yaml';
import { findFunction, FUNCTIONS, stageOf } from './catalog';
import { KPTFILE } from './discover';
import { type Place, Problem } from './finding';
import { readYaml } from './read';
import type { Workspace } from './workspace';

export interface Step {
  /** The program or image as the Kptfile gives it. */
  readonly label: string;
  /** Undefined for somebody else's function. */
  readonly fn: KrmFunction | undefined;
  readonly isValidator: boolean;
  readonly node: Node;
  readonly field: Path;
  readonly selectors: readonly FieldSelector[];
  readonly exclude: readonly FieldSelector[];
}

const STEP_KEYS = ['name', 'image', 'tag', 'exec', 'configMap', 'configPath', 'selectors', 'exclude'];
const SELECTOR_KEYS = ['apiVersion', 'kind', 'name', 'namespace', 'labels', 'annotations'];

function ourName(step: Node): string | undefined {
  const exec = textIn(step, 'exec');
  if (exec === undefined) return /(?:^|\/)krm-truce\/([^/:@]+)(?:[:@][^/]*)?$/.exec(textIn(step, 'image') ?? '')?.[1];
  const program = /^\s*(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\])*/.exec(exec)?.[0].replace(/["']/g, '').trim() ?? '';
  return /(?:^|\/)truce-([^/]+)$/.exec(program)?.[1];
}

/** A misspelt key would silently widen what a step changes, so as with kpt it is an error. */
function checkKeys(node: Node, known: readonly string[], what: string): void {
  if (!(node instanceof Mapping)) throw new Error(`${what} must be a map.`);
  const unknown = node.keys.find((key) => !known.includes(key));
  if (unknown !== undefined) throw new Error(`${what} has the unknown key "${unknown}"; allowed: ${known.join(', ')}.`);
}

function listAt(node: Node | undefined, key: string): readonly Node[] {
  const list = getIn(node, [key]);
  if (!isAbsent(list) && !(list instanceof Sequence)) throw new Error(`${key} must be a list.`);
  return itemsOf(list);
}

function readSelector(node: Node): FieldSelector {
  checkKeys(node, SELECTOR_KEYS, 'a selector');
  const strings = (map: Node | undefined): Record<string, string> =>
    Object.fromEntries(entriesOf(map).map(([key, value]) => [key, textOf(value) ?? '']));
  return {
    ...strings(node),
    labels: strings(getIn(node, ['labels'])),
    annotations: strings(getIn(node, ['annotations'])),
  };
}

function readStep(node: Node, field: Path): Step {
  const [exec, image] = [textIn(node, 'exec'), textIn(node, 'image')];
  if ((exec === undefined) === (image === undefined)) throw new Error('a step needs either exec or image.');
  const name = ourName(node);
  const step = { label: (exec ?? image ?? '').trim(), isValidator: field[1] === 'validators', node, field };
  if (name === undefined) return { ...step, fn: undefined, selectors: [], exclude: [] };
  checkKeys(node, STEP_KEYS, 'the step');
  if (!isAbsent(getIn(node, ['configMap'])) && textIn(node, 'configPath'))
    throw new Error('a step takes configMap or configPath, not both.');
  const [selectors = [], exclude = []] = ['selectors', 'exclude'].map((key) => listAt(node, key).map(readSelector));
  return { ...step, fn: findFunction(name), selectors, exclude };
}

/** Mutators, then validators. */
export function readSteps(kptfile: Resource, placeOf: (field: Path) => Place): Step[] {
  const at = <T>(field: Path, read: () => T): T => {
    try {
      return read();
    } catch (error) {
      throw error instanceof Error ? new Problem(error.message, placeOf(field)) : error;
    }
  };
  const pipeline = kptfile.get('pipeline');
  const stages = ['mutators', 'validators'];
  if (!pipeline || isAbsent(pipeline)) return [];
  at(['pipeline'], () => {
    checkKeys(pipeline, stages, 'the pipeline');
  });
  return stages.flatMap((stage) =>
    at(['pipeline', stage], () => listAt(pipeline, stage)).map((node, position) => {
      const field = ['pipeline', stage, position];
      return at(field, () => readStep(node, field));
    }),
  );
}

/** One package's Kptfile, inside a workspace. */
export class Pipeline {
  readonly kptfile: Resource;
  readonly steps: readonly Step[];

  constructor(
    private readonly workspace: Workspace,
    /** From the workspace's root. */
    readonly folder: string,
  ) {
    const path = posix.join(folder, KPTFILE);
    const [kptfile] = workspace.resourcesIn(path);
    if (!kptfile?.isKptfile)
      throw new Problem('expected a regular file with apiVersion kpt.dev/v1 and kind Kptfile.', {
        file: workspace.absolute(path),
      });
    this.kptfile = kptfile;
    this.steps = readSteps(kptfile, (field) => this.placeOf(field));
  }

  placeOf(field: Path): Place {
    const { file, line } = this.workspace.placeOf(this.kptfile, field);
    return { file, line };
  }

  /** As in kpt, a mutator's config file shows earlier edits and a validator's does not. */
  configOf({ node, field, isValidator }: Step): Node | undefined {
    const configPath = textIn(node, 'configPath');
    if (!configPath) return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data: getIn(node, ['configMap']) });
    const fault = (reason: string): Problem =>
      new Problem(`configPath "${configPath}" ${reason}.`, this.placeOf([...field, 'configPath']));
    if (/^(\/|\.\.(\/|$))/.test(posix.normalize(configPath))) throw fault('leads out of the package');
    const path = posix.join(this.folder, configPath);
    if (!this.workspace.confine(path)) throw fault('does not exist');
    const [config, ...others] = this.workspace.resourcesIn(path);
    if (others.length > 0) throw fault('must hold exactly one object');
    if (config) return isValidator ? config.original : config.node;
    return readConfigFile(this.workspace.absolute(path));
  }

  /** What keeps the first render from being the last. */
  get orderWarnings(): Result[] {
    const mutators = this.steps.filter(({ isValidator }) => !isValidator);
    const stage = ({ fn }: Step): number => (fn ? stageOf(fn) : -1);
    const warning = (message: string, { field }: Step): Result => ({
      severity: 'warning',
      message,
      resource: this.kptfile,
      field,
    });
    const warnings = mutators
      .filter(({ fn }) => fn === generateInventory && this.folder !== '.')
      .map((step) =>
        warning('generate-inventory belongs in the root package only: applying the root ignores this inventory.', step),
      );
    for (const [position, step] of mutators.entries()) {
      const earlier = mutators.slice(0, position).find((each) => stage(each) > stage(step));
      if (!earlier) continue;
      const order = ['other steps', ...FUNCTIONS.map(({ settings }) => settings.name)].join(', ');
      return [
        ...warnings,
        warning(
          `"${step.label}" should come before "${earlier.label}", or a second render may change more. The order is: ${order}.`,
          step,
        ),
      ];
    }
    return warnings;
  }
}

export function readConfigFile(file: string): Node {
  const [config, ...others] = readYaml(file).stream.documents.filter((document) => !isAbsent(document));
  if (!config || others.length > 0) throw new Problem('a config file must hold exactly one object.', { file });
  return config;
}
