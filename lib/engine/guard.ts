/** Looks at what a step has done, takes back what cannot stand, and says why. It needs no help from the step. */
import { type Caller, groupBy, type Matcher, once, Resource, type Result, some } from '../krm';
import { idKey } from '../kube/object-id';
import { hasEncryptedIdentity, isEncrypted, wouldBeBrokenByKpt } from '../kube/sops';
import type { Deployments } from '../repo/layout/deployments';
import type { Layout } from '../repo/layout/layout';
import { MANIFEST } from '../repo/layout/roles';
import { formatPath, type Mapping, type Path } from '../yaml';
import { messages } from './messages';
import { changedFields, type EditedObject, objectionTo } from './objections';
import { hasRecord, RecordedFields, takeBack } from './recorded-fields';
import type { Declarations, StepOutput } from './step';

const FIELDS_SHOWN = 3;
/** Kustomizations, their patches, and what may be one. */
const KUSTOMIZE_ROLES = ['kustomize', 'unclear'];

export class Guard {
  /** What the last attempt has added and deleted, as far as that can stand. */
  added: readonly Resource[] = [];
  dropped: readonly Resource[] = [];
  private readonly nodesBefore: readonly Mapping[];
  private spared = new Set<Resource>();
  /** For objects whose files are never edited, a sentence that says what the step was kept from. */
  private readonly refused = new Map<Resource, string>();
  /** Why an overlay cannot take the edit to an object. */
  private readonly objections = new Map<Resource, string>();
  /** The fields that the step has tried to set, although they are recorded as a controller's. */
  private readonly trespasses = new Map<Resource, Path[]>();
  /** The objects in which it has changed nothing else. */
  private readonly leftToController = new Set<Resource>();

  constructor(
    private readonly step: Declarations,
    private readonly layout: Layout,
    private readonly input: readonly Resource[],
  ) {
    this.nodesBefore = input.map(({ node }) => node);
  }

  /** Hidden objects are spared from the first attempt on, so that they are neither counted nor judged. */
  readonly isSpared: Matcher = (resource) => this.spared.has(resource) || this.layout.isHidden(resource);

  readonly mayCopy: Matcher = (resource) => this.allows(resource, 'it was not copied');

  private isEditable(resource: Resource): boolean {
    const role = this.layout.roleOf(resource);
    return (
      role === MANIFEST ||
      (this.step.followsMarks === true &&
        KUSTOMIZE_ROLES.includes(role.name) &&
        !this.layout.isHidden(resource) &&
        !isEncrypted(resource))
    );
  }

  private allows(resource: Resource, omission: string): boolean {
    const isEditable = this.isEditable(resource);
    if (!isEditable && !this.refused.has(resource)) this.refused.set(resource, omission);
    return isEditable;
  }

  /** The objects that differ from what the step was given. */
  edits(): EditedObject[] {
    return this.input.flatMap((resource, position) => {
      const before = this.nodesBefore[position] ?? resource.node;
      return before === resource.node ? [] : { resource, before, after: resource.node };
    });
  }

  review({ items, moves = new Map(), isExcluded = () => false }: StepOutput, deployments: Deployments): void {
    const { layout, input } = this;
    const hasOverlays = layout.kustomizations.hasAny();
    if (hasOverlays && this.step.isForeign) this.keepPatchedNames(deployments);
    if (items !== input) this.sortOut(items, moves, deployments);
    if (!this.step.followsMarks && input.some(hasRecord)) this.keepOutOfRecordedFields();
    if (layout.untouchable.length === 0 && !hasOverlays) return;
    for (const edit of this.edits()) {
      if (!this.mayStand(edit, deployments, isExcluded)) edit.resource.replace(edit.before);
    }
  }

  /** A patch finds its target by the old name, so the builds are asked while every object still has that. */
  private keepPatchedNames(deployments: Deployments): void {
    const renamed = this.edits().filter(
      ({ resource, before }) => this.isEditable(resource) && idKey(resource) !== idKey(new Resource(before)),
    );
    for (const { resource, before } of renamed) resource.replace(before);
    const free = renamed.filter(({ resource }) => this.isUnreferenced(resource, deployments, 'its name'));
    for (const { resource, after } of free) resource.replace(after);
  }

  private isUnreferenced(resource: Resource, deployments: Deployments, what: string): boolean {
    const [reference] = deployments.builtOf(resource).flatMap(({ references }) => references);
    if (reference) this.objections.set(resource, `${reference.entry.description} depends on ${what}`);
    return !reference;
  }

  /** Only the field is taken back, since the step's other edits to the object may be needed. */
  private keepOutOfRecordedFields(): void {
    const { setsOwnedFieldsOf, maintains } = this.step;
    const recorded = new RecordedFields(this.input);
    for (const edit of this.edits()) {
      const { resource, before } = edit;
      const changes = setsOwnedFieldsOf?.(resource) ? [] : recorded.setBy(edit);
      if (changes.length === 0) continue;
      this.trespasses.set(
        resource,
        changes.map(({ path }) => path),
      );
      if (changes.length < changedFields(edit).length) {
        takeBack(edit, changes);
        continue;
      }
      resource.replace(before);
      // A step cannot do without what it maintains.
      if (!maintains?.(resource)) this.leftToController.add(resource);
    }
  }

