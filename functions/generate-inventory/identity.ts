/** An inventory's name, namespace and id. Changing any of them strands or steals objects, so each is worked out only once. */
import { settings as declared } from '../../generated/generate-inventory';
import { byText, type Resource, shellCommand } from '../../lib/krm';
import {
  annotationPath,
  collide,
  type Identity,
  identityOf,
  identityPath,
  rootKptfile,
} from '../../lib/kube/inventory/inventory';
import type { Member } from '../../lib/kube/inventory/members';
import { PACKAGE } from '../../lib/kube/keys';
import { isLabelValue, isNamespaceName, isObjectName, sha256, toObjectName } from '../../lib/kube/names';
import { idKey } from '../../lib/kube/object-id';
import { getIn } from '../../lib/yaml';
import { messages, type Run } from './messages';

const ID_DIGITS = 40;
const PARTS = ['name', 'namespace', 'id'] as const;
const NOTHING: Identity = { name: '', namespace: '', id: '' };

const VALIDITY = {
  name: { isValid: isObjectName, expected: 'a DNS subdomain' },
  namespace: { isValid: isNamespaceName, expected: 'a DNS label' },
  id: { isValid: isLabelValue, expected: 'a label value of at most 63 characters' },
};

function defaultName({ items }: Run): string {
  const packageName = rootKptfile(items)?.name;
  const name = toObjectName(packageName ?? '');
  if (name !== '') return name;
  const reason =
    packageName === undefined ? 'the package has no Kptfile' : `the package name "${packageName}" gives no valid name`;
  throw messages.failure('no-inventory-name', { reason });
}

function defaultNamespace({ caller, layout }: Run, members: readonly Member[]): string {
  if (caller.skippedMutator !== undefined) {
    throw messages.failure('no-inventory-namespace', { step: caller.skippedMutator });
  }
  // A template's or a patch's namespace says nothing about where the package lives.
  const real = members.filter(({ resource }) => layout.holdsObjects(resource) && !resource.namespace.includes('{{'));
  const [only = 'default', ...others] = new Set(real.map(({ namespace }) => namespace).filter(Boolean));
  return others.length === 0 ? only : 'default';
}

/**
 * Packages in different repositories may come to one name and namespace. With one id too, an apply of either would prune
 * the other's objects; with different ids, kpt refuses the second. Their members are what tells them apart.
 */
function defaultId(namespace: string, name: string, members: readonly Member[]): string {
  const memberKeys = [...new Set(members.map(idKey))].sort(byText);
  return sha256([`${namespace}/${name}`, ...memberKeys].join('\n')).slice(0, ID_DIGITS);
}

/** Fills in the parts that `known` lacks. */
function complete(run: Run, known: Identity, members: readonly Member[]): Identity {
  const { settings } = run;
  const name = known.name || (settings.name ?? defaultName(run));
  const namespace = known.namespace || (settings.namespace ?? defaultNamespace(run, members));
  return { name, namespace, id: known.id || (settings.id ?? defaultId(namespace, name, members)) };
}

function warnIfLeftInPipeline({ items, settings, report }: Run): void {
  const kptfile = rootKptfile(items);
  const inline = kptfile?.list('pipeline', 'mutators').some((step) => getIn(step, ['configMap', 'identity']));
  const inFile = items.some((item) => item.kind === 'GenerateInventory' && item.nodeAt('spec', 'identity'));
  if (settings.identity !== undefined && (inline === true || inFile))
    report('identity-in-pipeline', { resource: kptfile });
}

/** `eval` reads no Kptfile, and without the step's settings would make an inventory that the next render refuses. */
function renewalCommand({ settings, caller }: Run): string {
  const given = Object.entries(settings).filter(([key, value]) => value !== declared.schema.properties?.[key]?.default);
  const words = given.map(([key, value]) => `${key}=${String(value)}`);
  const folder = caller.folder?.replace(/^-/, './-') ?? 'DIR';
  return shellCommand(['truce', 'eval', declared.name, folder, '--', 'identity=new', ...words]);
}

/** Whether an existing inventory gets a new identity. Throws if the package or the config no longer fits the old one. */
function isRenewed(run: Run, inventory: Resource): boolean {
  const { items, settings } = run;
  const current = identityOf(inventory);
  const packageName = rootKptfile(items)?.name ?? '';
  const field = annotationPath(inventory, PACKAGE);
  const recorded = inventory.text(...field);
  const contradicted = PARTS.find(
    (part) => current[part] !== '' && settings[part] !== undefined && settings[part] !== current[part],
  );
  if (settings.identity === 'new') return recorded !== packageName || contradicted !== undefined;

  const wasMadeForAnother = recorded !== undefined && packageName !== '' && recorded !== packageName;
  if (wasMadeForAnother && settings.identity === undefined) {
    const command = renewalCommand(run);
    throw messages.failure('copied-inventory', { resource: inventory, field, recorded, current: packageName, command });
  }
  if (contradicted === undefined) return false;
  throw messages.failure('identity-contradicted', {
    resource: inventory,
    field: identityPath(inventory, contradicted),
    part: contradicted,
    wanted: String(settings[contradicted]),
    holder: inventory.file,
    current: current[contradicted],
  });
}

function writeIdentity({ items }: Run, inventory: Resource, identity: Identity): void {
  for (const part of PARTS) {
    const field = identityPath(inventory, part);
    const value = identity[part];
    const { isValid, expected } = VALIDITY[part];
    if (!isValid(value)) {
      const remedy = value === inventory.text(...field) ? `Correct it in ${inventory.file}.` : `Set ${part}.`;
      const resource = items.includes(inventory) ? inventory : undefined;
      throw messages.failure('invalid-identity', { resource, field, part, value, expected, remedy });
    }
    inventory.set(field, value);
  }
  const packageName = rootKptfile(items)?.name ?? '';
  if (packageName !== '') inventory.set(annotationPath(inventory, PACKAGE), packageName);
}

/** Writes the identity onto the inventory. Returns whether it is one that no cluster has seen. */
export function settleIdentity(run: Run, inventory: Resource, members: readonly Member[]): boolean {
  const { items, report } = run;
  const current = identityOf(inventory);
  const created = !items.includes(inventory);
  const renewed = !created && isRenewed(run, inventory);
  const identity = complete(run, renewed ? NOTHING : current, members);
  if (renewed && collide(identity, current)) throw messages.failure('identity-not-new', { resource: inventory });
  writeIdentity(run, inventory, identity);

  const { name, namespace, id } = identity;
  warnIfLeftInPipeline(run);
  if (id === `${namespace}_${name}`) report('config-sync-id', { resource: inventory, id });
  if (created || renewed) report('inventory-created', { resource: inventory });
  return created || renewed;
}
