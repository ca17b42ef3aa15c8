/** Settings that are declared with a library that follows Standard Schema, such as zod, Valibot or ArkType. */
import { isDeepStrictEqual } from 'node:util';
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { Result, Schema } from '../krm';
import { type CheckedConfig, describeSetting, unknownSetting } from '../krm/config';
import { messages } from '../krm/messages';
import { formatPath, type Json, type Path, toPointer } from '../yaml';
import type { Checker, JsonObject } from './checker';
import { Guesses, valueAt } from './guesses';

/** For a validator that does not describe itself: any key may be one of its own, and of any type. */
const UNDESCRIBED: Schema = { type: 'object', properties: {}, additionalProperties: true };

export function isStandardSchema(declared: unknown): declared is StandardSchemaV1 {
  return '~standard' in Object(declared);
}

function describe(validator: StandardSchemaV1): Schema {
  const { jsonSchema } = validator['~standard'] as Partial<StandardJSONSchemaV1.Props>;
  try {
    const schema: Schema | undefined = jsonSchema?.input({
      target: 'draft-07',
      libraryOptions: { unrepresentable: 'any' },
    });
    return schema?.type === 'object' ? schema : UNDESCRIBED;
  } catch {
    // The standard lets it throw for a type that JSON Schema lacks.
    return UNDESCRIBED;
  }
}

interface Issue {
  readonly path: Path;
  readonly message: string;
}

function issueOf({ path = [], message }: StandardSchemaV1.Issue): Issue {
  const keys = path.map((step) => (typeof step === 'object' ? step.key : step));
  return { path: keys.map((key) => (typeof key === 'number' ? key : String(key))), message };
}

function explain({ path, message }: Issue, values: Json): Result {
  const value = valueAt(values, path);
  if (value === undefined) {
    const saysNoMore = /undefined|required/i.test(message);
    const reason = saysNoMore ? '' : ` ${message}`;
    return messages.result('missing-setting', { setting: describeSetting([]), key: formatPath(path), reason });
  }
  const details = { setting: describeSetting(path), value: JSON.stringify(value), reason: message.replace(/\.$/, '') };
  return messages.result('invalid-setting', { ...details, suggestion: '' });
}

export function standardChecker(validator: StandardSchemaV1, sharedKeys: readonly string[]): Checker {
  const schema = describe(validator);
  const validate = async (values: Json): Promise<StandardSchemaV1.Result<unknown>> =>
    validator['~standard'].validate(values);

  /** Without a description, a key is unknown if it is not in the output and makes no difference to it. */
  async function ignoredKeys(values: JsonObject, output: unknown): Promise<Result[]> {
    const known = Object.keys(Object(output) as object);
    const errors: Result[] = [];
    for (const key of Object.keys(values).filter((each) => !known.includes(each))) {
      const without = await validate(Object.fromEntries(Object.entries(values).filter(([each]) => each !== key)));
      if (!without.issues && isDeepStrictEqual(without.value, output))
        errors.push(unknownSetting([], key, [...known, ...sharedKeys]));
    }
    return errors;
  }

  async function check(given: JsonObject): Promise<CheckedConfig<unknown>> {
    const guesses = new Guesses(given, schema);
    // Of the complaints about a value, the first is about its likeliest reading. A later one may point further into it.
    const complaints = new Map<string, Result>();
    for (;;) {
      const { values } = guesses;
      const result = await validate(values);
      if (!result.issues)
        return { config: result.value, errors: schema === UNDESCRIBED ? await ignoredKeys(values, result.value) : [] };
      const issues = result.issues.map(issueOf);
      for (const issue of issues) {
        const place = toPointer(issue.path);
        if (!complaints.has(place)) complaints.set(place, explain(issue, values));
      }
      if (guesses.revise(issues.map(({ path }) => path))) continue;
      const places = new Set(issues.map(({ path }) => toPointer(path)));
      return { errors: [...places].flatMap((place) => complaints.get(place) ?? []) };
    }
  }
  return { schema, check };
}
