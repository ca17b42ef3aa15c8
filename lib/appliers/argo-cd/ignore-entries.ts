/** Reads the entries of an Application's `ignoreDifferences`. */
import { InputError, type Resource } from '../../krm';
import { compileFieldPath } from '../../kube/retention/paths/field-path';
import type { Node, Path } from '../../yaml';
import { settingIn } from './settings';

export function isAbout(entry: Node, { group, kind, name }: Resource, namespace: string | undefined): boolean {
  const fits = (key: string, value: string | undefined, wildcard: string): boolean =>
    [value, wildcard].includes(settingIn(entry, key) ?? '');
  return (
    fits('group', group, '*') && fits('kind', kind, '*') && fits('namespace', namespace, '') && fits('name', name, '')
  );
}

/** Undefined for an expression that uses more of jq than paths and `select`. */
export function fieldsNamedBy(expression: string, object: Resource): Path[] | undefined {
  try {
    return compileFieldPath(expression, 'ignoreDifferences').find(object.node);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
