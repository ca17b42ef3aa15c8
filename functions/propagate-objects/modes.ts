/** Which types propagate, from the settings or from an HNCConfiguration. */
import type { Config } from '../../generated/propagate-objects';
import { formatTypeName, groupOf, parseTypeName, type Resource, suggestion } from '../../lib/krm';
import { textIn } from '../../lib/yaml';
import { HNC } from './hnc';
import { messages, type Run } from './messages';
import { availableKinds, kindsOfResource, type NamedKind } from './type-names';

const MODES = ['propagate', 'ignore', 'remove', 'allowPropagate'] as const;
export type Mode = (typeof MODES)[number];

const BY_DEFAULT = ['Role.rbac.authorization.k8s.io', 'RoleBinding.rbac.authorization.k8s.io'];

interface Entry {
  /** Undefined for any group. */
  readonly group?: string | undefined;
  readonly kind?: string | undefined;
  /** In place of `kind`, in an HNCConfiguration. */
  readonly resourceName?: string | undefined;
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

function nameOf({ group, kind, resourceName }: Entry): string {
  const name = kind ?? resourceName;
  return name ? formatTypeName({ kind: name, group }) : 'without a name';
}

function modeOf({ report }: Run, entry: Entry): Mode {
  const { mode: word = '', declaredBy: resource } = entry;
  if (word === '') return 'propagate';
  const mode = MODES.find((each) => each.toLowerCase() === word.toLowerCase());
  if (mode) return mode;
  const modes = MODES.join(', ');
  report('unknown-mode', { resource, type: nameOf(entry), mode: word, suggestion: suggestion(word, MODES), modes });
  return 'ignore';
}

/** The namespaced kinds that an entry stands for. */
function kindsOf({ report }: Run, entry: Entry, available: readonly NamedKind[]): NamedKind[] {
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

/** By `Kind.group`. */
export interface Modes {
  /** A type that is not in here is ignored. */
  readonly modes: ReadonlyMap<string, Mode>;
  /** The types whose entry lacks the group or the plural. The first release ignored those, so they delete nothing. */
  readonly namedInShort: ReadonlyMap<string, NamedKind>;
}

function isInFull({ group, kind, resourceName }: Entry, known: NamedKind): boolean {
  return kind !== undefined || (group === known.group && resourceName === known.plural);
}

export function readModes(run: Run): Modes {
  const { items, config, report } = run;
  const entries = config.types?.map(configuredEntry) ?? hncEntries(items);
  const available = entries.length > 0 ? availableKinds(items) : [];
  const listed = entries.map((entry) => {
    const mode = modeOf(run, entry);
    const kinds = kindsOf(run, entry, available);
    return { entry, mode, kinds, inShort: kinds.find((kind) => !isInFull(entry, kind)) };
  });
  const inFullFirst = [...listed.filter(({ inShort }) => !inShort), ...listed.filter(({ inShort }) => inShort)];

  const modes = new Map<string, Mode>();
  const namedInShort = new Map<string, NamedKind>();
  for (const { entry, mode, kinds, inShort } of inFullFirst) {
    const about = { resource: entry.declaredBy, type: nameOf(entry) };
    const types = kinds.map(formatTypeName);
    const newTypes = types.filter((type) => !modes.has(type));
    if (types.length > 0 && newTypes.length === 0) {
      const losesToFullName = inShort && !namedInShort.has(formatTypeName(inShort));
      const winner = losesToFullName ? 'the entry that names it in full' : 'the first entry';
      report('type-listed-twice', { ...about, winner });
    } else if (inShort && BY_DEFAULT.includes(formatTypeName(inShort))) {
      // HNC propagates Roles and RoleBindings whatever its configuration says, so only their full name stops them here.
      if (mode !== 'propagate') report('short-rbac-name', { ...about, group: inShort.group, plural: inShort.plural });
    } else {
      for (const type of newTypes) modes.set(type, mode);
      if (inShort) namedInShort.set(formatTypeName(inShort), inShort);
    }
  }
  for (const type of BY_DEFAULT) if (!modes.has(type)) modes.set(type, 'propagate');
  return { modes, namedInShort };
}
