/** Label selectors in their string form, such as `tier in (gold, tin), !legacy`. */

export interface Requirement {
  readonly key: string;
  /** Takes the key's value; undefined where the key is missing. */
  readonly holds: (value: string | undefined) => boolean;
}

const TERM = /^(!)?\s*([\w./-]+)(?:\s*(==?|!=)\s*([\w.-]*)|\s+(in|notin)\s*\(([\w.\s,-]*)\))?$/;

/** Splits at the commas outside parentheses. */
export function termsOf(selector: string): string[] {
  const withCommas = selector === '' ? [] : (`${selector},`.match(/(?:\([^()]*\)|[^,])*,/g) ?? []);
  return withCommas.map((term) => term.slice(0, -1).trim());
}

/** Undefined for anything but `key`, `!key`, `=`, `==`, `!=`, `in` and `notin`. */
export function parseRequirement(term: string): Requirement | undefined {
  const [, negation, key, comparison, value, setOperator, list] = TERM.exec(term) ?? [];
  const values = value === undefined ? list?.split(',').map((each) => each.trim()) : [value];
  if (key === undefined || (negation && values)) return undefined;
  const wantsMatch = negation === undefined && comparison !== '!=' && setOperator !== 'notin';
  return { key, holds: (found) => (found !== undefined && (values?.includes(found) ?? true)) === wantsMatch };
}
