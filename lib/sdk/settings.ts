/** Reads a config by the schema that a function's author has declared, beside the settings that every function has. */
import { shape as sharedShape } from '../../generated/shared-settings';
import type { Interface, ReadSettings } from '../engine/function';
import { type Description, type Result, type Schema, takesAnyKey } from '../krm';
import { checkConfig, decodeConfig, unknownSetting } from '../krm/config';
import { messages } from '../krm/messages';
import { subschema } from '../krm/schema';
import type { Json, Node, Path } from '../yaml';
import type { Checker, JsonObject } from './checker';
import { jsonSchemaChecker } from './json-schema';
import { isStandardSchema, standardChecker } from './standard-schema';
import { failureOf } from './supervised';

const SHARED = sharedShape.schema.properties ?? {};

const NO_SETTINGS: Checker = { schema: { type: 'object', properties: {} }, check: () => ({ config: {}, errors: [] }) };

function checkerFor(declared: unknown): Checker {
  if (declared === undefined) return NO_SETTINGS;
  if (isStandardSchema(declared)) return standardChecker(declared, Object.keys(SHARED));
  if ((Object(declared) as Schema).type === 'object') return jsonSchemaChecker(declared as Schema);
  throw new TypeError(
    'defineFunction: settings must be one Standard Schema, such as z.object({ … }), or a JSON Schema with type "object".',
  );
}

function isMap(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Most validators pass over a key that they do not know, and a misspelt setting would then do nothing. */
function unknownKeys(value: Json, schema: Schema | undefined, path: Path = []): Result[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => unknownKeys(item, schema?.items, [...path, index]));
  if (!isMap(value)) return [];
  const known = schema?.properties && !schema.additionalProperties ? Object.keys(schema.properties) : undefined;
  return Object.entries(value).flatMap(([key, each]) =>
    known && !known.includes(key)
      ? unknownSetting(path, key, known)
      : unknownKeys(each, subschema(schema, key), [...path, key]),
  );
}

function withShared(schema: Schema): Schema {
  if (takesAnyKey({ schema })) return schema;
  const taken = Object.keys(schema.properties ?? {}).find((key) => key in SHARED);
  if (taken !== undefined)
    throw new TypeError(`defineFunction: every function has the setting "${taken}" already; choose another name.`);
  return { ...schema, properties: { ...schema.properties, ...SHARED } };
}

export function declaredSettings<Config>(
  declared: unknown,
  about: Omit<Description, 'schema'>,
): Pick<Interface<Config>, 'settings' | 'read'> {
  const checker = checkerFor(declared);
  const settings = { ...about, schema: withShared(checker.schema), validate: sharedShape.validate };
  const isShared = (key: string): boolean => Object.hasOwn(SHARED, key) && !takesAnyKey(settings);

  async function read(given: Node | undefined): Promise<ReadSettings<Config>> {
    const values = decodeConfig(given, settings);
    if (!isMap(values)) throw messages.failure('wrong-config-kind', { ...about, fault: 'Its settings are not a map.' });
    const part = (wantsShared: boolean): JsonObject =>
      Object.fromEntries(Object.entries(values).filter(([key]) => isShared(key) === wantsShared));
    const unknown = unknownKeys(values, settings.schema);
    if (unknown.length > 0) return { errors: unknown };

    const shared = checkConfig(part(true), sharedShape);
    try {
      const own = await checker.check(part(false));
      const errors = [...shared.errors, ...own.errors];
      return errors.length > 0
        ? { errors }
        : { values: { own: own.config as Config, shared: shared.config ?? {} }, errors };
    } catch (thrown) {
      throw failureOf(about.name, thrown);
    }
  }
  return { settings, read };
}
