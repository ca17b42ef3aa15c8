/** Names the mistakes that a compiler would, for authors who have none or have not asked it. */
import type { KrmFunction } from '../engine/function';
import { suggestion } from '../text/wording';
import { isFreeName, NAME_RULE } from './name';

const KEYS = ['name', 'version', 'description', 'settings', 'messages', 'accepts', 'run'];

function fault(reason: string): TypeError {
  return new TypeError(`defineFunction: ${reason}`);
}

export function requireDefinition(definition: object): void {
  const { name, run, messages = {} } = definition as { name?: unknown; run?: unknown; messages?: object };
  const unknown = Object.keys(definition).find((key) => !KEYS.includes(key));
  if (unknown !== undefined)
    throw fault(`unknown key "${unknown}"; allowed: ${KEYS.join(', ')}.${suggestion(unknown, KEYS)}`);
  if (!isFreeName(name)) throw fault(`${JSON.stringify(name)} cannot be the name of a function. ${NAME_RULE}`);
  if (typeof run !== 'function') throw fault('"run" must be a function.');
  for (const [code, message] of Object.entries(messages)) {
    const { severity, text } = Object(message) as { severity?: unknown; text?: unknown };
    if (!severity || typeof text !== 'string')
      throw fault(`make the message "${code}" with error(), warning() or info().`);
    const [slot] = /(?<!\$)\{(field|file|line|column)\}/.exec(text) ?? [];
    if (slot)
      throw fault(`the slot ${slot} of the message "${code}" has the name of a finding's place; choose another.`);
  }
}

export function requireFunction(fn: unknown): asserts fn is KrmFunction {
  const { run, help } = Object(fn) as Partial<KrmFunction>;
  if (!run || !help)
    throw new TypeError('expected what defineFunction returns, or an import of a module that exports it by default.');
}
