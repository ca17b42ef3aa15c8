import { posix } from 'node:path';
import { groupOf, Resource } from '../../krm';
import { child, getIn, isAbsent, itemsOf, Mapping, type Node, type Path, textIn, textOf } from '../../yaml';
import type { Files } from '../layout/files';
import type { KustomizationEntry } from '../../kube/reference';
import { withUsualKeys } from './keys';
import type { Sync } from './syncers';

/** A file, folder or URL that a kustomization names. */
export interface Link {
  readonly written: string;
  /** Where that leads. For a URL, nowhere that exists. */
  readonly path: string;
}

interface Origin {
  readonly holder: Resource;
  /** The holder's file. */
  readonly path: string;
  /** The folder that its paths start from. */
  readonly folder: string;
  /** What it includes, if its own keys do not say. */
  readonly resources?: readonly string[] | undefined;
  readonly sync?: Sync;
  readonly isUnreadable?: boolean;
  readonly text?: string | undefined;
}

const PATCHING_OR_RENAMING = ['patches', 'components', 'replicas', 'namePrefix', 'nameSuffix'];

/** Every word that could be a path. */
function wordsOf(text: string): string[] {
  return text.match(/[\w./-]+/g) ?? [];
}

/**
 * A kustomization or a Component. Two other things take the same form: a syncer's object, which has a kustomization's
 * keys for the folder that it names, and a kustomization that does not parse, which may include whatever it mentions.
 */
export class Kustomization {
  readonly holder: Resource;
  readonly path: string;
  readonly folder: string;
  readonly sync: Sync | undefined;
  readonly isUnreadable: boolean;
  readonly namespace: string | undefined;
  /** Its resources and bases. */
  readonly resources: readonly Link[];
  readonly components: readonly Link[];
  /** Both of these. */
  readonly included: readonly Link[];
  readonly wordsInComments: readonly string[];
  /** Where its keys stand in the holder. */
  private readonly at: Path;
  private readonly keys: Node | undefined;

  constructor(
    readonly files: Files,
    { holder, path, folder, resources, sync, isUnreadable = false, text = '' }: Origin,
  ) {
    this.holder = holder;
    this.path = path;
    this.folder = folder;
    this.sync = sync;
    this.isUnreadable = isUnreadable;
    this.at = sync?.at ?? [];
    const written = getIn(holder.node, this.at);
    this.keys = written && withUsualKeys(written);
    this.namespace = sync?.namespace ?? this.text('namespace');
    this.resources = (resources ?? [...this.texts('resources'), ...this.texts('bases')]).map((each) => this.link(each));
    this.components = this.texts('components').map((each) => this.link(each));
    this.included = [...this.resources, ...this.components];
    this.wordsInComments = (text.match(/#.*/g) ?? []).flatMap(wordsOf);
  }

  get(key: string): Node | undefined {
    return child(this.keys, key);
  }

  text(key: string): string | undefined {
    const text = textOf(this.get(key));
    return text === '' ? undefined : text;
  }

  texts(key: string): string[] {
    return itemsOf(this.get(key)).flatMap((item) => textOf(item) ?? []);
  }

  /** `what` is the entry in words, such as "a patch". */
  entryAt(field: Path, what: string): KustomizationEntry {
    return { holder: this.holder, field: [...this.at, ...field], description: this.describe(what) };
  }

  /** The items of a list, each with its place for a finding. */
  entries(key: string, what: string): [Node, KustomizationEntry][] {
    return itemsOf(this.get(key)).map((node, position) => [node, this.entryAt([key, position], what)]);
  }

  /** As in "a patch in prod/kustomization.yaml". */
  describe(what: string): string {
    return `${what} in ${this.files.show(this.path)}`;
  }

  link(written: string): Link {
    return { written, path: this.files.resolve(this.folder, written) };
  }

  get patchesOrRenames(): boolean {
    return PATCHING_OR_RENAMING.some((key) => !isAbsent(this.get(key)));
  }
}

/** Undefined if the file is missing or holds something else, as when a Flux Kustomization has taken the name. */
export function readKustomization(files: Files, path: string): Kustomization | undefined {
  const content = files.read(path);
  if (!content) return undefined;
  const { text, isUnparsed } = content;
  const holder = content.resources[0] ?? new Resource(Mapping.of([]));
  const apiVersion = textIn(holder.node, 'apiVersion');
  if (apiVersion !== undefined && groupOf(apiVersion) !== 'kustomize.config.k8s.io') return undefined;
  const resources = isUnparsed ? wordsOf(text ?? '') : undefined;
  return new Kustomization(files, {
    holder,
    path,
    folder: posix.dirname(path),
    resources,
    isUnreadable: isUnparsed,
    text,
  });
}

/** `resources` are what the syncer takes from the folder: `.` if that has a kustomization. */
export function asOverlay(files: Files, sync: Sync, folder: string, resources: readonly string[]): Kustomization {
  return new Kustomization(files, { holder: sync.holder, path: sync.path, folder, resources, sync });
}
