import { DEFAULT_FLOW, flowValue } from './render';
import { toNode, type Value } from './value';

/** A value as YAML on one line, for a message that shows what to write. */
export function writeInline(value: Value): string {
  return flowValue(toNode(value), DEFAULT_FLOW).join('');
}
