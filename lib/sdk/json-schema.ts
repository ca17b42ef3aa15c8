/** Settings that are declared as a JSON Schema. */
import type * as AjvModule from 'ajv';
import { messageOf, type Schema } from '../krm';
import { checkConfig } from '../krm/config';
import type { Validator } from '../krm/schema';
import type { Checker } from './checker';

function compile(schema: Schema): Validator<unknown> {
  // Loading ajv takes as long as a whole small run, so only the functions that use it do.
  const { Ajv } = require('ajv') as typeof AjvModule;
  // Strings are coerced where the type is behind `$ref` or `anyOf`, which the reading of a config does not follow.
  const ajv = new Ajv({
    allErrors: true,
    useDefaults: true,
    coerceTypes: true,
    validateFormats: false,
    strictTypes: false,
    strictTuples: false,
  });
  try {
    return ajv.compile({ ...schema, $schema: undefined });
  } catch (error) {
    throw new TypeError(`defineFunction: the JSON Schema of the settings is not valid: ${messageOf(error)}`, {
      cause: error,
    });
  }
}

export function jsonSchemaChecker(declared: Schema): Checker {
  const takesAnyKey = declared.properties === undefined && Boolean(declared.additionalProperties);
  const schema = takesAnyKey ? declared : { properties: {}, ...declared };
  const validate = compile(schema);
  return { schema, check: (values) => checkConfig(values, { schema, validate }) };
}
