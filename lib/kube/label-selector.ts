/** Label selectors, as a manifest has them and in their string form, such as `tier in (gold, tin), !legacy`. */
import type { Resource } from '../krm';
import { child, entriesOf, itemsOf, type Node, textIn, textOf } from '../yaml';
import { isLabelValue, isObjectName } from './names';

export interface Requirement {
  readonly key: string;
  /** Whether it fails where the key is missing. */
  readonly needsKey: boolean;
  /** The values that it names, if any. */
  readonly values: readonly string[] | undefined;
  /** Takes the key's value; undefined where the key is missing. */
  readonly holds: (value: string | undefined) => boolean;
}

const TERM = /^(!)?\s*([\w./-]+)(?:\s*(==?|!=)\s*([\w.-]*)|\s+(in|notin)\s*\(([\w.\s,-]*)\))?$/;

/** Whether Kubernetes takes the text for the key of a label or an annotation: a name, with or without a DNS prefix. */
export function isMetadataKey(text: string): boolean {
  const slash = text.indexOf('/');
  return isLabelValue(text.slice(slash + 1)) && (slash < 0 || isObjectName(text.slice(0, slash)));
}

export function fitsInLabel(value: string): boolean {
  return value === '' || isLabelValue(value);
}

/** Splits at the commas outside parentheses. */
export function termsOf(selector: string): string[] {
  const withCommas = selector === '' ? [] : (`${selector},`.match(/(?:\([^()]*\)|[^,])*,/g) ?? []);
  return withCommas.map((term) => term.slice(0, -1).trim());
}

/** Undefined for anything but `key`, `!key`, `=`, `==`, `!=`, `in` and `notin`, and for what no label could hold. */
export function parseRequirement(term: string): Requirement | undefined {
  const [, negation, key, comparison, value, setOperator, list] = TERM.exec(term) ?? [];
  const values = value === undefined ? list?.split(',').map((each) => each.trim()) : [value];
  if (key === undefined || (negation && values)) return undefined;
  if (!isMetadataKey(key) || values?.every(fitsInLabel) === false) return undefined;
  const wantsMatch = negation === undefined && comparison !== '!=' && setOperator !== 'notin';
  return {
    key,
    needsKey: wantsMatch,
    values,
    holds: (found) => (found !== undefined && (values?.includes(found) ?? true)) === wantsMatch,
  };
}

function meets(object: Resource, expression: Node): boolean {
  const value = object.label(textIn(expression, 'key') ?? '');
  const operator = textIn(expression, 'operator');
  if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
  const isListed = value !== undefined && itemsOf(child(expression, 'values')).some((each) => textOf(each) === value);
  return isListed === (operator === 'In');
}

/** By `matchLabels` and `matchExpressions`. A selector with neither selects every object. */
export function isSelectedBy(selector: Node | undefined, object: Resource): boolean {
  return (
    entriesOf(child(selector, 'matchLabels')).every(([key, value]) => object.label(key) === textOf(value)) &&
    itemsOf(child(selector, 'matchExpressions')).every((expression) => meets(object, expression))
  );
}
