/** Holds a Kptfile to kptfile.schema.json, which is what kpt accepts. */
import { describeValues, locate, type Place, type Resource, type Schema, suggestion, type Validator } from '../../krm';
import { formatPath, type Path, toJson } from '../../yaml';
import { messages } from './messages';

interface Shape {
  readonly schema: Schema;
  readonly validate: Validator<unknown>;
}

/** A sentence that says what the schema asks of a value that has broken `keyword`. */
function requirementOf(schema: Schema, keyword: string): string {
  if (keyword !== 'type' && schema.errorMessage !== undefined) return schema.errorMessage;
  // The first type is the one to write. The others are forms that kpt reads as that, such as null for an empty list.
  const [type] = [schema.type].flat();
  return `It must be ${describeValues({ type })}.`;
}

/** Throws for the first fault of what stands at `field` in the Kptfile. */
export function requireShape(kptfile: Resource, field: Path, shape: Shape, placeOf: (field: Path) => Place): void {
  const node = kptfile.nodeAt(...field);
  if (!node) return;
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
