/** Works out which fields of which objects a syncer is to ignore. */
import { byText, groupBy, memoized, type Resource, type Selection, some } from '../../lib/krm';
import { formatPath } from '../../lib/yaml';
import { KnownKinds } from '../../lib/kube/kinds';
import { arrivalsFrom, type Manifests } from '../../lib/repo/layout/arrivals';
import type { Variant } from '../../lib/kube/deployment';
import { Deployments } from '../../lib/repo/layout/deployments';
import type { Layout } from '../../lib/repo/layout/layout';
import { idKey, isFinal, type ObjectId, ObjectIndex, withoutNamespace } from '../../lib/kube/object-id';
import { PathSlips } from '../../lib/kube/retention/paths/path-slips';
import { outermost } from '../../lib/kube/retention/path-set';
import type { RetentionSettings } from '../../lib/kube/retention/retention';
import type { Origin } from '../../lib/kube/secrets';
import { namespacePlacer } from './default-namespace';
import type { GivenManifests } from './given-manifests';
import { defaultNamespaceOf, type Holder, isSameHolder } from './holder';
import { messages, type SyncerReport, unheard } from './messages';
import { MissingElements } from './missing-elements';
import { idInCluster, mayBeClusterScoped, oneThatApplies, oneThatLacks, type OwnedObject } from './naming';
import { type OwnedField, OwnedFields } from './owned';
import { declares } from './reverted';
import { selection, warnOfUnmatchedIncludes } from './selection';
import { strippedPlaceholders } from './stripped-placeholders';
import type { Ignored, Syncer } from './syncer';

/** What `helm template` calls a release that is given no name. Older versions write it in capitals. */
const DEFAULT_RELEASE = /^release-name(-|$)/i;

/** Whom the entries are for. Printed ones have no holder, and may be pasted into any kind of the syncer's. */
export interface Recipient {
  readonly syncer: Syncer;
  readonly holder: Holder | undefined;
}

interface Arrival {
  readonly variant: Variant;
  readonly layout: Layout;
  readonly ownedFields: OwnedFields;
}

/** The kustomization, or the syncer's object, through which it arrives. */
function builderOf({ deployment }: Variant): Resource | undefined {
  return deployment.build?.holder;
}

/** If the holder deploys some of the manifests, then the others are some other holder's concern. */
function arrivalsFor(holder: Holder | undefined, arrivals: readonly Arrival[]): readonly Arrival[] {
  // To go on with nothing but the holder itself would take away all the entries that it has.
  const isHolder = ({ variant }: Arrival): boolean =>
    holder !== undefined && idKey(variant.resource) === idKey(holder.resource);
  if (arrivals.every(isHolder)) throw messages.failure('no-manifests');
  const its = holder ? arrivals.filter(({ variant }) => isSameHolder(holder, builderOf(variant))) : [];
  return its.length > 0 ? its : arrivals;
}

/** Manifests that no kustomization builds may be the finished build of the holder's folder, so they get no warning. */
function warnOfOtherFolder(
  holder: Holder,
  all: readonly Manifests[],
  variants: readonly Variant[],
  report: SyncerReport,
): void {
  const builders = variants.flatMap((variant) => builderOf(variant) ?? []);
  if (builders.length === 0 || builders.some((builder) => isSameHolder(holder, builder))) return;
  const repositories = new Set(all.map(({ layout }) => layout.kustomizations));
  const own = [...repositories].flatMap((each) => each.syncers()).find((each) => isSameHolder(holder, each.holder));
  if (own) report('deploys-other-folder', { resource: holder.resource, folder: own.files.show(own.folder) });
}

function warnOfUnseenObjects(variants: readonly Variant[], report: SyncerReport): void {
  for (const { name, build } of new Set(variants.map(({ deployment }) => deployment))) {
    if (!build || build.unseen.length === 0) continue;
    report('objects-out-of-sight', { resource: build.holder, deployment: name, sources: some(build.unseen) });
  }
}

function toIgnored(
  variant: Variant,
  id: ObjectId,
  fields: readonly OwnedField[],
  origin: Origin,
  report: SyncerReport,
): Ignored | undefined {
  if (fields.length === 0) return undefined;
  const { resource, built, deployment } = variant;
  if (!isFinal(id.kind) || !isFinal(id.name)) {
    report('name-not-final', { resource });
    return undefined;
  }
  if (DEFAULT_RELEASE.test(id.name)) report('default-release-name', { resource });
  for (const [owner, its] of groupBy(fields, (field) => field.owner)) {
    report('fields-ignored', { resource, owner, fields: some(its.map(({ path }) => formatPath(path))) });
  }
  const paths = fields.map(({ path }) => path);
  return { resource, built, id, origin, paths, definitionsOf: deployment.definitionsOf, builder: builderOf(variant) };
}

