/**
 * Kustomizations and plugin configs as plain data. kustomize gets that data as JSON, and not the text that it was read
 * from. So a text that two YAML parsers read differently cannot name a file that was not checked.
 */
import { type Json, toJson, unicodeEscape } from '../../../yaml';
import { Unbuildable } from '../../../appliers/site';
import { isInline } from '../../kustomize/kustomization';
import { documentsIn, objectsOf } from '../objects';

export type Settings = Readonly<Record<string, Json>>;

export const PLUGIN_KEYS = ['generators', 'transformers', 'validators'];

export function isMap(value: Json | undefined): value is Record<string, Json> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** kustomize takes keys in any case. Going through upper case also turns `ſ` into `s`, as Go does. */
export function folded(key: string): string {
  return key.toUpperCase().toLowerCase();
}

/** All that stands at the path of keys, in whatever case. A list stands for its items. */
export function valuesAt(value: Json, ...[key, ...rest]: readonly string[]): Json[] {
  if (Array.isArray(value))
    return value.flatMap((item) => valuesAt(item, ...(key === undefined ? [] : [key, ...rest])));
  if (key === undefined) return [value];
  const entries = isMap(value) ? Object.entries(value) : [];
  return entries.flatMap(([written, inner]) => (folded(written) === folded(key) ? valuesAt(inner, ...rest) : []));
}

export function textsAt(value: Json, ...keys: readonly string[]): string[] {
  return valuesAt(value, ...keys).flatMap((each) => (typeof each === 'string' && each !== '' ? each : []));
}

/** JSON may hold these as they are. YAML refuses them, or takes them for line breaks. */
const UNSAFE_IN_YAML = /[\x7f-\x9f\u2028\u2029\ufeff]/g;

export function textOfSettings(documents: readonly Settings[]): string {
  return documents.map((document) => JSON.stringify(document).replace(UNSAFE_IN_YAML, unicodeEscape)).join('\n---\n');
}

export function pluginConfigsIn(bytes: Buffer, name: string): Settings[] {
  return objectsOf(documentsIn(bytes, name))
    .map(({ node }) => toJson(node))
    .filter(isMap);
}

export function kustomizationOf(bytes: Buffer, path: string): Settings {
  const [document] = documentsIn(bytes, path);
  const settings = document ? toJson(document) : {};
  if (!isMap(settings)) throw new Unbuildable('broken', `${path} holds no map`);

  const asJson = (entry: Json): Json =>
    typeof entry === 'string' && isInline(entry)
      ? textOfSettings(pluginConfigsIn(Buffer.from(entry), `a plugin's config in ${path}`))
      : entry;
  for (const [key, value] of Object.entries(settings)) {
    if (PLUGIN_KEYS.includes(folded(key)) && Array.isArray(value)) settings[key] = value.map(asJson);
  }
  return settings;
}
