/** Names the mistakes that a compiler would, for authors who have none or have not asked it. */
import type { KrmFunction } from '../engine/function';
import { isFunctionName } from '../krm/skip';
import { suggestion } from '../text/wording';

const KEYS = ['name', 'version', 'description', 'settings', 'messages', 'accepts', 'run'];

function fault(reason: string): TypeError {
  return new TypeError(`defineFunction: ${reason}`);
}

export function requireDefinition(definition: object): void {
  const { name, run, messages = {} } = definition as { name?: unknown; run?: unknown; messages?: object };
  const unknown = Object.keys(definition).find((key) => !KEYS.includes(key));
  if (unknown !== undefined)
    throw fault(`unknown key "${unknown}"; allowed: ${KEYS.join(', ')}.${suggestion(unknown, KEYS)}`);
  if (typeof name !== 'string' || !isFunctionName(name) || name.startsWith('truce-')) {
    throw fault(
      `the name ${JSON.stringify(name)} must be lower-case words with dashes, such as "min-replicas", and not start with "truce-".`,
    );
  }
  if (typeof run !== 'function') throw fault('"run" must be a function.');
  for (const [code, message] of Object.entries(messages)) {
    const { severity, text } = Object(message) as { severity?: unknown; text?: unknown };
    if (!severity || typeof text !== 'string')
      throw fault(`make the message "${code}" with error(), warning() or info().`);
  }
}

export function requireFunction(fn: unknown): asserts fn is KrmFunction {
  const { run, help } = Object(fn) as Partial<KrmFunction>;
  if (!run || !help)
    throw new TypeError('expected what defineFunction returns, or an import of a module that exports it by default.');
}
