/** Turns each schema into a module under generated/ with its validator, and for a config its type and help text. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import Ajv, { type Options } from 'ajv';
import standaloneCode from 'ajv/dist/standalone';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import { version } from '../package.json';
import type { Schema } from '../lib/krm/schema';
import type { Codes } from '../lib/krm/silence';
import { collectCodes, collectExplanations } from './message-tables';

interface SchemaFile {
  readonly title: string;
  readonly description: string;
  readonly properties: { readonly kind: { const: string }; readonly spec: Schema & { examples: unknown[] } };
}

export const functionNames = readdirSync('functions', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

const DEFINITIONS = 'schemas/definitions.json';

const SETTINGS_OPTIONS: Options = { allErrors: true, useDefaults: true, unicodeRegExp: false };

interface WithDefinitions {
  readonly definitions?: Readonly<Record<string, object>>;
}

function readJson(file: string): WithDefinitions {
  return JSON.parse(readFileSync(file, 'utf8')) as WithDefinitions;
}

/** Writes out each `$ref` and `allOf`, so that the code that explains a violation can walk the schema beside the value. */
function inlined(value: unknown, definitions: WithDefinitions['definitions']): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => inlined(item, definitions));
  const { $ref, allOf = [], ...own } = value as { $ref?: string; allOf?: object[] };
  const referred = $ref === undefined ? [] : [definitions?.[basename($ref)]];
  const inherited = [...referred, ...allOf].map((part) => inlined(part, definitions));
  const ownEntries = Object.entries(own).map(([key, each]) => [key, inlined(each, definitions)]);
  return Object.assign({}, ...inherited, Object.fromEntries(ownEntries));
}

/** A schema without definitions of its own uses the shared ones. */
function readSchema(file: string): unknown {
  const schema = readJson(file);
  return inlined(schema, schema.definitions ?? readJson(DEFINITIONS).definitions);
}

/**
 * JavaScript that exports validators. They share one function for each definition, however often it is referred to.
 * @param references For each name to export, a part of one of the files, as in `a.json#/properties/spec`.
 */
function validatorCode(files: readonly string[], references: Record<string, string>, options: Options): string {
  const ajv = new Ajv({
    ...options,
    // ajv wants a type beside `properties`, also in a file that only holds parts.
    schemas: Object.fromEntries(files.map((file) => [basename(file), { type: 'object', ...readJson(file) }])),
    inlineRefs: false,
    allowUnionTypes: true,
    messages: false,
    unicodeRegExp: false,
    keywords: ['patternErrorMessage', 'errorMessage'],
    code: { source: true, esm: true },
  });
  return standaloneCode(ajv, references);
}

/** ajv writes untyped JavaScript, so a module's body is not checked. Its exported types are, wherever they are used. */
function writeModule(name: string, schemaFile: string, body: string): void {
  const header = `// Generated from ${schemaFile} by scripts/generate.ts.
// @ts-nocheck
import type { Schema, Settings, Validator } from '../lib/krm/schema';
import type { Codes } from '../lib/krm/silence';
`;
  writeFileSync(`generated/${name}.ts`, `${header}${body}\n`);
}

/** What the validator makes of a config without settings. Undefined if it refuses that. */
function defaultsOf(schema: Schema): object | undefined {
  const values = {};
  return new Ajv({ ...SETTINGS_OPTIONS, strict: false }).validate(schema, values) ? values : undefined;
}

async function writeSettingsModule(name: string): Promise<void> {
  const file = `schemas/${name}.json`;
  const { title, description, properties } = readSchema(file) as SchemaFile;
  const { examples, ...schema } = properties.spec;
  // The validator fills in the defaults, so a function can count on those settings.
  const required = Object.entries(schema.properties ?? {}).flatMap(([key, each]) => ('default' in each ? key : []));
  const types = await compile(structuredClone({ ...schema, required }) as JSONSchema, 'Config', {
    bannerComment: '',
    format: false,
    ignoreMinAndMaxItems: true,
  });
  const facts = {
    name,
    program: `truce-${name}`,
    version,
    kind: properties.kind.const,
    title,
    description,
    example: examples[0],
    schema,
  };
  const references = { validate: `${basename(file)}#/properties/spec` };
  writeModule(`${name}.validator`, file, validatorCode([DEFINITIONS, file], references, SETTINGS_OPTIONS));
  const settings = `import { lazyValidator } from '../lib/krm/lazy-validator';
const validate = lazyValidator(() => require('./${name}.validator').validate, () => (${JSON.stringify(defaultsOf(schema))}));
export const settings: Settings<Config> = Object.assign(${JSON.stringify(facts)}, { validate });`;
  writeModule(name, file, [types, settings].join('\n'));
}

function writeSharedSettingsModule(): void {
  const file = 'lib/sdk/shared-settings.schema.json';
  const validator = validatorCode([DEFINITIONS, file], { validate: basename(file) }, { allErrors: true });
  const shape = `export const shape: { schema: Schema; validate: Validator<object> } = { schema: ${JSON.stringify(readSchema(file))}, validate };`;
  writeModule('shared-settings', file, [validator, shape].join('\n'));
}

function writeKptfileModules(): void {
  const file = 'lib/engine/pipeline/kptfile.schema.json';
  for (const [part, schema] of Object.entries((readSchema(file) as Schema).properties ?? {})) {
    const shape = `export const shape: { schema: Schema; validate: Validator<unknown> } = { schema: ${JSON.stringify(schema)}, validate };`;
    const validator = validatorCode([file], { validate: `${basename(file)}#/properties/${part}` }, {});
    writeModule(`kptfile-${part}`, file, [validator, shape].join('\n'));
  }
}

function writeCodes(codes: Codes): void {
  writeModule('codes', 'the tables of messages', `export const CODES: Codes = ${JSON.stringify(codes)};`);
}

function writeExplanations(): void {
  const body = `import type { Explanation } from '../lib/krm/message-table';
export const EXPLANATIONS: Readonly<Record<string, Explanation>> = ${JSON.stringify(collectExplanations())};`;
  writeModule('explanations', 'the tables of messages', body);
}

export async function generate(): Promise<void> {
  mkdirSync('generated', { recursive: true });
  for (const name of functionNames) await writeSettingsModule(name);
  writeSharedSettingsModule();
  writeKptfileModules();
  // A table that imports the library loads this module with it, so it has to be there before the tables are read.
  writeCodes({ errors: [], others: [] });
  writeCodes(collectCodes());
  writeExplanations();
}
