import { posix } from 'node:path';
import type { SyncedFolder } from '../../appliers';
import { groupOf, Resource } from '../../krm';
import { child, getIn, itemsOf, Mapping, type Node, type Path, textIn, textOf } from '../../yaml';
import type { Files } from '../layout/files';
import type { KustomizationEntry } from '../../kube/reference';
import { withUsualKeys } from './keys';

/** A file, folder or URL that a kustomization names. */
export interface Link {
  readonly written: string;
  /** Where that leads. For a URL, nowhere that exists. */
  readonly path: string;
}

/** What a kustomization's keys do not say. */
interface Origin {
  /** What it includes, in place of its own lists. */
  readonly resources?: readonly string[] | undefined;
  readonly sync?: SyncedFolder;
  readonly isUnreadable?: boolean;
  readonly text?: string | undefined;
}

/** Where kustomize takes a path, it often takes the file's content too. No path has a line break or a key. */
export function isInline(written: string): boolean {
  return /\n|: |^\s*[{[]/.test(written);
}

/** Every word that could be a path. */
function wordsOf(text: string): string[] {
  return text.match(/[\w./-]+/g) ?? [];
}

/**
 * A kustomization or a Component. Two other things take the same form: a syncer's object, which has a kustomization's
 * keys for the folder that it names, and a kustomization that does not parse, which may include whatever it mentions.
 */
export class Kustomization {
  readonly sync: SyncedFolder | undefined;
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
    readonly holder: Resource,
    /** The holder's file. */
    readonly path: string,
    /** The folder that its paths start from. */
    readonly folder: string,
    { resources, sync, isUnreadable = false, text = '' }: Origin,
  ) {
    this.sync = sync;
    this.isUnreadable = isUnreadable;
    this.at = sync?.at ?? [];
    const written = sync?.keys ?? getIn(holder.node, this.at);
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
    const origin = this.sync?.originOf?.(String(field[0]));
    if (!origin) return { holder: this.holder, field: [...this.at, ...field], description: this.describe(what) };
    const { file, at } = origin;
    return { holder: file.content, field: [...at, ...field], description: this.describe(what, file.path) };
  }

  /** The items of a list, each with its place for a finding. */
  entries(key: string, what: string): [Node, KustomizationEntry][] {
    return itemsOf(this.get(key)).map((node, position) => [node, this.entryAt([key, position], what)]);
  }

  /** As in "a patch in prod/kustomization.yaml". */
  describe(what: string, path = this.path): string {
    return `${what} in ${this.files.show(path)}`;
  }

  link(written: string): Link {
    return { written, path: this.files.resolve(this.folder, written) };
  }

  /** The documents of a file that it names; undefined if that is out of sight or does not parse. */
  documentsAt(written: string): readonly Node[] | undefined {
    return this.files.read(this.link(written).path)?.documents;
  }
}

/** Undefined if the file is missing or holds something else, as when a Flux Kustomization has taken the name. */
export function readKustomization(files: Files, path: string): Kustomization | undefined {
  const content = files.read(path);
  if (!content) return undefined;
  const { text } = content;
  const isUnreadable = content.documents === undefined;
  const holder = content.resources[0] ?? new Resource(Mapping.of([]));
  const apiVersion = textIn(holder.node, 'apiVersion');
  if (apiVersion !== undefined && groupOf(apiVersion) !== 'kustomize.config.k8s.io') return undefined;
  const resources = isUnreadable ? wordsOf(text ?? '') : undefined;
  return new Kustomization(files, holder, path, posix.dirname(path), { resources, isUnreadable, text });
}
