/** HNC's rules on which objects propagate, and where to. */
import type { Resource } from '../../lib/krm';
import { holdsInventory } from '../../lib/kube/inventory/inventory';
import { parseRequirement, type Requirement, termsOf } from '../../lib/kube/label-selector';
import { isNamespaceName } from '../../lib/kube/names';
import { DEPTH_SUFFIX, HNC } from './hnc';
import type { Mode } from './modes';

/** One of HNC's exception annotations that HNC could not read either. The message says what is wrong with it. */
export class UnreadableException extends Error {}

const PREFIX = `propagate.${HNC}/`;
const CA_CONFIG_MAPS = ['kube-root-ca.crt', 'istio-ca-root-cert'];
const OPENSHIFT_MARK = 'openshift.io/description';
const RANCHER_MARK = 'cattle.io/creator';

/** Why no annotation can make the object propagate, if so, as what follows "because". */
export function builtInExclusion(object: Resource): string | undefined {
  const secretType = object.is('', 'Secret') ? object.text('type') : undefined;
  if (object.group === HNC) return "it is one of HNC's own objects";
  if (holdsInventory(object)) return 'it holds an inventory';
  if (object.list('metadata', 'finalizers').length > 0) return 'it has finalizers';
  if (secretType === 'kubernetes.io/service-account-token') return "it is a service account's token";
  if (secretType === 'helm.sh/release.v1') return 'it stores a Helm release';
  if (object.is('', 'ConfigMap') && CA_CONFIG_MAPS.includes(object.name)) return 'each namespace gets its own';
  if (object.annotation(OPENSHIFT_MARK) !== undefined) return `it has OpenShift's annotation ${OPENSHIFT_MARK}`;
  if (object.label(RANCHER_MARK) === 'norman') return `it has Rancher's label ${RANCHER_MARK}=norman`;
  if (object.label(`${HNC}/inherited-from`) !== undefined) return "it is one of HNC's own copies";
  return undefined;
}

/** HNC refuses `!=`, `<` and `>`. */
function requirement(term: string): Requirement {
  const parsed = term.includes('!=') ? undefined : parseRequirement(term);
  if (!parsed) {
    const known = 'key, !key, =, ==, in and notin, with valid label keys and values';
    throw new UnreadableException(`select has the term "${term}", but HNC knows only ${known}`);
  }
  return parsed;
}

/** A name stands for its whole subtree, which is what its depth label marks. */
function treeTerms(selector: string): string[] {
  const names = selector === '' ? [] : selector.split(',').map((name) => name.trim());
  const invalid = names.find((name) => !isNamespaceName(name.replace(/^!/, '')));
  if (invalid !== undefined) throw new UnreadableException(`treeSelect has "${invalid}", which is no namespace name`);
  if (names.filter((name) => !name.startsWith('!')).length > 1)
    throw new UnreadableException('treeSelect has more than one name without "!"');
  return names.map((name) => name + DEPTH_SUFFIX);
}

/** As Go reads a boolean, which allows no space around it. */
function flag(name: string, value: string): boolean {
  if (['1', 't', 'T', 'true', 'True', 'TRUE'].includes(value)) return true;
  if (['', '0', 'f', 'F', 'false', 'False', 'FALSE'].includes(value)) return false;
  throw new UnreadableException(`${name} is ${JSON.stringify(value)}, but must be exactly true or false`);
}

/** What a source asks of a destination's labels; undefined if it goes nowhere. May throw an UnreadableException. */
export function selectorOf(source: Resource, mode: Mode): Requirement[] | undefined {
  const read = (name: string): string => source.annotation(PREFIX + name) ?? '';
  const requirements = [...termsOf(read('select').trim()), ...treeTerms(read('treeSelect'))].map(requirement);
  const asksToPropagate = flag('all', read('all')) || requirements.length > 0;
  if (flag('none', read('none')) || (mode === 'allowPropagate' && !asksToPropagate)) return undefined;
  return requirements;
}
