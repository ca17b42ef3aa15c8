/** Watches one function's attempts, takes back the edits that cannot stand, and says why. */
import { groupBy, type Matcher, type Resource, type Result, some } from '../krm';
import type { Caller } from '../krm/function';
import { formatPath, type Mapping } from '../yaml';
import type { Deployments } from '../repo/layout/deployments';
import type { Layout } from '../repo/layout/layout';
import { messages } from './messages';
import { differences, type Edit, objectionTo } from './objections';
import { MANIFEST } from '../repo/layout/roles';
import { hasEncryptedIdentity, wouldBeBrokenByKpt } from '../kube/sops';

const FIELDS_SHOWN = 3;

export class Guard {
  private readonly nodesBefore: readonly Mapping[];
  private spared = new Set<Resource>();
  /** What the function wanted to do with objects whose files are never edited, as in "copy it". */
  private readonly refused = new Map<Resource, string>();
  /** Why an overlay cannot take the edit to an object. */
  private readonly objections = new Map<Resource, string>();

  constructor(
    private readonly layout: Layout,
    private readonly input: readonly Resource[],
  ) {
    this.nodesBefore = input.map(({ node }) => node);
  }

  /** Hidden objects are spared from the first attempt on, so that they are neither counted nor judged. */
  readonly isSpared: Matcher = (resource) => this.spared.has(resource) || this.layout.isHidden(resource);

  readonly mayCopy: Matcher = (resource) => this.allows(resource, 'copy it');

  mayDrop(resource: Resource): boolean {
    return this.allows(resource, 'delete it');
  }

  private allows(resource: Resource, wish: string): boolean {
    const isEditable = this.layout.roleOf(resource) === MANIFEST;
    if (!isEditable && !this.refused.has(resource)) this.refused.set(resource, wish);
    return isEditable;
  }

  /** Looks at what an attempt has changed. `isExcluded` is the function's own test for objects to leave alone. */
  review(deployments: Deployments, isExcluded: Matcher): void {
    const { layout } = this;
    if (layout.untouchable.length === 0 && layout.kustomizations.all().length === 0) return;
    for (const edit of this.edits()) {
      const { resource, before, after } = edit;
      if (layout.roleOf(resource) === MANIFEST) {
        const objection = objectionTo(edit, deployments.builtOf(resource), isExcluded);
        if (objection === undefined) continue;
        this.objections.set(resource, objection);
      } else {
        const fields = differences(before, after).map(({ path }) => formatPath(path));
        this.allows(resource, `change ${some(fields, FIELDS_SHOWN)}`);
      }
      resource.replace(before);
    }
  }

  private edits(): Edit[] {
    return this.input.flatMap((resource, position) => {
      const before = this.nodesBefore[position] ?? resource.node;
      return before === resource.node ? [] : { resource, before, after: resource.node };
    });
  }

  /**
   * An attempt whose edits were partly taken back has told of things that did not happen, and so has one that took
   * ciphertext for a value. Returns whether to make another; if so, all is undone and those objects are spared.
   */
  startOver(): boolean {
    const unreadable = this.layout.untouchable.filter(hasEncryptedIdentity);
    this.spared = new Set([...this.refused.keys(), ...this.objections.keys(), ...unreadable]);
    if (this.spared.size > 0) this.undoAll();
    return this.spared.size > 0;
  }

  undoAll(): void {
    for (const { resource, before } of this.edits()) resource.replace(before);
  }

  /** `output` are the items that the last attempt has left. */
  results(output: readonly Resource[], caller: Caller): Result[] {
    return [
      ...this.brokenByKpt(caller),
      ...this.misplaced(output),
      ...this.refusals(),
      ...[...this.objections].map(([resource, cause]) => messages.result('overlay-depends', { resource, cause })),
    ];
  }

  /** One for each file. Files with placeholders have their own warning, and nobody expects a patch to be edited. */
  private refusals(): Result[] {
    const byFile = groupBy(this.refused, ([item]) => item.location.path ?? item);
    return [...byFile.values()].flatMap(([[item, wish]]) => {
      const { name, description: role } = this.layout.roleOf(item);
      const about = { file: item.location.path, holder: item.file, wish, role };
      if (name === 'encrypted') return messages.result('encrypted-file', about);
      return name === 'unclear' ? messages.result('unclear-file', about) : [];
    });
  }

  private brokenByKpt(caller: Caller): Result[] {
    const atRisk = this.layout.untouchable.filter(wouldBeBrokenByKpt);
    if (atRisk.length === 0 || !caller.isKpt) return [];
    return atRisk.map(({ location, file }) =>
      messages.result('kpt-breaks-encryption', { file: location.path, holder: file }),
    );
  }

  /** New objects that would join a file that is never edited. */
  private misplaced(output: readonly Resource[]): Result[] {
    const { layout, input } = this;
    if (output === input || layout.untouchable.length === 0) return [];
    const occupants = groupBy(
      input.filter((item) => layout.roleOf(item) !== MANIFEST),
      (item) => item.location.path,
    );
    const read = new Set(input);
    return output
      .filter((item) => !read.has(item))
      .flatMap((object) => {
        const { path: file } = object.location;
        const [occupant] = occupants.get(file) ?? [];
        if (!occupant) return [];
        return messages.result('untouchable-destination', {
          file,
          object,
          holder: occupant.file,
          role: layout.roleOf(occupant).description,
        });
      });
  }
}
