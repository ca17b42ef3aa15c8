/** Reads the steps of a Kptfile's pipeline. */
import type { FieldSelector, KrmFunction, Resource } from '../lib/krm';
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
} from '../lib/yaml';
import { findFunction } from './catalog';
import { type Place, Problem } from './finding';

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
