import { posix } from 'node:path';
import { groupOf, Resource } from '../../../krm';
import { getIn, isAbsent, itemsOf, Mapping, type Node, type Path, textIn, textOf } from '../../../yaml';
import type { Files } from '../files';
import type { Entry } from '../reference';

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
  /** For a syncer's object, which acts as one more overlay on that folder. */
  readonly syncer?: { readonly at: Path; readonly namespace: string | undefined };
  /** For a file that does not parse: every word in it that could be a path. */
  readonly words?: readonly string[];
}

const PATCHING_OR_RENAMING = ['patches', 'components', 'replicas', 'namePrefix', 'nameSuffix'];

/** A kustomization, a Component, or the part of a Flux Kustomization or Argo CD Application that has the same keys. */
export class Kustomization {
  readonly holder: Resource;
  readonly path: string;
  readonly folder: string;
  readonly isSyncer: boolean;
  readonly isUnreadable: boolean;
  readonly namespace: string | undefined;
  /** Its resources and bases. For an unreadable one, whatever it may name. */
  readonly resources: readonly Link[];
  readonly components: readonly Link[];
  /** Where its keys stand in the holder. */
  private readonly at: Path;

  constructor(
    readonly files: Files,
    { holder, path, folder, syncer, words }: Origin,
  ) {
    this.holder = holder;
    this.path = path;
    this.folder = folder;
    this.at = syncer?.at ?? [];
    this.isSyncer = syncer !== undefined;
    this.isUnreadable = words !== undefined;
    this.namespace = syncer?.namespace ?? this.text('namespace');
    const resources = syncer ? ['.'] : (words ?? [...this.texts('resources'), ...this.texts('bases')]);
    this.resources = resources.map((written) => this.link(written));
    this.components = this.texts('components').map((written) => this.link(written));
  }

  get(key: string): Node | undefined {
    return getIn(this.holder.node, [...this.at, key]);
  }

  text(key: string): string | undefined {
    const text = textOf(this.get(key));
    return text === '' ? undefined : text;
  }

  texts(key: string): string[] {
    return itemsOf(this.get(key)).flatMap((item) => textOf(item) ?? []);
  }

  /** The items of a list, each with its place for a finding. `what` is one of them in words, such as "a patch". */
  entries(key: string, what: string): [Node, Entry][] {
    return itemsOf(this.get(key)).map((node, position) => [
      node,
      { holder: this.holder, field: [...this.at, key, position], description: this.describe(what) },
    ]);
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
  const [holder = new Resource(Mapping.of([]))] = content.resources;
  const apiVersion = textIn(holder.node, 'apiVersion');
  if (apiVersion !== undefined && groupOf(apiVersion) !== 'kustomize.config.k8s.io') return undefined;
  const words = content.unparsed === undefined ? undefined : (content.unparsed.match(/[\w./-]+/g) ?? []);
  return new Kustomization(files, { holder, path, folder: posix.dirname(path), words });
}
