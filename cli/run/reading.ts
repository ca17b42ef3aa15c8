/** Reads a listing's files, and keeps account of those that give no objects. */
import { basename, join } from 'node:path';
import { enclosingPackage, type Result, resultOf } from '../../lib/krm';
import { MAX_INPUT_BYTES, MAX_INPUT_TEXT } from '../../lib/krm/stdio';
import type { Kustomizations } from '../../lib/kube/layout/kustomize/graph';
import { KUSTOMIZATION, type Role, roleByPath } from '../../lib/kube/layout/roles';
import { KPTFILE } from '../files/discover';
import type { Listing } from '../files/listing';
import { slashed } from '../files/paths';
import { type ParsedFiles, readIfKrm, Unreadable } from '../files/read';
import { isLikelyTemplate } from '../files/templates';
import type { Tree } from '../files/tree';
import { Manifest } from './manifest';
import { messages } from './messages';

/** A file that looks like KRM and does not parse, for a reason that most steps can live with. */
export interface Unparsed {
  readonly path: string;
  /** The parser's complaint. */
  readonly fault: Result;
  /** Undefined if nothing but its text suggests that it is a template. */
  readonly role: Role | undefined;
}

/** Paths are from the listing's root. */
export class Reading {
  /** The files that hold objects. */
  readonly manifests = new Map<string, Manifest>();
  readonly unparsed: Unparsed[] = [];
  readonly withoutObjects: string[] = [];
  /** Errors, and warnings about what may have been meant as an object and is not read. */
  readonly problems: Result[];
  private readonly subpackages: ReadonlySet<string>;

  /** The places, as absolute paths, that may hold objects and were not read. */
  get blindSpots(): string[] {
    return [...this.problems.flatMap(({ file }) => file ?? []), ...this.listing.folderLinks];
  }

  /** A broken file is noted and the rest are read, so that one run shows them all. */
  constructor(
    private readonly tree: Tree,
    private readonly listing: Listing,
    private readonly kustomizations: Kustomizations,
    private readonly parsed?: ParsedFiles,
  ) {
    this.subpackages = new Set(listing.subpackages);
    this.problems = [...listing.passedOver];
    let size = 0;
    for (const path of listing.files) {
      try {
        size += this.read(path);
      } catch (error) {
        this.noteFailure(path, error);
      }
      if (size > MAX_INPUT_BYTES)
        throw messages.failure('package-too-large', { file: listing.root, limit: MAX_INPUT_TEXT });
    }
  }

  roleOf(path: string): Role | undefined {
    return roleByPath(this.kustomizations, slashed(join(this.listing.root, path)));
  }

  /** Returns the size of what was kept. */
  private read(path: string): number {
    const file = join(this.listing.root, path);
    const yaml = readIfKrm(this.tree, file, this.parsed);
    const manifest = yaml && new Manifest(file, yaml, { path, package: enclosingPackage(path, this.subpackages) });
    const nearMisses = manifest?.nearMisses ?? [];
    if (nearMisses.length > 0 && (this.roleOf(path)?.holdsObjects ?? true)) this.problems.push(...nearMisses);
    if (!yaml || !manifest || manifest.resources.length === 0) {
      this.withoutObjects.push(path);
      return 0;
    }
    this.manifests.set(path, manifest);
    return yaml.text.length;
  }

  private noteFailure(path: string, error: unknown): void {
    const fault = { ...resultOf(error), file: join(this.listing.root, path) };
    const text = error instanceof Unreadable && basename(path) !== KPTFILE ? error.text : undefined;
    const role = text === undefined ? undefined : this.roleOf(path);
    const isOtherToolsInput = role !== undefined && !role.holdsObjects && role !== KUSTOMIZATION;
    const isTemplate = (): boolean =>
      text !== undefined && fault.code === 'invalid-yaml' && isLikelyTemplate(text, fault.line ?? 0);
    if (isOtherToolsInput) this.unparsed.push({ path, fault, role });
    else if (isTemplate()) this.unparsed.push({ path, fault, role: undefined });
    else this.problems.push(fault);
  }
}
