/** Works out which fields of which objects a syncer is to ignore. */
import { anyOf, byText, groupBy, type Selection, some } from '../../krm';
import { isSkipped } from '../../krm/skip';
import { formatPath } from '../../yaml';
import { KnownKinds } from '../kinds';
import type { Appearance } from '../layout/deployment';
import { idKey } from '../object-id';
import { Retention } from '../retention/retention';
import type { Switches } from '../retention/rule-set';
import type { UserRuleSettings } from '../retention/user-rules';
import type { Holder } from './holder';
import { hasFinalName, idInCluster, isNamedAfterDefaultRelease } from './identity';
import { messages, type Report } from './messages';
import { Namesakes, type Surveyed } from './namesakes';
import { type OwnedField, ownedFields } from './owned';
import { wouldBeReverted } from './reverted';
import { arrivalsFrom, isDeployedBy, type Manifests } from './scope';
import type { Ignored } from './syncer';

export type SurveySettings = Switches & UserRuleSettings & Selection;

interface Arrival {
  readonly appearance: Appearance;
  readonly retention: Retention;
}

/** If the holder deploys some of the manifests, then the others are some other holder's concern. */
function arrivalsFor(all: readonly Manifests[], settings: SurveySettings, holder: Holder | undefined): Arrival[] {
  const arrivals = all.flatMap((manifests) => {
    const retention = new Retention(settings, manifests.objects);
    return arrivalsFrom(manifests).map((appearance) => ({ appearance, retention }));
  });
  // To go on with nothing but the holder itself would take away all the entries that it has.
  const isHolder = ({ appearance }: Arrival): boolean =>
    holder !== undefined && idKey(appearance.resource) === idKey(holder.resource);
  if (arrivals.every(isHolder)) throw messages.failure('no-manifests');
  const its = holder ? arrivals.filter(({ appearance }) => isDeployedBy(holder, appearance)) : [];
  return its.length > 0 ? its : arrivals;
}

function warnOfUnseenObjects(appearances: readonly Appearance[], report: Report): void {
  for (const { name, build } of new Set(appearances.map(({ deployment }) => deployment))) {
    if (!build || build.unseen.length === 0) continue;
    report('objects-out-of-sight', { resource: build.holder, deployment: name, sources: some(build.unseen) });
  }
}

/** A selector may mean the object before or after a kustomization has renamed it. */
function selection({ include, exclude = [] }: Selection): (appearance: Appearance) => boolean {
  const isIncluded = anyOf(include ?? ['*']);
  const isExcluded = anyOf(exclude);
  return ({ resource, built }) =>
    [resource, built].some(isIncluded) && ![resource, built].some(isExcluded) && !isSkipped(built, 'ignore-rules');
}

function toIgnored({ appearance, id }: Surveyed, fields: readonly OwnedField[], report: Report): Ignored | undefined {
  const { resource, built } = appearance;
  if (fields.length === 0) return undefined;
  if (!hasFinalName(id)) {
    report('name-not-final', { resource });
    return undefined;
  }
  if (isNamedAfterDefaultRelease(id)) report('default-release-name', { resource });
  for (const [owner, its] of groupBy(fields, (field) => field.owner)) {
    report('fields-ignored', { resource, owner, fields: some(its.map(({ path }) => formatPath(path))) });
  }
  return { resource, built, id, paths: fields.map(({ path }) => path) };
}

/** The result is sorted, so that it does not depend on the order of files or of a chart's output. */
export function survey(
  all: readonly Manifests[],
  settings: SurveySettings,
  holder: Holder | undefined,
  report: Report,
): Ignored[] {
  const arrivals = arrivalsFor(all, settings, holder);
  const appearances = arrivals.map(({ appearance }) => appearance);
  warnOfUnseenObjects(appearances, report);

  const isSelected = selection(settings);
  const views = appearances.flatMap(({ resource, built }) => [resource, built]);
  for (const selector of settings.include ?? []) {
    if (!views.some(anyOf([selector]))) report('include-matches-nothing', { selector: JSON.stringify(selector) });
  }

  const kinds = new KnownKinds(appearances.map(({ built }) => built));
  const surveyed = arrivals.map(({ appearance, retention }): Surveyed => ({
    appearance,
    id: idInCluster(appearance.built, kinds),
    owned: isSelected(appearance) ? ownedFields(retention, appearance, report) : [],
  }));

  const namesakes = new Namesakes(surveyed);
  const isReplaced = holder?.kind.replacesObjects?.(holder.resource) ?? false;
  const ignored = surveyed.flatMap((object) => {
    const { resource, built } = object.appearance;
    const fields = object.owned.filter(({ path }) => {
      if (!isReplaced && !wouldBeReverted(built, path)) return false;
      const dissenter = namesakes.oneThatNeeds(object, path);
      if (dissenter) report('deployments-disagree', { resource, field: path, other: dissenter });
      return !dissenter;
    });
    return toIgnored(object, fields, report) ?? [];
  });
  if (ignored.length === 0) report('nothing-to-ignore');
  return ignored.sort((a, b) => byText(idKey(a.id), idKey(b.id)));
}
