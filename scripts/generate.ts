/** Turns each schema into a module under generated/ with the config's type, its validator and its help text. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import type { Schema } from '../lib/krm/schema';

interface SchemaFile {
  readonly title: string;
  readonly description: string;
  readonly properties: { readonly kind: { const: string }; readonly spec: Schema & { examples: unknown[] } };
}

export const functionNames = readdirSync('functions', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

/** Reads a schema with each reference to the shared definitions written out. */
function readSchema(name: string): SchemaFile {
  const text = (file: string): string => readFileSync(`schemas/${file}.json`, 'utf8');
  const { definitions } = JSON.parse(text('definitions')) as { definitions: Record<string, object> };
  const inline = (_key: string, value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const { $ref, allOf = [], ...own } = value as { $ref?: string; allOf?: object[] };
    const target = $ref === undefined ? {} : definitions[$ref.slice($ref.lastIndexOf('/') + 1)];
    return Object.assign(
      {},
      JSON.parse(JSON.stringify(target), $ref === undefined ? undefined : inline),
      ...allOf,
      own,
    );
  };
  return JSON.parse(text(name), inline) as SchemaFile;
}

async function settingsModule(name: string): Promise<string> {
  const { title, description, properties } = readSchema(name);
  const { examples, ...schema } = properties.spec;
  const ajv = new Ajv({
    allErrors: true,
    useDefaults: true,
    allowUnionTypes: true,
    messages: false,
    unicodeRegExp: false,
    keywords: ['patternErrorMessage'],
    code: { source: true, esm: true },
  });
  const validator = standaloneCode(ajv, ajv.compile(schema));
  // The validator fills in the defaults, so a function can count on those settings.
  const required = Object.entries(schema.properties ?? {}).flatMap(([key, each]) => ('default' in each ? key : []));
  const types = await compile(structuredClone({ ...schema, required }) as JSONSchema, 'Config', {
    bannerComment: '',
    format: false,
    ignoreMinAndMaxItems: true,
  });
  const facts = { name, kind: properties.kind.const, title, description, example: examples[0], schema };
  // ajv writes untyped JavaScript, so this module's body is not checked. Its exported types are, wherever they are used.
  return `// Generated from schemas/${name}.json by scripts/generate.ts.
// @ts-nocheck
import type { Settings } from '../lib/krm/schema';
${types}
${validator}
export const settings: Settings<Config> = Object.assign(${JSON.stringify(facts)}, { validate });
`;
}

export async function generate(): Promise<void> {
  mkdirSync('generated', { recursive: true });
  for (const name of functionNames) writeFileSync(`generated/${name}.ts`, await settingsModule(name));
}
