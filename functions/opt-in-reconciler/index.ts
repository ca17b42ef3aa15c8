import { settings as schema } from '../../generated/opt-in-reconciler';
import { ANNOTATIONS, anyOf, count, formatTypeName, groupBy, kindNamedBy } from '../../lib/krm';
import { isCloudResource } from '../../lib/kube/config-connector/installation';
import { FALLBACK } from '../../lib/kube/config-connector/releases';
import { DIRECT, type RoutedObject } from '../../lib/kube/config-connector/routing';
import { defineFunction } from '../../lib/sdk';
import { RECONCILER } from '../../lib/kube/keys';
import { CheckedRouter } from './checked-router';
import { warnAboutHazards, warnAboutRefusedLabels } from './hazards';
import { LabelSteps } from './label-steps';
import { messages, type Run } from './messages';
import { tidy, warnAboutMistakes } from './mistakes';
import { addOverrides, refuseClusterMode, removeOverrides } from './overrides';
import { isAgreedOn, isReady } from './readiness';

const ANNOTATION = [...ANNOTATIONS, RECONCILER];

function isOptedIn({ isDirect, isDirectAnyway }: RoutedObject): boolean {
  return isDirect && !isDirectAnyway;
}

function warnAboutNamedKinds(objects: readonly RoutedObject[], { settings, report }: Run): void {
  const named = anyOf((settings.include ?? []).filter(kindNamedBy));
  const lacking = objects.filter(({ resource, hasDirect }) => !hasDirect && named(resource));
  for (const [type, [{ resource, release }]] of groupBy(lacking, (object) => formatTypeName(object.resource))) {
    report('no-direct-controller', { resource, type, release: release.name });
  }
}

function warnAboutFallback(objects: readonly RoutedObject[], { report }: Run): void {
  const isAssumed = objects.some((object) => isOptedIn(object) && !object.release.isNamed);
  if (isAssumed) report('release-assumed', { release: FALLBACK });
}

function optIn(run: Run, router: CheckedRouter, objects: readonly RoutedObject[]): void {
  const { settings, report } = run;
  const labelSteps = new LabelSteps(run);
  const agreed = objects.filter((object) => isAgreedOn(object, run, router));
  const tidyIfAsked = (): void => {
    if (!settings.tidy) return;
    // A step that cannot see the override goes by the annotation.
    for (const object of agreed) tidy(object, report, { isNeeded: labelSteps.blindTo(object) !== undefined });
  };
  tidyIfAsked();
  const ready = agreed.filter((object) => isReady(object, run, labelSteps));
  if (settings.via === 'context') {
    refuseClusterMode(objects);
    addOverrides(run, router, ready);
    // A new override leaves the annotations under it with nothing to do.
    tidyIfAsked();
  } else {
    for (const { resource } of ready) resource.set(ANNOTATION, DIRECT);
  }
  for (const object of objects) if (object.isDirect) warnAboutHazards(object, report);
  warnAboutRefusedLabels(run);
  warnAboutNamedKinds(objects, run);
  warnAboutFallback(objects, run);
}

function optOut(run: Run, router: CheckedRouter, objects: readonly RoutedObject[]): void {
  if (run.settings.tidy) for (const object of objects) tidy(object, run.report);
  const notByDefault = objects.filter(({ route }) => route.by !== 'default');
  for (const { resource } of objects) if (resource.annotation(RECONCILER) === DIRECT) resource.remove(ANNOTATION);
  removeOverrides(run, router, objects);
  for (const { resource, route, isDirect } of notByDefault) {
    if (isDirect) run.report('stays-direct', { resource, reason: route.reason });
  }
}

function summarise({ report }: Run, objects: readonly RoutedObject[]): void {
  const anyway = objects.filter((object) => object.isDirectAnyway).length;
  const optedIn = objects.filter(isOptedIn).length;
  const without = objects.filter(({ hasDirect }) => !hasDirect).length;
  const rest = objects.length - optedIn - anyway - without;
  report('opted-in', { objects: count(optedIn, 'object'), anyway, without, rest });
}

export default defineFunction({
  name: 'opt-in-reconciler',
  settings: schema,
  messages: messages.table,
  stage: 'opt-in',
  accepts: isCloudResource,
  run(run) {
    const { targets, settings, report } = run;
    const router = new CheckedRouter(run);
    const objects = targets.flatMap((resource) => router.route(resource) ?? []);
    if (settings.remove) optOut(run, router, objects);
    else optIn(run, router, objects);
    for (const object of objects) {
      warnAboutMistakes(object, report);
      if (settings.explain) report('controller', { resource: object.resource, ...object.route });
    }
    summarise(run, objects);
  },
});
