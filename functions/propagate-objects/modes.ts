/** Which types propagate, from the settings or from an HNCConfiguration. */
import type { Config } from '../../generated/propagate-objects';
import { formatTypeName, groupBy, groupOf, parseTypeName, type Resource, suggestion } from '../../lib/krm';
import { type Kind, KnownKinds } from '../../lib/kube/kinds';
import { textIn } from '../../lib/yaml';
import { HNC } from './hnc';
import { messages, type Run } from './messages';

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
  if (second) {
    throw messages.failure('two-hnc-configurations', { resource: second, first: declaredBy.file, second: second.file });
  }
  return [...declaredBy.list('spec', 'types'), ...declaredBy.list('spec', 'resources')].map((entry) => ({
    group: textIn(entry, 'group') ?? groupOf(textIn(entry, 'apiVersion') ?? ''),
    kind: textIn(entry, 'kind'),
    plural: textIn(entry, 'resource'),
    mode: textIn(entry, 'mode'),
    declaredBy,
  }));
}

/** As in `policies`, `ingresses` and `pools`. */
function guessPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(?<![aeiou])y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

/** The known kinds, and those that only the package's objects show. */
function availableKinds(items: readonly Resource[]): Kind[] {
  const known = new KnownKinds(items);
  const deployable = items.filter((item) => item.isDeployable);
  const seen = [...groupBy(deployable, formatTypeName).values()].map((objects) => {
    const [{ group, kind }] = objects;
    const namespaced = known.isNamespaced({ group, kind }) ?? objects.some(({ namespace }) => namespace !== '');
    return { group, kind, plural: guessPlural(kind), namespaced };
  });
  return [...new Map([...seen, ...known.all].map((kind) => [formatTypeName(kind), kind])).values()];
}

function nameOf({ group, kind, plural }: Entry): string {
  return formatTypeName({ kind: kind ?? plural ?? '', group });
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

/** The namespaced types that an entry stands for, as `Kind.group`. */
function typesOf({ report }: Run, entry: Entry, available: readonly Kind[]): string[] {
  const about = { resource: entry.declaredBy, type: nameOf(entry) };
  const word = entry.kind ?? entry.plural ?? '';
  const wordFor = (known: Kind): string => (entry.kind === undefined ? known.plural : known.kind);
  const matches = available.filter((known) => known.group === (entry.group ?? known.group) && wordFor(known) === word);
  const usable = matches.filter(({ namespaced }) => namespaced);
  if (matches.length === 0) {
    const otherWords = available.map(wordFor).filter((each) => each !== word);
    report('unknown-type', { ...about, suggestion: suggestion(word, otherWords) });
  } else if (usable.length === 0) report('cluster-scoped-type', about);
  return usable.map(formatTypeName);
}

/** Modes by `Kind.group`. A type that is not in the map is ignored. */
export function readModes(run: Run): Map<string, Mode> {
  const { items, config, report } = run;
  const entries = config.types?.map(configuredEntry) ?? hncEntries(items);
  const available = entries.length > 0 ? availableKinds(items) : [];
  const modes = new Map<string, Mode>();
  for (const entry of entries) {
    const mode = modeOf(run, entry);
    const types = typesOf(run, entry, available);
    const newTypes = types.filter((type) => !modes.has(type));
    if (types.length > 0 && newTypes.length === 0) {
      report('type-listed-twice', { resource: entry.declaredBy, type: nameOf(entry) });
    }
    for (const type of newTypes) modes.set(type, mode);
  }
  for (const type of BY_DEFAULT) if (!modes.has(type)) modes.set(type, 'propagate');
  return modes;
}