  /** An object that comes back as a new one, with the same identity and in the same file, has been edited. */
  private sortOut(output: readonly Resource[], moves: ReadonlyMap<Resource, Resource>, deployments: Deployments): void {
    const [given, left] = [new Set(this.input), new Set(output)];
    const placeKey = (item: Resource): string => `${item.location.path ?? ''}\0${idKey(item)}`;
    const missing = groupBy(
      this.input.filter((item) => !left.has(item)),
      placeKey,
    );
    const added: Resource[] = [];
    for (const item of output.filter((each) => !given.has(each))) {
      const original = missing.size > 0 ? missing.get(placeKey(item))?.shift() : undefined;
      if (original) original.replace(item.node);
      else added.push(item);
    }
    const moved = new Set(moves.values());
    const filesLeft = once(() => new Set(output.map(({ location }) => location.path)));
    const mayGo = (item: Resource): boolean => {
      if (!this.allows(item, moved.has(item) ? 'it was not moved' : 'it was not deleted')) return false;
      // A patch without a target fails the build once its object is gone.
      if (!this.isUnreferenced(item, deployments, 'it')) return false;
      const leavesBuild = moved.has(item) || !filesLeft().has(item.location.path);
      const isListed = this.step.isForeign === true && leavesBuild && this.layout.isInKustomization(item);
      if (isListed) this.objections.set(item, 'a kustomization lists its file');
      return !isListed;
    };
    const gone = new Set([...missing.values()].flat().filter(mayGo));
    this.dropped = [...gone];
    this.added = added.filter((item) => !moves.has(item) || gone.has(moves.get(item) ?? item));
    for (const item of added) item.isNew = moves.get(item)?.isNew ?? true;
  }

  private mayStand(edit: EditedObject, deployments: Deployments, isExcluded: Matcher): boolean {
    const { resource } = edit;
    if (!this.isEditable(resource)) {
      const fields = changedFields(edit).map(({ path }) => formatPath(path));
      return this.allows(resource, `no change was made to ${some(fields, FIELDS_SHOWN) || 'its comments'}`);
    }
    if (this.step.followsMarks) return true;
    const objection = objectionTo(edit, deployments.builtOf(resource), isExcluded);
    if (objection !== undefined) this.objections.set(resource, objection);
    return objection === undefined;
  }

  /**
   * An attempt whose edits were partly taken back has told of things that did not happen, and so has one that took
   * ciphertext for a value. Returns whether to make another; if so, all is undone and those objects are spared.
   */
  startOver(): boolean {
    if (this.step.isForeign) return false;
    const unreadable = this.layout.untouchable.filter(hasEncryptedIdentity);
    this.spared = new Set([...this.refused.keys(), ...this.objections.keys(), ...this.leftToController, ...unreadable]);
    if (this.spared.size > 0) this.undo();
    return this.spared.size > 0;
  }

  undo(): void {
    for (const { resource, before } of this.edits()) resource.replace(before);
    this.added = [];
    this.dropped = [];
  }

  results(caller: Caller): Result[] {
    return [
      ...this.brokenByKpt(caller),
      ...this.misplaced(),
      ...this.refusals(),
      ...[...this.objections].map(([resource, cause]) => messages.result('overlay-depends', { resource, cause })),
      ...[...this.trespasses].flatMap(([resource, fields]) =>
        fields.map((field) => messages.result('left-to-controller', { resource, field })),
      ),
    ];
  }

  /** One for each file. Files with placeholders have their own warning, and nobody expects a step of ours to edit a patch. */
  private refusals(): Result[] {
    const byFile = groupBy(this.refused, ([item]) => item.location.path ?? item);
    return [...byFile.values()].flatMap(([[item, omission]]) => {
      const { name, description: role } = this.layout.roleOf(item);
      // kpt prints a result's object but not its file, so the text names the file where the object has no readable name.
      const place = hasEncryptedIdentity(item)
        ? { file: item.location.path, holder: item.file }
        : { resource: item, holder: 'its file' };
      const about = { ...place, omission, role };
      if (name === 'encrypted') return messages.result('encrypted-file', about);
      const wasMeant = this.step.isForeign === true || this.step.followsMarks === true;
      return name === 'unclear' || wasMeant ? messages.result('unclear-file', about) : [];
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
  private misplaced(): Result[] {
    const { layout, input, added } = this;
    const untouchable = added.length === 0 ? [] : input.filter((item) => layout.roleOf(item) !== MANIFEST);
    const occupants = groupBy(untouchable, (item) => item.location.path);
    return added.flatMap((object) => {
      const { path: file } = object.location;
      const [occupant] = occupants.get(file) ?? [];
      if (!occupant) return [];
      const role = layout.roleOf(occupant).description;
      return messages.result('untouchable-destination', { file, object, holder: occupant.file, role });
    });
  }
}
