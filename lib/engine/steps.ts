/** Reads the steps of a Kptfile's pipeline. */
import { shape as ownStepShape } from '../../generated/kptfile-own-step';
import { shape as pipelineShape } from '../../generated/kptfile-pipeline';
import { shape as topLevelShape } from '../../generated/kptfile-top-level';
import { InputError, type Matcher, type Resource, suggestion } from '../krm';
import type { KubeFunction } from './function';
import { functionNamedBy, inputFilterOf } from '../kube/kptfile-step';
import { describeValues, locate, type Schema, type Validator } from '../krm/schema';
import { formatPath, type Node, type Path, textIn, toJson } from '../yaml';
import type { FilePlace } from '../../cli/output/finding';
import { findFunction, nameMeantBy } from '../../features/catalog';
import { messages } from './pipeline/messages';

export interface Step {
  /** The program or image as the Kptfile gives it. */
  readonly label: string;
  /** Undefined for somebody else's function. */
  readonly fn: KubeFunction | undefined;
  readonly isValidator: boolean;
  readonly node: Node;
  readonly field: Path;
  /** Undefined if it has no `selectors` or `exclude`. */
  readonly inputFilter: Matcher | undefined;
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
  const key = violation.params.additionalProperty;
  const faulty = [...field, ...path];
  const at = {
    ...placeOf(key === undefined ? faulty : [...faulty, key]),
    path: faulty.length > 0 ? formatPath(faulty) : 'the Kptfile',
  };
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

/** Anybody may call a program `truce-mine`, while an image under `krm-truce/` can only be meant as ours. */
function ownFunctionName(step: Node): string | undefined {
  const name = functionNamedBy(step);
  const isProgram = textIn(step, 'exec') !== undefined;
  return name !== undefined && isProgram && nameMeantBy(name) === undefined ? undefined : name;
}

function readStep(node: Node, field: Path, placeOf: PlaceOf): Step {
  const label = (textIn(node, 'exec') ?? textIn(node, 'image') ?? '').trim();
  const step = { label, isValidator: field.includes('validators'), node, field };
  const name = ownFunctionName(node);
  if (name === undefined) return { ...step, fn: undefined, inputFilter: undefined };
  check(node, field, ownStepShape, placeOf);
  try {
    return { ...step, fn: findFunction(name), inputFilter: inputFilterOf(node) };
  } catch (error) {
    throw error instanceof InputError ? error.at(placeOf(field)) : error;
  }
}

/** Mutators, then validators. */
export function readSteps(kptfile: Resource, placeOf: PlaceOf): Step[] {
  check(kptfile.node, [], topLevelShape, placeOf);
  const pipeline = kptfile.get('pipeline');
  if (!pipeline) return [];
  check(pipeline, ['pipeline'], pipelineShape, placeOf);
  return ['mutators', 'validators'].flatMap((stage) =>
    kptfile.list('pipeline', stage).map((node, position) => readStep(node, ['pipeline', stage, position], placeOf)),
  );
}
