/** Reads the steps of a Kptfile's pipeline. */
import { shape as ownStepShape } from '../../generated/kptfile-own-step';
import { shape as pipelineShape } from '../../generated/kptfile-pipeline';
import { type FieldSelector, InputError, type Resource, suggestion } from '../../lib/krm';
import type { KubeFunction } from '../../lib/kube/function';
import { describeValues, locate, type Schema, type Validator } from '../../lib/krm/schema';
import { entriesOf, formatPath, getIn, itemsOf, type Node, type Path, textIn, textOf, toJson } from '../../lib/yaml';
import type { FilePlace } from '../output/finding';
import { findFunction } from './catalog';
import { messages } from './messages';

export interface Step {
  /** The program or image as the Kptfile gives it. */
  readonly label: string;
  /** Undefined for somebody else's function. */
  readonly fn: KubeFunction | undefined;
  readonly isValidator: boolean;
  readonly node: Node;
  readonly field: Path;
  readonly selectors: readonly FieldSelector[];
  readonly exclude: readonly FieldSelector[];
}

type PlaceOf = (field: Path) => FilePlace;

interface Shape {
  readonly schema: Schema;
  readonly validate: Validator<unknown>;
}

/** What the schema asks of a value that has broken `keyword`. */
function requirementOf(schema: Schema, keyword: string): string {
  if (keyword !== 'type' && schema.errorMessage !== undefined) return schema.errorMessage;
  // The first type is the one to write. The others are forms that kpt reads as that, such as null for an empty list.
  const [type] = [schema.type].flat();
  return `must be ${describeValues({ type })}`;
}

/** Throws for the first fault of the node, which stands at `field` in the Kptfile. */
function check(node: Node, field: Path, shape: Shape, placeOf: PlaceOf): void {
  const json = toJson(node);
  if (shape.validate(json)) return;
  // Validation stops at the first fault, but `oneOf` first lists why each of its alternatives failed.
  const violation = shape.validate.errors?.at(-1);
  if (!violation) return;

  const { path, schema } = locate(violation, shape.schema, json);
  const at = { ...placeOf([...field, ...path]), path: formatPath([...field, ...path]) };
  const key = violation.params.additionalProperty;
  if (key === undefined)
    throw messages.failure('invalid-kptfile', { ...at, requirement: requirementOf(schema, violation.keyword) });
  const known = Object.keys(schema.properties ?? {});
  throw messages.failure('unknown-kptfile-key', {
    ...at,
    key,
    known: known.join(', '),
    suggestion: suggestion(key, known),
  });
}

/** As a shell splits words: quoted parts, escaped characters and plain ones, up to the first space. */
const FIRST_WORD = /^\s*(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\])*/;
const OWN_PROGRAM = /(?:^|\/)truce-([^/]+)$/;
/** With any registry before it, and any tag or digest after it. */
const OWN_IMAGE = /(?:^|\/)krm-truce\/([^/:@]+)(?:[:@][^/]*)?$/;

function ownFunctionName(step: Node): string | undefined {
  const exec = textIn(step, 'exec');
  if (exec === undefined) return OWN_IMAGE.exec(textIn(step, 'image') ?? '')?.[1];
  const [firstWord = ''] = FIRST_WORD.exec(exec) ?? [];
  return OWN_PROGRAM.exec(firstWord.replace(/["']/g, '').trim())?.[1];
}

function strings(map: Node | undefined): Record<string, string> {
  return Object.fromEntries(entriesOf(map).map(([key, value]) => [key, textOf(value) ?? '']));
}

function selectorsIn(step: Node, key: 'selectors' | 'exclude'): FieldSelector[] {
  return itemsOf(getIn(step, [key])).map((selector) => ({
    ...strings(selector),
    labels: strings(getIn(selector, ['labels'])),
    annotations: strings(getIn(selector, ['annotations'])),
  }));
}

function readStep(node: Node, field: Path, placeOf: PlaceOf): Step {
  const label = (textIn(node, 'exec') ?? textIn(node, 'image') ?? '').trim();
  const step = { label, isValidator: field.includes('validators'), node, field };
  const name = ownFunctionName(node);
  if (name === undefined) return { ...step, fn: undefined, selectors: [], exclude: [] };
  check(node, field, ownStepShape, placeOf);
  try {
    return {
      ...step,
      fn: findFunction(name),
      selectors: selectorsIn(node, 'selectors'),
      exclude: selectorsIn(node, 'exclude'),
    };
  } catch (error) {
    throw error instanceof InputError ? error.at(placeOf(field)) : error;
  }
}

/** Mutators, then validators. */
export function readSteps(kptfile: Resource, placeOf: PlaceOf): Step[] {
  const pipeline = kptfile.get('pipeline');
  if (!pipeline) return [];
  check(pipeline, ['pipeline'], pipelineShape, placeOf);
  return ['mutators', 'validators'].flatMap((stage) =>
    kptfile.list('pipeline', stage).map((node, position) => readStep(node, ['pipeline', stage, position], placeOf)),
  );
}
