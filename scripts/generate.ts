/** Turns each schema into a module under generated/ with its validator, and for a config its type and help text. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import Ajv, { type Options } from 'ajv';
import standaloneCode from 'ajv/dist/standalone';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import type { Schema } from '../lib/krm/schema';
import { collectCodes } from './codes';

interface SchemaFile {
  readonly title: string;
  readonly description: string;
  readonly properties: { readonly kind: { const: string }; readonly spec: Schema & { examples: unknown[] } };
}

export const functionNames = readdirSync('functions', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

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
  return inlined(schema, schema.definitions ?? readJson('schemas/definitions.json').definitions);
}

/** JavaScript that exports `validate`. */
function validatorCode(schema: Schema, options: Options): string {
  const ajv = new Ajv({
    ...options,
    allowUnionTypes: true,
    messages: false,
    unicodeRegExp: false,
    keywords: ['patternErrorMessage', 'errorMessage'],
    code: { source: true, esm: true },
  });
  return standaloneCode(ajv, ajv.compile(schema));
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

async function writeSettingsModule(name: string): Promise<void> {
  const file = `schemas/${name}.json`;
  const { title, description, properties } = readSchema(file) as SchemaFile;
  const { examples, ...schema } = properties.spec;
  const validator = validatorCode(schema, { allErrors: true, useDefaults: true });
  // The validator fills in the defaults, so a function can count on those settings.
  const required = Object.entries(schema.properties ?? {}).flatMap(([key, each]) => ('default' in each ? key : []));
  const types = await compile(structuredClone({ ...schema, required }) as JSONSchema, 'Config', {
    bannerComment: '',
    format: false,
    ignoreMinAndMaxItems: true,
  });
  const facts = { name, kind: properties.kind.const, title, description, example: examples[0], schema };
  const settings = `export const settings: Settings<Config> = Object.assign(${JSON.stringify(facts)}, { validate, codes: CODES });`;
  writeModule(name, file, ["import { CODES } from './codes';", types, validator, settings].join('\n'));
}

function writeKptfileModules(): void {
  const file = 'cli/run/kptfile.schema.json';
  for (const [part, schema] of Object.entries((readSchema(file) as Schema).properties ?? {})) {
    const shape = `export const shape: { schema: Schema; validate: Validator<unknown> } = { schema: ${JSON.stringify(schema)}, validate };`;
    writeModule(`kptfile-${part}`, file, [validatorCode(schema, {}), shape].join('\n'));
  }
}

export async function generate(): Promise<void> {
  mkdirSync('generated', { recursive: true });
  for (const name of functionNames) await writeSettingsModule(name);
  writeKptfileModules();
  writeModule('codes', 'the tables of messages', `export const CODES: Codes = ${JSON.stringify(collectCodes())};`);
}
