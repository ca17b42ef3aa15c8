/** An inventory's name, namespace and id. Changing any of them strands or steals objects, so none is ever guessed twice. */
import type { Config } from '../../generated/generate-inventory';
import { type Context, InputError, type Resource } from '../../lib/krm';
import {
  annotationPath,
  type Identity,
  identityOf,
  identityPath,
  rootKptfile,
} from '../../lib/kube/inventory/inventory';
import type { Member } from '../../lib/kube/inventory/members';
import { isLabelValue, isNamespaceName, isObjectName, sha256, toObjectName } from '../../lib/kube/names';
import { getIn } from '../../lib/yaml';

const PACKAGE = 'krm-truce/package';
const PARTS = ['name', 'namespace', 'id'] as const;
const NOTHING: Identity = { name: '', namespace: '', id: '' };

const VALIDITY = {
  name: { isValid: isObjectName, what: 'a DNS subdomain' },
  namespace: { isValid: isNamespaceName, what: 'a DNS label' },
  id: { isValid: isLabelValue, what: 'a label value of at most 63 characters' },
};

function defaultName({ items }: Context<Config>): string {
  const packageName = rootKptfile(items)?.name;
  const name = toObjectName(packageName ?? '');
  if (name !== '') return name;
  const cause =
    packageName === undefined ? 'the package has no Kptfile' : `the package name "${packageName}" gives no valid name`;
  throw new InputError(
    `${cause}, so there is nothing stable to name the inventory after. Set name, or run "truce init".`,
  );
}

function defaultNamespace({ caller }: Context<Config>, members: readonly Member[]): string {
  if (caller.skippedMutator !== undefined) {
    throw new InputError(
      `a new inventory takes its namespace from the objects, but the skipped step "${caller.skippedMutator}" might have changed theirs. Set namespace on this step.`,
    );
  }
  const [only = 'default', ...others] = new Set(members.map(({ namespace }) => namespace).filter(Boolean));
  return others.length === 0 ? only : 'default';
}

/** Fills in the parts that `known` lacks. */
function complete(context: Context<Config>, known: Identity, members: readonly Member[]): Identity {
  const { config } = context;
  const name = known.name || (config.name ?? defaultName(context));
  const namespace = known.namespace || (config.namespace ?? defaultNamespace(context, members));
  return { name, namespace, id: known.id || (config.id ?? sha256(`${namespace}/${name}`).slice(0, 40)) };
}

function warnIfLeftInPipeline({ items, config, report }: Context<Config>): void {
  const kptfile = rootKptfile(items);
  const inline = kptfile?.list('pipeline', 'mutators').some((step) => getIn(step, ['configMap', 'identity']));
  const inFile = items.some((item) => item.kind === 'GenerateInventory' && item.get('spec', 'identity'));
  if (config.identity !== undefined && (inline === true || inFile)) {
    report.warning(
      'identity is meant for one eval. Left in the pipeline it hides the next copy or rename of this package; remove it.',
      kptfile,
    );
  }
}

/** Writes the identity onto the inventory. Returns whether it is one that no cluster has seen. */
export function settleIdentity(context: Context<Config>, inventory: Resource, members: readonly Member[]): boolean {
  const { items, config, report } = context;
  const current = identityOf(inventory);
  const packageName = rootKptfile(items)?.name ?? '';
  const recorded = inventory.text(...annotationPath(inventory, PACKAGE));
  const created = !items.includes(inventory);
  const contradicted = PARTS.find((part) => current[part] !== '' && (config[part] ?? current[part]) !== current[part]);
  const renewed = !created && config.identity === 'new' && (recorded !== packageName || contradicted !== undefined);

  if (recorded !== undefined && packageName !== '' && recorded !== packageName && config.identity === undefined) {
    throw new InputError(
      `this inventory was made for the package "${recorded}", but this is "${packageName}". Two packages with one inventory delete each other's objects. Run "truce eval generate-inventory DIR -- identity=new" once if this is a copy, or the same with identity=keep if it was renamed.`,
      inventory,
      annotationPath(inventory, PACKAGE),
    );
  }
  if (contradicted !== undefined && !renewed) {
    throw new InputError(
      `the config sets ${contradicted} to "${String(config[contradicted])}", but the inventory in ${inventory.file} has "${current[contradicted]}", and changing it would strand the applied objects. Delete the setting; or, if the package was never applied, delete that inventory.`,
      inventory,
      identityPath(inventory, contradicted),
    );
  }

  const identity = complete(context, renewed ? NOTHING : current, members);
  const { name, namespace, id } = identity;
  if (renewed && (id === current.id || (name === current.name && namespace === current.namespace))) {
    throw new InputError(
      `the new identity would share its name and namespace, or its id, with the old one; set another name or id.`,
      inventory,
    );
  }
  for (const part of PARTS) {
    const path = identityPath(inventory, part);
    const { isValid, what } = VALIDITY[part];
    if (!isValid(identity[part])) {
      const remedy = identity[part] === current[part] ? `correct it in ${inventory.file}` : `set ${part}`;
      throw new InputError(
        `the inventory's ${part} "${identity[part]}" is not ${what}; ${remedy}.`,
        created ? undefined : inventory,
        path,
      );
    }
    inventory.set(path, identity[part]);
  }
  if (packageName !== '') inventory.set(annotationPath(inventory, PACKAGE), packageName);

  warnIfLeftInPipeline(context);
  if (id === `${namespace}_${name}`) {
    report.warning(
      `Config Sync takes the id "${id}" for one of its own, and its webhook may deny kpt's changes.`,
      inventory,
    );
  }
  if (created || renewed) {
    report.info(
      `created inventory ${namespace}/${name} with id ${id}. Like a Helm release's, this name and namespace must belong to one package per cluster.`,
      inventory,
    );
  }
  return created || renewed;
}
