/** Which types propagate, from the settings or from an HNCConfiguration. */
import type { Config } from '../../generated/propagate-objects';
import {
  type Context,
  formatTypeName,
  groupBy,
  groupOf,
  InputError,
  parseTypeName,
  type Resource,
  suggestion,
} from '../../lib/krm';
import { type Kind, KnownKinds } from '../../lib/kube/kinds';
import { textIn } from '../../lib/yaml';
import { HNC } from './hnc';

const MODES = ['propagate', 'ignore', 'remove', 'allowPropagate'] as const;
export type Mode = (typeof MODES)[number];

const BY_DEFAULT = ['Role.rbac.authorization.k8s.io', 'RoleBinding.rbac.authorization.k8s.io'];

interface Entry {
  /** Undefined for any group. */
  readonly group?: string | undefined;
  readonly kind?: string | undefined;
  readonly plural?: string | undefined;
  readonly mode?: string | undefined;
  readonly declaredBy?: Resource;
}

function configuredEntry(type: NonNullable<Config['types']>[number]): Entry {
  if (typeof type !== 'string') return { ...type, group: type.group === 'core' ? '' : type.group };
  const [name = '', ...mode] = type.split(':');
  return { ...parseTypeName(name), mode: mode.join(':').trim() };
}

function hncEntries(items: readonly Resource[]): Entry[] {
  const [declaredBy, second] = items.filter((item) => item.is(HNC, 'HNCConfiguration'));
  if (!declaredBy) return [];
  if (second)
    throw new InputError(
      `${declaredBy.file} and ${second.file} both hold an HNCConfiguration; keep one, or set types.`,
      second,
    );
  return [...declaredBy.list('spec', 'types'), ...declaredBy.list('spec', 'resources')].map((entry) => ({
    group: textIn(entry, 'group') ?? groupOf(textIn(entry, 'apiVersion') ?? ''),
    kind: textIn(entry, 'kind'),
    plural: textIn(entry, 'resource'),
    mode: textIn(entry, 'mode'),
    declaredBy,
  }));
}

function guessPlural(kind: string): string {
  return `${kind
    .toLowerCase()
    .replace(/(?<![aeiou])y$/, 'ie')
    .replace(/(s|x|z|ch|sh)$/, '$1e')}s`;
}

/** The known kinds, and those that only the package's objects show. */
function availableKinds(items: readonly Resource[]): Kind[] {
  const known = new KnownKinds(items);
  const seen = [
    ...groupBy(
      items.filter((item) => item.isDeployable),
      formatTypeName,
    ).values(),
  ].map((objects) => {
    const [{ group, kind }] = objects;
    const namespaced = known.isNamespaced({ group, kind }) ?? objects.some(({ namespace }) => namespace !== '');
    return { group, kind, plural: guessPlural(kind), namespaced };
  });
  return [...new Map([...seen, ...known.all].map((kind) => [formatTypeName(kind), kind])).values()];
}

/** Modes by `Kind.group`. A type that is not in the map is ignored. */
export function readModes({ items, config, report }: Context<Config>): Map<string, Mode> {
  const entries = config.types?.map(configuredEntry) ?? hncEntries(items);
  const available = entries.length > 0 ? availableKinds(items) : [];
  const modes = new Map<string, Mode>();
  for (const { group, kind, plural, mode: word = '', declaredBy } of entries) {
    const name = formatTypeName({ kind: kind ?? plural ?? '', group });
    const warn = (message: string): void => {
      report.warning(message, declaredBy);
    };
    const mode = word === '' ? 'propagate' : MODES.find((each) => each.toLowerCase() === word.toLowerCase());
    if (!mode)
      warn(
        `${name} has the unknown mode "${word}", and is ignored.${suggestion(word, MODES)} Modes: ${MODES.join(', ')}.`,
      );

    const matches = available.filter(
      (each) =>
        each.group === (group ?? each.group) && (kind === undefined ? each.plural === plural : each.kind === kind),
    );
    const usable = matches.filter(({ namespaced }) => namespaced).map(formatTypeName);
    if (matches.length === 0) {
      const hint = suggestion(
        kind ?? plural ?? '',
        available
          .map((each) => (kind === undefined ? each.plural : each.kind))
          .filter((each) => each !== (kind ?? plural)),
      );
      warn(`the type ${name} is unknown, and is ignored until its CRD or its objects are in the package.${hint}`);
    } else if (usable.length === 0)
      warn(`the type ${name} is cluster-scoped, so it cannot propagate; take it off the list.`);
    else if (usable.every((type) => modes.has(type)))
      warn(`the type ${name} is listed twice, and the first entry counts; remove the other.`);
    for (const type of usable) if (!modes.has(type)) modes.set(type, mode ?? 'ignore');
  }
  for (const type of BY_DEFAULT) if (!modes.has(type)) modes.set(type, 'propagate');
  return modes;
}