/** Puts a variant in the namespace of the holder, or without one, of the syncer's object that deploys it. */
function placerFor({ syncer, holder }: Recipient, kinds: KnownKinds): (arrival: Arrival) => Variant {
  const placerIn = memoized((layout: Layout) => namespacePlacer(layout, kinds));
  const ofHolder = holder && defaultNamespaceOf(holder);
  const namespaceBy = (builder: Resource | undefined): string | undefined =>
    builder && syncer.holderKinds.find(({ group, kind }) => builder.is(group, kind))?.defaultNamespace(builder);
  return ({ variant, layout }) => {
    const namespace = holder ? ofHolder : namespaceBy(builderOf(variant));
    return namespace && isFinal(namespace) ? placerIn(layout)(variant, namespace) : variant;
  };
}

/** Says why a field gets no entry, unless that is for the best. */
function mayHaveEntry(
  object: OwnedObject,
  { path: field, isInAtomic }: OwnedField,
  namesakes: readonly OwnedObject[],
  refusesMissingFields: boolean,
  report: SyncerReport,
): boolean {
  const { resource, built } = object.variant;
  const lacking = refusesMissingFields ? oneThatLacks(namesakes, field) : undefined;
  if (lacking) {
    if (isInAtomic || declares(built, field)) report('entry-needs-field', { resource, field, object: lacking });
    return false;
  }
  const dissenter = oneThatApplies(namesakes, object, field);
  if (dissenter) report('deployments-disagree', { resource, field, other: dissenter });
  return !dissenter;
}

/** The result is sorted, so that it does not depend on the order of files or of a chart's output. */
export function survey(
  { groups: all, originOf }: GivenManifests,
  settings: RetentionSettings & Selection,
  recipient: Recipient,
  report: SyncerReport,
): Ignored[] {
  const { syncer, holder } = recipient;
  const slips = new PathSlips();
  const missingElements = new MissingElements();
  const everyArrival = all.flatMap((manifests) => {
    const ownedFields = new OwnedFields(settings, manifests.objects, slips, missingElements, report);
    const deployments = new Deployments(manifests.layout, manifests.objects);
    return arrivalsFrom(manifests, deployments).map((variant) => ({ variant, layout: manifests.layout, ownedFields }));
  });
  const arrivals = arrivalsFor(holder, everyArrival);
  const variants = arrivals.map(({ variant }) => variant);
  if (holder) warnOfOtherFolder(holder, all, variants, report);
  warnOfUnseenObjects(variants, report);
  warnOfUnmatchedIncludes(settings, variants, report);

  const isSelected = selection(settings);
  const kinds = new KnownKinds(variants.map(({ built }) => built));
  const isReplaced = (variant: Variant): boolean =>
    syncer.replaces?.(variant.built, holder?.resource ?? builderOf(variant)) ?? false;
  const asApplied = placerFor(recipient, kinds);
  const placeholdersOf = holder && strippedPlaceholders(holder);
  const surveyed = arrivals.map((arrival): OwnedObject => {
    const { variant, ownedFields } = arrival;
    const id = idInCluster(variant.built, kinds);
    if (!isSelected(variant)) return { variant, id, owned: [] };
    const evident = ownedFields.of(asApplied(arrival), isReplaced(variant));
    return { variant, id, owned: outermost([...evident, ...(placeholdersOf?.(variant, id, originOf(variant)) ?? [])]) };
  });
  for (const slip of slips.all) report('path-near-miss', slip);
  const misspelt = new Set(slips.all.map(({ path }) => path));
  for (const missing of missingElements.all)
    if (!misspelt.has(missing.path)) report('element-not-in-manifest', missing);

  const namesakes = new ObjectIndex(surveyed, ({ id }) => id);
  const refusesMissing = (holder ? [holder.kind] : syncer.holderKinds).some((kind) => kind.refusesMissingFields);
  const isAtStake = ({ variant, owned }: OwnedObject): boolean =>
    owned.some(({ path, isInAtomic }) => !refusesMissing || isInAtomic || declares(variant.built, path));
  if (!surveyed.some(isAtStake)) report('nothing-to-ignore');
  const ignored = surveyed.flatMap((object) => {
    const { variant, id, owned } = object;
    const fields = owned.filter((field) => mayHaveEntry(object, field, namesakes.named(id), refusesMissing, report));
    const inAnyNamespace = withoutNamespace(id);
    const dropsNamespace =
      mayBeClusterScoped(variant, kinds) &&
      fields.every((field) => mayHaveEntry(object, field, namesakes.named(inAnyNamespace), refusesMissing, unheard));
    return toIgnored(variant, dropsNamespace ? inAnyNamespace : id, fields, originOf(variant), report) ?? [];
  });
  return ignored.sort((a, b) => byText(idKey(a.id), idKey(b.id)));
}
