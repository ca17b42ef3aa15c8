/** One side of a change, as far as units are built from it. */
import type { Site } from '../../../lib/appliers/site';
import type { UnitKind } from '../../../lib/appliers/unit';
import { UNIT_KINDS } from '../../../lib/appliers/unit-kinds';
import { memoized, once, type Resource } from '../../../lib/krm';
import {
  type Build,
  type Care,
  type Checkout,
  type Trace,
  type Tree,
  unlessUnreadable,
  type Workshop,
} from '../../../lib/repo';
import type { DefinitionFinder } from '../../../lib/kube/schemas';
import { Layout } from '../../../lib/repo/layout/layout';
import type { Node } from '../../../lib/yaml';
import { MANIFEST_EXTENSION } from '../../../lib/repo/layout/files';
import { roleByPath } from '../../../lib/repo/layout/roles';
import type { Kustomizations } from '../../../lib/repo/kustomize/graph';
import type { RepositoryFiles } from '../../../lib/repo/repository-files';
import type { Subject, Traces } from './traces';

/** Finding things by their text spares building every unit to see what is in it. Files go by their absolute paths. */
export interface Side {
  trace(build: Build, find: Site['find'], subject: Subject): Promise<Trace>;
  build(build: Build, find: Site['find'], care: Care): Promise<readonly Resource[]>;
  /** The kinds of unit whose objects the file may hold. */
  unitKindsIn(file: string): readonly UnitKind[];
  /** The files that may define or generate an object of this kind that mentions this name. */
  filesDefining(kind: string, name: string): readonly string[];
  wordsIn(file: string): readonly string[];
  /** As the file has them, with no overlay. None for a patch or a chart's template. */
  objectsIn(file: string): readonly Resource[];
  /** Whatever the file is. None if it does not parse. */
  documentsIn(file: string): readonly Node[];
  /** The CRDs that any file has. */
  readonly definitionsOf: DefinitionFinder;
}

export function unitKindOf(object: Resource): UnitKind | undefined {
  return UNIT_KINDS.find(({ group, kind }) => object.kind === kind && object.group === group);
}

/** What may be an object's name. */
const WORD = /[\w-]+(\.[\w-]+)*/g;

export class RepositorySide implements Side {
  readonly tree: Tree;
  readonly files: RepositoryFiles;
  readonly kustomizations: Kustomizations;
  readonly definitionsOf: DefinitionFinder;

  private readonly textOf = memoized((file: string) => unlessUnreadable(() => this.tree.read(file).toString()) ?? '');

  /** The files that may hold a syncer's object, with the kinds that each mentions. */
  readonly holderFiles = once(() => {
    const files = this.files.mayHoldGroups([...new Set(UNIT_KINDS.map(({ group }) => group))]);
    const isMentioned = (text: string, { group, kind }: UnitKind): boolean =>
      text.includes(`${group}/v`) && text.includes(kind);
    const kindsByFile = files.map(
      (file) => [file, UNIT_KINDS.filter((kind) => isMentioned(this.textOf(file), kind))] as const,
    );
    return new Map(kindsByFile.filter(([, kinds]) => kinds.length > 0));
  });

  private readonly definersByWord = memoized((kind: string) => {
    const generator = `${kind.charAt(0).toLowerCase()}${kind.slice(1)}Generator:`;
    // A reference has a kind too, but further in.
    const definition = new RegExp(String.raw`(^|^\uFEFF|^\{.*|")kind"?: *["']?${kind}\b|^${generator}`, 'm');
    const byWord = new Map<string, string[]>();
    for (const file of this.files.mentioning([kind, generator])) {
      if (!definition.test(this.textOf(file))) continue;
      for (const word of this.wordsIn(file)) {
        const files = byWord.get(word) ?? [];
        files.push(file);
        byWord.set(word, files);
      }
    }
    return byWord;
  });

  constructor(
    readonly checkout: Checkout,
    readonly top: string,
    private readonly workshop: Workshop,
    private readonly traces?: Traces,
  ) {
    this.tree = checkout.tree;
    this.files = checkout.filesAround(top);
    this.kustomizations = checkout.kustomizationsAround({ root: top, files: [] });
    this.definitionsOf = new Layout([], this.kustomizations, () => undefined).definitionsOf;
  }

  trace(build: Build, find: Site['find'], subject: Subject): Promise<Trace> {
    const makeTrace = (finder: Site['find']): Promise<Trace> => this.workshop.trace(this.tree, build, finder);
    return this.traces?.of(subject, find, makeTrace) ?? makeTrace(find);
  }

  build(build: Build, find: Site['find'], care: Care): Promise<readonly Resource[]> {
    return this.workshop.build(this.tree, build, find, care);
  }

  unitKindsIn(file: string): readonly UnitKind[] {
    return this.holderFiles().get(file) ?? [];
  }

  filesDefining(kind: string, name: string): readonly string[] {
    return this.definersByWord(kind).get(name) ?? [];
  }

  readonly wordsIn = memoized((file: string) => [...new Set(this.textOf(file).match(WORD))]);

  documentsIn(file: string): readonly Node[] {
    return (MANIFEST_EXTENSION.test(file) ? this.files.read(file)?.documents : undefined) ?? [];
  }

  objectsIn(file: string): readonly Resource[] {
    const holdsObjects = roleByPath(this.kustomizations, file)?.holdsObjects ?? true;
    return (holdsObjects ? this.files.read(file)?.resources : undefined) ?? [];
  }
}
