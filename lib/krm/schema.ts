import { type Json, type Path, pointerTokens } from '../yaml';

/** The part of JSON Schema that the files in `schemas/` use, with references resolved. */
export interface Schema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly required?: readonly string[];
  readonly pattern?: string;
  /** What the pattern allows, in words. Editors know this keyword too. */
  readonly patternErrorMessage?: string;
  /** What `oneOf` or `not` asks for, in words. */
  readonly errorMessage?: string;
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: boolean | Schema;
}

export interface Violation {
  readonly instancePath: string;
  readonly keyword: string;
  /** As in "must be >= 2". The validators that the build makes have none. */
  readonly message?: string;
  readonly params: { readonly additionalProperty?: string; readonly missingProperty?: string };
}

/** What ajv compiles a schema to. */
export interface Validator<Valid> {
  (data: unknown): data is Valid;
  readonly errors?: readonly Violation[] | null;
}

/** What a function says of itself and of its settings. */
export interface Description {
  /** The function's name, such as `set-managed-by`. */
  readonly name: string;
  /** Its executable, such as `truce-set-managed-by`. */
  readonly program: string;
  readonly version: string;
  /** The kind of its typed config, such as `SetManagedBy`. */
  readonly kind: string;
  readonly title: string;
  readonly description: string;
  readonly example: Readonly<Record<string, string>>;
  readonly schema: Schema;
}

/** What the build makes of the schema of one of our functions. */
export interface Settings<Config> extends Description {
  /** Also fills in the defaults. */
  readonly validate: Validator<Config>;
}

/** Such a function has no `include`, `exclude` or `silence`, and takes the `data` of any kind of config. */
export function takesAnyKey({ schema }: Pick<Description, 'schema'>): boolean {
  return schema.properties === undefined;
}

export function allows(schema: Schema | undefined, type: string): boolean {
  return [schema?.type].flat().includes(type);
}

/** The schema of a key of a map, or of any item of a list. */
export function subschema(schema: Schema | undefined, key: string): Schema | undefined {
  if (schema?.properties && Object.hasOwn(schema.properties, key)) return schema.properties[key];
  return schema?.items ?? (typeof schema?.additionalProperties === 'object' ? schema.additionalProperties : undefined);
}

/** The value that a violation is about, with its path and its part of the schema. */
export function locate(
  { instancePath }: Violation,
  rootSchema: Schema,
  rootValue: Json,
): { path: Path; schema: Schema; value: Json | undefined } {
  const path: (string | number)[] = [];
  let schema = rootSchema;
  let value: Json | undefined = rootValue;
  for (const key of pointerTokens(instancePath)) {
    path.push(Array.isArray(value) ? Number(key) : key);
    schema = subschema(schema, key) ?? {};
    value = (value as Record<string, Json>)[key];
  }
  return { path, schema, value };
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'a map',
  string: 'a string',
};

/** The values that a schema allows, in words. */
export function describeValues(schema: Schema): string {
  if (schema.enum) return schema.enum.join(' or ');
  const types = [schema.type ?? []].flat();
  return types.flatMap((type) => TYPE_NAMES[type] ?? []).join(' or ');
}
