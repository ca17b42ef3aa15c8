import { settings } from '../../generated/opt-in-reconciler';
import { ANNOTATIONS, anyOf, count, formatTypeName, groupBy, kindNamedBy } from '../../lib/krm';
import { isCloudResource } from '../../lib/kube/config-connector/installation';
import { DIRECT, type Routed } from '../../lib/kube/config-connector/routing';
import { defineFunction } from '../../lib/kube/function';
import { RECONCILER } from '../../lib/kube/keys';
import { reasonToHold, warnAboutHazards } from './hazards';
import { messages, type Run } from './messages';
import { asksForAnother, isMisspelt, tidy, warnAboutMistakes } from './mistakes';
import { addOverrides, refuseClusterMode, removeOverrides } from './overrides';
import { Survey } from './survey';

const ANNOTATION = [...ANNOTATIONS, RECONCILER];

function isReady(object: Routed, { config, report }: Run): boolean {
  const { resource } = object;
  if (!object.canOptIn) return false;
  if (object.route.by === 'annotation') return true;
  if (asksForAnother(resource) || (isMisspelt(resource) && config.via === 'annotation')) return false;
  const reason = config.force ? undefined : reasonToHold(object);
  if (reason !== undefined) report('held-back', { resource, reason });
  return reason === undefined;
}

function warnAboutNamedKinds(objects: readonly Routed[], { config, report }: Run): void {
  const named = anyOf((config.include ?? []).filter(kindNamedBy));
  const lacking = objects.filter(({ resource, hasDirect }) => !hasDirect && named(resource));
  for (const [type, [{ resource, release }]] of groupBy(lacking, (object) => formatTypeName(object.resource))) {
    report('no-direct-controller', { resource, type, release: release.name });
  }
}

/** The annotation is in the file, so it may be written or tidied away only where all deployments agree. */
function agreedOn({ report }: Run, survey: Survey, objects: readonly Routed[]): Routed[] {
  return objects.filter((object) => {
    const deployment = survey.dissenter(object);
    const isSettled = object.route.by === 'annotation';
    if (deployment !== undefined && !isSettled) report('deployments-differ', { resource: object.resource, deployment });
    return deployment === undefined;
  });
}

function optIn(run: Run, survey: Survey, objects: readonly Routed[]): void {
  const { config, report } = run;
  const agreed = agreedOn(run, survey, objects);
  const tidyIfAsked = (): void => {
    if (config.tidy) for (const object of agreed) tidy(object, report);
  };
  tidyIfAsked();
  const ready = agreed.filter((object) => isReady(object, run));
  if (config.via === 'context') {
    refuseClusterMode(objects);
    addOverrides(run, survey, ready);
    // A new override leaves the annotations under it with nothing to do.
    tidyIfAsked();
  } else for (const { resource } of ready) resource.set(ANNOTATION, DIRECT);
  for (const object of objects) if (object.route.controller === DIRECT) warnAboutHazards(object, report);
  warnAboutNamedKinds(objects, run);
}

function optOut(run: Run, survey: Survey, objects: readonly Routed[]): void {
  if (run.config.tidy) for (const object of objects) tidy(object, run.report);
  const chosen = objects.filter(({ route }) => route.by !== 'default');
  for (const { resource } of objects) if (resource.annotation(RECONCILER) === DIRECT) resource.remove(ANNOTATION);
  removeOverrides(run, survey, objects);
  for (const { resource, route } of chosen) {
    if (route.controller === DIRECT) run.report('stays-direct', { resource, reason: route.reason });
  }
}

function summarise({ report }: Run, objects: readonly Routed[]): void {
  const anyway = objects.filter((object) => object.isDirectAnyway).length;
  const optedIn = objects.filter(({ route }) => route.controller === DIRECT).length - anyway;
  const without = objects.filter(({ hasDirect }) => !hasDirect).length;
  const rest = objects.length - optedIn - anyway - without;
  report('opted-in', {
    objects: count(optedIn, 'object'),
    anyway,
    without,
    rest: rest > 0 ? `, ${rest} not opted in` : '',
  });
}

export default defineFunction({
  settings,
  messages,
  accepts: isCloudResource,
  run(run) {
    const { targets, config, report } = run;
    const survey = new Survey(run);
    const objects = targets.flatMap((resource) => survey.route(resource) ?? []);
    if (config.remove) optOut(run, survey, objects);
    else optIn(run, survey, objects);
    for (const object of objects) {
      warnAboutMistakes(object, report);
      if (config.explain) report('controller', { resource: object.resource, ...object.route });
    }
    summarise(run, objects);
  },
});
