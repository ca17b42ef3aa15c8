/** How Config Connector picks an object's controller: by annotation, content, context and default, in that order. */
import type { Matcher, Resource } from '../../krm';
import { RECONCILER } from '../keys';
import { CONFIG_CONNECTOR } from '../kinds';
import { formatPath, isAbsent, type Path } from '../../yaml';
import { type Installation, overridePath } from './installation';
import { controllersOf, type Release } from './releases';

export const DIRECT = 'direct';

/** Fields that only the direct controller knows, so that setting one selects it. */
const CONTENT_TRIGGERS = new Map<string, readonly Path[]>([
  [
    'BigQueryTable.bigquery',
    [
      ['metadata', 'annotations', 'cnrm.cloud.google.com/unmanaged'],
      ['spec', 'labels'],
    ],
  ],
  ['ComputeForwardingRule.compute', [['spec', 'target', 'googleAPIsBundle']]],
  ['ComputeTargetTCPProxy.compute', [['spec', 'location']]],
  ['SecretManagerSecret.secretmanager', [['spec', 'labels']]],
  [
    'SpannerInstance.spanner',
    ['defaultBackupScheduleType', 'labels', 'edition', 'autoscalingConfig'].map((key) => ['spec', key]),
  ],
]);

/** As in `SpannerInstance.spanner`. */
export function shortType({ kind, group }: Resource): string {
  return `${kind}.${group.slice(0, -CONFIG_CONNECTOR.length)}`;
}

interface Route {
  readonly controller: string;
  readonly by: 'annotation' | 'content' | 'context' | 'default';
  readonly reason: string;
}

/** One Config Connector object in its release. */
export class RoutedObject {
  readonly release: Release;
  /** The default first; none for a kind that the table does not know. */
  readonly controllers: readonly string[];

  constructor(
    readonly resource: Resource,
    readonly installation: Installation,
    isDirectKind: Matcher,
  ) {
    this.release = installation.release;
    const listed = controllersOf(resource, this.release);
    this.controllers = isDirectKind(resource) ? [listed[0] ?? 'legacy', ...listed.slice(1), DIRECT] : listed;
  }

  /** Whether its kind has a direct controller. */
  get hasDirect(): boolean {
    return this.controllers.includes(DIRECT);
  }

  /** The route that the object would take without the annotation. */
  get unannotatedRoute(): Route {
    const { resource, controllers, release } = this;
    const trigger = CONTENT_TRIGGERS.get(shortType(resource))?.find((path) => !isAbsent(resource.nodeAt(...path)));
    if (trigger && this.hasDirect)
      return { controller: DIRECT, by: 'content', reason: `it sets ${formatPath(trigger)}` };

    const override = this.installation.context?.text(...overridePath(resource));
    if (override !== undefined && controllers.includes(override) && controllers.length > 1) {
      return { controller: override, by: 'context', reason: "its namespace's ConfigConnectorContext says so" };
    }
    const [controller] = controllers;
    if (controller === undefined)
      return { controller: 'unknown', by: 'default', reason: `the table for ${release.name} lacks this kind` };
    const reason = this.hasDirect
      ? `that is the default in ${release.name}`
      : `the kind has no direct controller in ${release.name}`;
    return { controller, by: 'default', reason };
  }

  get route(): Route {
    const annotated = this.hasDirect && this.resource.annotation(RECONCILER) === DIRECT;
    return annotated
      ? { controller: DIRECT, by: 'annotation', reason: 'it carries the annotation' }
      : this.unannotatedRoute;
  }

  /** Whether it runs on the direct controller, for whatever reason. */
  get isDirect(): boolean {
    return this.route.controller === DIRECT;
  }

  /** Whether the annotation makes a difference. */
  get canOptIn(): boolean {
    return this.hasDirect && this.unannotatedRoute.controller !== DIRECT;
  }

  /** Whether it runs on the direct controller without anybody having asked. */
  get isDirectAnyway(): boolean {
    return this.controllers[0] === DIRECT
      ? this.unannotatedRoute.controller === DIRECT
      : this.unannotatedRoute.by === 'content';
  }
}
