/** One item of a function's output: which object it is, where it goes, and what it holds. */
import { posix } from 'node:path';
import { ANNOTATIONS, isTransient, Resource } from '../../krm';
import { ID, INDEX, LEGACY_ID, LEGACY_INDEX, LEGACY_PATH, PACKAGE_PATH, PATH } from '../../krm/annotations';
import { MANIFEST_EXTENSION } from '../../repo/layout/files';
import { KPTFILE } from '../../repo';
import { entriesOf, getIn, Mapping, type Node } from '../../yaml';
import { usualFileOf } from '../item-set';
import { OutputFault } from './messages';
import type { Placement, SentItem } from './request';
import { describeItem } from './response';

function withoutKey(map: Mapping, key: string): Mapping {
  return map.filter((each) => each !== key);
}

/** A map that has only been made to hold the annotations goes again, or is once more the `{}` or null that it was. */
function withChild(parent: Mapping, key: string, child: Mapping, was: Node | undefined): Mapping {
  if (child.size > 0) return parent.with(key, child);
  return was && entriesOf(was).length === 0 ? parent.with(key, was) : withoutKey(parent, key);
}

function requireInside(base: string, path: string): string {
  const names = posix.normalize(path).split('/');
  if (names[0] === '..' || names[0] === '' || path.includes('\\')) {
    throw new OutputFault(`It names the path "${path}", which leads out of the package.`);
  }
  const isManifest = MANIFEST_EXTENSION.test(path) || names.at(-1) === KPTFILE;
  if (!isManifest || names.some((name) => name.toLowerCase() === '.git') || /\p{Cc}/u.test(path)) {
    throw new OutputFault(`It names the path "${path}", where truce would not find a manifest.`);
  }
  return posix.join(base, path);
}

export class ReturnedItem {
  /** As it was printed, with the annotations. */
  readonly object: Resource;
  /** The item that it is, or is a clone of. */
  origin: SentItem | undefined;

  constructor(node: Node) {
    if (!(node instanceof Mapping)) throw new OutputFault(`There is no object in ${describeItem(node)}.`);
    this.object = new Resource(node);
  }

  /** Two annotations say each thing. A function may change either, but not both in different ways. */
  private stated(key: string, legacyKey: string, asSent: string | undefined): string | undefined {
    const values = [key, legacyKey].flatMap((each) => this.object.annotation(each) ?? []).filter(Boolean);
    const [changed, other] = new Set(values.filter((value) => value !== asSent));
    if (other !== undefined)
      throw new OutputFault(`The annotations ${key} and ${legacyKey} disagree in ${this.toString()}.`);
    return changed ?? values[0];
  }

  get id(): string | undefined {
    return this.object.annotation(ID) ?? this.object.annotation(LEGACY_ID);
  }

  get index(): string | undefined {
    return this.stated(INDEX, LEGACY_INDEX, this.origin?.index);
  }

  /** A kustomization needs no name, and nor does what came without one. */
  requireIdentity(): void {
    const { apiVersion, kind, name, isToolFile } = this.object;
    const needsName = !isToolFile && this.origin?.resource.name !== '';
    const missing = Object.entries({ apiVersion, kind, ...(needsName && { name }) }).find(([, value]) => value === '');
    if (missing) throw new OutputFault(`There is no ${missing[0]} in ${this.toString()}.`);
  }

  /** The folder of its own package, from the step's. */
  package({ packageFolder }: Placement): string {
    const ownFolder = this.object.annotation(PACKAGE_PATH);
    if (!packageFolder || !ownFolder) return '.';
    const folder = posix.relative(packageFolder, ownFolder) || '.';
    if (folder.split('/')[0] === '..')
      throw new OutputFault(`It names the package "${ownFolder}", which is not this one.`);
    return folder;
  }

  /** Its file, from the step's package. Without a path it gets the one that kpt would give it. */
  file(placement: Placement): string {
    const { object, origin } = this;
    const path = this.stated(PATH, LEGACY_PATH, origin?.path);
    if (origin && path !== undefined && path === origin.path) return posix.join(origin.base, path);

    const usualPath = posix.join(placement.configFolder ?? '.', usualFileOf(object));
    return requireInside(this.package(placement), path ?? usualPath);
  }

  /** Without the orchestrator's annotations, but for those that stand in the file. */
  get content(): Mapping {
    const { node } = this.object;
    const was = this.origin?.resource.node;
    const metadata = node.get('metadata');
    if (!(metadata instanceof Mapping)) return node;
    const printed = metadata.get('annotations') ?? Mapping.of([]);
    if (!(printed instanceof Mapping)) return node;

    const own = printed.entries().filter(([key]) => !isTransient(key));
    const inFile = entriesOf(getIn(was, ANNOTATIONS)).filter(([key]) => isTransient(key));
    const annotations = Mapping.of([...own, ...inFile], printed);
    const cleaned = withChild(metadata, 'annotations', annotations, getIn(was, ANNOTATIONS));
    return withChild(node, 'metadata', cleaned, was?.get('metadata'));
  }

  toString(): string {
    return describeItem(this.object.node);
  }
}
