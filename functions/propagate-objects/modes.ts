/** Which types propagate, from the settings or from an HNCConfiguration. */
import type { Config } from '../../generated/propagate-objects';
import { formatTypeName, groupOf, parseTypeName, type Resource, suggestion } from '../../lib/krm';
import { textIn } from '../../lib/yaml';
import { HNC } from './hnc';
import { messages, type Run } from './messages';
import { availableKinds, kindsOfResource, type NamedKind } from './type-names';

const MODES = ['propagate', 'ignore', 'remove', 'allowPropagate'] as const;
export type Mode = (typeof MODES)[number];
/** By `Kind.group`. A type that is not in here is ignored. */
export type Modes = ReadonlyMap<string, Mode>;

const BY_DEFAULT = ['Role.rbac.authorization.k8s.io', 'RoleBinding.rbac.authorization.k8s.io'];

interface ListedType {
  /** Undefined for any group. */
  readonly group?: string | undefined;
  readonly kind?: string | undefined;
  /** In place of `kind`, in an HNCConfiguration. */
  readonly resourceName?: string | undefined;
  readonly mode?: string | undefined;
  readonly declaredBy?: Resource;
}

function configuredEntry(type: NonNullable<Config['types']>[number]): ListedType {
  if (typeof type !== 'string') return { ...type, group: type.group === 'core' ? '' : type.group };
  const [name = '', ...mode] = type.split(':');
  return { ...parseTypeName(name), mode: mode.join(':').trim() };
}

function hncEntries(items: readonly Resource[]): ListedType[] {
  const [declaredBy, second] = items.filter((item) => item.is(HNC, 'HNCConfiguration'));
  if (!declaredBy) return [];
  if (second) {
    throw messages.failure('two-hnc-configurations', { resource: second, first: declaredBy.file, second: second.file });
  }
  return [...declaredBy.list('spec', 'types'), ...declaredBy.list('spec', 'resources')].map((entry) => ({
    group: textIn(entry, 'group') ?? groupOf(textIn(entry, 'apiVersion') ?? ''),
    kind: textIn(entry, 'kind'),
    resourceName: textIn(entry, 'resource'),
    mode: textIn(entry, 'mode'),
    declaredBy,
  }));
}

function nameOf({ group, kind, resourceName }: ListedType): string {
  const name = kind ?? resourceName;
  return name ? formatTypeName({ kind: name, group }) : 'without a name';
}

function modeOf({ report }: Run, entry: ListedType): Mode {
  const { mode: word = '', declaredBy: resource } = entry;
  if (word === '') return 'propagate';
  const mode = MODES.find((each) => each.toLowerCase() === word.toLowerCase());
  if (mode) return mode;
  const modes = MODES.join(', ');
  report('unknown-mode', { resource, type: nameOf(entry), mode: word, suggestion: suggestion(word, MODES), modes });
  return 'ignore';
}

/** The namespaced kinds that an entry stands for. */
function kindsOf({ report }: Run, entry: ListedType, available: readonly NamedKind[]): NamedKind[] {
  const { group, kind, resourceName = '' } = entry;
  const about = { resource: entry.declaredBy, type: nameOf(entry) };
  const matches =
    kind === undefined
      ? kindsOfResource(resourceName, group ?? '', available)
      : available.filter((known) => known.group === (group ?? known.group) && known.kind === kind);
  if (kind === undefined && matches.length > 1) {
    report('ambiguous-type', { ...about, groups: matches.map((match) => match.group).join(', ') });
    return [];
  }
  const usable = matches.filter(({ namespaced }) => namespaced);
  if (matches.length === 0) {
    const word = kind ?? resourceName;
    const words = available.map((known) => (kind === undefined ? known.plural : known.kind));
    const otherWords = words.filter((each) => each !== word);
    report('unknown-type', { ...about, suggestion: suggestion(word, otherWords) });
  } else if (usable.length === 0) report('cluster-scoped-type', about);
  return usable;
}

/** HNC propagates Roles and RoleBindings whatever its configuration says, so only their full name stops them here. */
function namesRbacInShort({ group, kind, resourceName }: ListedType, known: NamedKind): boolean {
  const isInFull = kind !== undefined || (group === known.group && resourceName === known.plural);
  return !isInFull && BY_DEFAULT.includes(formatTypeName(known));
}

export function readModes(run: Run): Modes {
  const { items, settings, report } = run;
  const entries = settings.types?.map(configuredEntry) ?? hncEntries(items);
  const available = entries.length > 0 ? availableKinds(items) : [];
  const modes = new Map<string, Mode>();
  for (const entry of entries) {
    const about = { resource: entry.declaredBy, type: nameOf(entry) };
    const mode = modeOf(run, entry);
    const kinds = kindsOf(run, entry, available);
    const newTypes = kinds.map(formatTypeName).filter((type) => !modes.has(type));
    const rbac = kinds.find((kind) => namesRbacInShort(entry, kind));
    if (kinds.length > 0 && newTypes.length === 0) report('type-listed-twice', about);
    else if (!rbac) for (const type of newTypes) modes.set(type, mode);
    else if (mode !== 'propagate') report('short-rbac-name', { ...about, group: rbac.group, plural: rbac.plural });
  }
  for (const type of BY_DEFAULT) if (!modes.has(type)) modes.set(type, 'propagate');
  return modes;
}
