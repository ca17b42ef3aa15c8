import { type Config, settings } from '../../generated/opt-in-reconciler';
import {
  ANNOTATIONS,
  anyOf,
  type Context,
  count,
  defineFunction,
  formatTypeName,
  groupBy,
  kindNamedBy,
  type Resource,
} from '../../lib/krm';
import { RECONCILER } from '../../lib/kube/keys';
import { CONFIG_CONNECTOR } from '../../lib/kube/kinds';
import { reasonToHold, warnAboutHazards } from './hazards';
import { Installation, OPERATOR_GROUP } from './installation';
import { asksForAnother, isMisspelt, tidy, warnAboutMistakes } from './mistakes';
import { addOverrides, removeOverrides } from './overrides';
import { DIRECT, Routed } from './routing';

const ANNOTATION = [...ANNOTATIONS, RECONCILER];

function isCloudResource({ group, isDeployable }: Resource): boolean {
  return group.endsWith(CONFIG_CONNECTOR) && !`.${group}`.endsWith(`.${OPERATOR_GROUP}`) && isDeployable;
}

function isReady(object: Routed, { config, report }: Context<Config>): boolean {
  const { resource } = object;
  if (!object.canOptIn) return false;
  if (object.route.by === 'annotation') return true;
  if (asksForAnother(resource) || (isMisspelt(resource) && config.via === 'annotation')) return false;
  const reason = config.force ? undefined : reasonToHold(object);
  if (reason !== undefined)
    report.warning(`not opted in: ${reason}. Set force to opt it in anyway, or exclude it.`, resource);
  return reason === undefined;
}

function warnAboutNamedKinds(objects: readonly Routed[], { config, report }: Context<Config>): void {
  const named = anyOf((config.include ?? []).filter(kindNamedBy));
  const lacking = objects.filter(({ resource, hasDirect }) => !hasDirect && named(resource));
  for (const [type, [{ resource, release }]] of groupBy(lacking, (object) => formatTypeName(object.resource))) {
    report.warning(
      `include names ${type}, which has no direct controller in ${release.name} and is left alone. If yours has one, set version or directKinds.`,
      resource,
    );
  }
}

type Router = (resource: Resource) => Routed;

function optIn(context: Context<Config>, installation: Installation, objects: readonly Routed[], routed: Router): void {
  const { config, report } = context;
  const ready = objects.filter((object) => isReady(object, context));
  if (config.via === 'context') {
    addOverrides(context, installation, ready, (peer) => routed(peer).route.controller !== DIRECT);
    // A new override leaves the annotations under it with nothing to do.
    if (config.tidy) for (const object of objects) tidy(object, report);
  } else for (const { resource } of ready) resource.set(ANNOTATION, DIRECT);
  for (const object of objects) if (object.route.controller === DIRECT) warnAboutHazards(object, report);
  warnAboutNamedKinds(objects, context);
}

function optOut(
  context: Context<Config>,
  installation: Installation,
  objects: readonly Routed[],
  routed: Router,
): void {
  const chosen = objects.filter(({ route }) => route.by !== 'default');
  for (const { resource } of objects) if (resource.annotation(RECONCILER) === DIRECT) resource.remove(ANNOTATION);
  removeOverrides(context, installation, objects, (peer) => routed(peer).route.by === 'context');
  for (const { resource, route } of chosen) {
    if (route.controller === DIRECT)
      context.report.warning(`stays on the direct controller, because ${route.reason}.`, resource);
  }
}

function summarise(objects: readonly Routed[]): string {
  const anyway = objects.filter((object) => object.isDirectAnyway).length;
  const optedIn = objects.filter(({ route }) => route.controller === DIRECT).length - anyway;
  const without = objects.filter(({ hasDirect }) => !hasDirect).length;
  const rest = objects.length - optedIn - anyway - without;
  return `${count(optedIn, 'object')} opted in, ${anyway} already direct, ${without} without a direct controller${rest > 0 ? `, ${rest} not opted in` : ''}.`;
}

export default defineFunction({
  settings,
  accepts: isCloudResource,
  run(context) {
    const { targets, config, report } = context;
    const installation = new Installation(context);
    const isDirectKind = anyOf(config.directKinds ?? []);
    const routed = (resource: Resource): Routed => new Routed(resource, installation, isDirectKind);
    const objects = targets.map(routed);
    if (config.tidy) for (const object of objects) tidy(object, report);

    (config.remove ? optOut : optIn)(context, installation, objects, routed);
    for (const object of objects) {
      warnAboutMistakes(object, report);
      if (config.explain)
        report.info(`controller ${object.route.controller}, because ${object.route.reason}.`, object.resource);
    }
    report.summary(summarise(objects));
  },
});
