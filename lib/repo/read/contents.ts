/** Reads a listing's files, and keeps account of those that give no objects. */
import { basename, join } from 'node:path';
import { enclosingPackage, type Place, type Result, resultOf } from '../../krm';
import { MAX_INPUT_BYTES, MAX_INPUT_TEXT } from '../../krm/stdio';
import type { Kustomizations } from '../kustomize/graph';
import { KUSTOMIZATION, type Role, roleByPath } from '../layout/roles';
import { KPTFILE } from '../tree/folders';
import type { Listing } from '../packages/walk';
import { slashed } from '../tree/paths';
import { type ParsedFiles, readIfKrm, Unreadable } from './read';
import { isLikelyTemplate } from './templates';
import { GitError, type Tree, unlessUnreadable } from '../tree/tree';
import { Manifest } from './manifest';
import { messages } from '../messages';

/** A file that looks like KRM and does not parse, for a reason that most steps can live with. */
interface Unparsed {
  readonly path: string;
  /** Where the parser has stopped. */
  readonly place: Place;
  readonly role: Role;
}

/** Nothing but its text suggests that the file is a template. */
export const LIKELY_TEMPLATE: Role = { name: 'unclear', holdsObjects: false, description: 'probably a template' };

/** Paths are from the listing's root. */
export class Contents {
  /** The files that hold objects, hidden ones included. */
  readonly manifests = new Map<string, Manifest>();
  readonly unparsed: Unparsed[] = [];
  readonly withoutObjects: string[] = [];
  /** Errors, and warnings about what may have been meant as an object and is not read. */
  readonly problems: Result[];
  private readonly subpackages: ReadonlySet<string>;
  /** Of the texts that are kept. */
  private size = 0;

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
    for (const path of listing.files) {
      try {
        this.read(path);
      } catch (error) {
        if (error instanceof GitError) throw error;
        this.noteFailure(path, error);
      }
      this.requireSizeInLimit();
    }
    if (this.needsHiddenFiles()) this.readHidden();
  }

  private requireSizeInLimit(): void {
    if (this.size > MAX_INPUT_BYTES)
      throw messages.failure('package-too-large', { file: this.listing.root, limit: MAX_INPUT_TEXT });
  }

  /** A loose file is evidence only for other loose files. A kustomization reads what it names by itself. */
  private needsHiddenFiles(): boolean {
    const isLoose = (path: string): boolean => enclosingPackage(path, this.subpackages) === '.';
    return this.listing.asOnePackage === true || [...this.manifests.keys()].some(isLoose);
  }

  /** Their objects count, and nothing is said of their faults. */
  private readHidden(): void {
    for (const path of this.listing.hiddenLooseFiles()) {
      unlessUnreadable(() => this.load(path));
      this.requireSizeInLimit();
    }
  }

  roleOf(path: string): Role | undefined {
    return roleByPath(this.kustomizations, slashed(join(this.listing.root, path)));
  }

  /** Parses a file, and keeps it if it holds objects. */
  private load(path: string): Manifest | undefined {
    const file = join(this.listing.root, path);
    const yaml = readIfKrm(this.tree, file, this.parsed);
    if (!yaml) return undefined;
    const manifest = new Manifest(file, yaml, { path, package: enclosingPackage(path, this.subpackages) });
    if (manifest.resources.length > 0) {
      this.manifests.set(path, manifest);
      this.size += yaml.text.length;
    }
    return manifest;
  }

  private read(path: string): void {
    const nearMisses = this.load(path)?.nearMisses ?? [];
    if (nearMisses.length > 0 && (this.roleOf(path)?.holdsObjects ?? true)) this.problems.push(...nearMisses);
    if (!this.manifests.has(path)) this.withoutObjects.push(path);
  }

  private noteFailure(path: string, error: unknown): void {
    const fault = { ...resultOf(error), file: join(this.listing.root, path) };
    const place = { file: fault.file, line: fault.line, column: fault.column };
    const text = error instanceof Unreadable && basename(path) !== KPTFILE ? error.text : undefined;
    const role = text === undefined ? undefined : this.roleOf(path);
    const isOtherToolsInput = role !== undefined && !role.holdsObjects && role !== KUSTOMIZATION;
    const isTemplate = (): boolean =>
      text !== undefined && fault.code === 'invalid-yaml' && isLikelyTemplate(text, fault.line ?? 0);
    if (isOtherToolsInput) this.unparsed.push({ path, place, role });
    else if (isTemplate()) this.unparsed.push({ path, place, role: LIKELY_TEMPLATE });
    else this.problems.push(fault);
  }
}
