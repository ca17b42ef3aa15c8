/** Makes a step of a function's definition, whether it is ours or somebody else's. */
import { CODES } from '../../generated/codes';
import { type Behaviour, functionStep, type Interface, type KrmFunction } from '../engine/function';
import type { SharedSettings } from '../engine/step';
import { functionHelp, readConfig, type Settings, type Table, takesAnyKey } from '../krm';
import { requireDefinition } from './checks';
import { declaredSettings } from './settings';
import { supervised } from './supervised';

export interface Definition<Config, T extends Table> extends Behaviour<Config, T> {
  readonly name: string;
  readonly version?: string;
  readonly description?: string;
  /** For our own functions, the build has compiled the schema. Everybody else gives a schema or a validator. */
  readonly settings?: Settings<Config>;
}

function isCompiled(settings: unknown): boolean {
  const { program, validate } = Object(settings) as Partial<Settings<unknown>>;
  return program !== undefined && validate !== undefined;
}

function compiledInterface<Config>(settings: Settings<Config>): Interface<Config> {
  return {
    settings: settings as Settings<SharedSettings>,
    codes: CODES,
    help: () => functionHelp(settings),
    read(given) {
      const { config, errors } = readConfig(given, settings);
      const shared = takesAnyKey(settings) ? {} : (config as SharedSettings);
      return { values: config && { own: config, shared }, errors };
    },
  };
}

function declaredInterface<Config, T extends Table>(definition: Definition<Config, T>): Interface<Config> {
  const { name, version = '0.0.0', description = '', messages = {} } = definition;
  const kind = name.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());
  const about = { name, program: name, version, kind, title: description, description: '', example: {} };
  const { settings, read } = declaredSettings<Config>(definition.settings, about);

  const table: Table = messages;
  const isErrors = (code: string): boolean => table[code]?.severity === 'error';
  const own = Object.keys(table);
  const codes = {
    errors: [...own.filter(isErrors), ...CODES.errors],
    others: [...own.filter((code) => !isErrors(code)), ...CODES.others],
  };
  return { settings, codes, read, help: () => functionHelp(settings, table) };
}

export function defineFunction<Config, T extends Table>(definition: Definition<Config, T>): KrmFunction {
  const { settings } = definition;
  if (settings && isCompiled(settings)) return functionStep(definition, compiledInterface(settings));
  requireDefinition(definition);
  return functionStep(supervised(definition.name, definition), declaredInterface(definition));
}
