/** Writes contested fields into the annotation that the retention functions act on. */
import { ANNOTATIONS, groupBy, isSkipped, memoized, type Resource, type Result, some } from '../../lib/krm';
import { isAbsent, type Path, Scalar } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import { isPropagated } from '../../lib/kube/copies';
import { INHERITED_FROM } from '../../lib/kube/keys';
import type { Layout } from '../../lib/repo/layout/layout';
import { objectionTo } from '../../lib/engine/objections';
import { MANIFEST } from '../../lib/repo/layout/roles';
import { firstCovering } from '../../lib/kube/retention/path-set';
import { pathsInAnnotation } from '../../lib/kube/retention/paths/annotation';
import { compileFieldPath, type FieldPath } from '../../lib/kube/retention/paths/field-path';
import type { Target } from '../../lib/kube/retention/target';
import { targetsAmong } from '../../lib/kube/retention/targets';
import { CONTROLLER_OWNED } from '../../lib/kube/retention/user-rules';
import type { HeldField } from './contest';
import { placeOf } from './describe';
import { messages } from './messages';

const ANNOTATION = [...ANNOTATIONS, CONTROLLER_OWNED];

/** A contested field of an object as one deployment builds it. */
export interface Contest {
  readonly variant: Variant;
  readonly field: HeldField;
  /** All the deployments in which it is contested with that live object. */
  readonly foughtIn: readonly Variant[];
  /** Another manifest that matches the same live object. */
  readonly twin: Resource | undefined;
}

/** The annotation's line for a field, or a sentence that says why it can have none. */
type LineOrObstacle = { readonly line: string; readonly isNew: boolean } | { readonly obstacle: string };

type LineFinder = (field: Path) => FieldPath | undefined;

export class Recorder {
  private readonly ownedPathsIn = pathsInAnnotation(CONTROLLER_OWNED);
  private readonly targetOf: (resource: Resource) => Target;

  constructor(
    private readonly layout: Layout,
    items: readonly Resource[],
  ) {
    this.targetOf = targetsAmong(items);
  }

  private obstacleIn({ variant: { resource, built, deployment }, twin }: Contest): string | undefined {
    const { layout } = this;
    const role = layout.roleOf(resource);
    const current = resource.nodeAt(...ANNOTATION);
    if (!layout.isItem(resource)) return 'its file is outside the given paths';
    if (role !== MANIFEST) return `its file is ${role.description}, and is never edited`;
    if ([resource, built].some((each) => isSkipped(each))) return 'it has the annotation krm-truce/skip';
    // A generated Namespace is edited in place, but a copy is written anew, and would lose the record.
    if (isPropagated(resource) && !resource.is('', 'Namespace'))
      return `it is a copy, so annotate its source in the namespace ${resource.label(INHERITED_FROM) ?? ''} instead`;
    if (twin) return `${layout.files.show(layout.pathOf(twin) ?? '')} matches the live object too`;
    if (!isAbsent(current) && !(current instanceof Scalar)) return `its annotation ${CONTROLLER_OWNED} is no string`;
    if (built.annotation(CONTROLLER_OWNED) !== resource.annotation(CONTROLLER_OWNED))
      return `${deployment.name} sets the annotation ${CONTROLLER_OWNED} itself`;
    return undefined;
  }

  /** Finds the line of the annotation that covers a field of the object, as one deployment builds it. */
  private lineFinder({ resource, built }: Variant): LineFinder {
    // A mistake in the annotation is reported at its file, which only `resource` knows.
    const holder = built.annotation(CONTROLLER_OWNED) === resource.annotation(CONTROLLER_OWNED) ? resource : built;
    return firstCovering(this.ownedPathsIn(holder), ({ find }) => find(built.node));
  }

  /** What the annotation has or needs for the field. */
  private lineFor(contest: Contest, lineFinderFor: (variant: Variant) => LineFinder): LineOrObstacle {
    const { resource, built } = contest.variant;
    const { path, byKeys } = contest.field;
    const { template, annotated } = this.targetOf(resource);
    if (template || !annotated.includes(resource))
      return { obstacle: 'its annotation is about the objects that it stands for' };

    const covering = lineFinderFor(contest.variant)(path);
    if (covering) return { line: covering.text, isNew: false };

    const obstacle = this.obstacleIn(contest);
    if (obstacle !== undefined) return { obstacle };
    if (byKeys === undefined || compileFieldPath(byKeys, 'a record').find(built.node).length !== 1)
      return { obstacle: 'a list element on its way has no key of its own, and positions change' };
    return { line: byKeys, isNew: true };
  }

  /** Adds lines after those that are there. Returns why not, if one of the object's builds cannot take that. */
  private write(resource: Resource, lines: readonly string[], builds: readonly Variant[]): string | undefined {
    const before = resource.node;
    const existing = resource.annotation(CONTROLLER_OWNED) ?? '';
    const ending = existing.endsWith('\n') ? '\n' : '';
    const all = [existing.trimEnd(), ...new Set(lines)].filter((line) => line !== '');
    resource.set(ANNOTATION, all.join('\n') + ending);
    const objection = objectionTo({ resource, before, after: resource.node }, builds, () => false);
    if (objection !== undefined) resource.replace(before);
    return objection;
  }

  /** Edits the object, and says what became of each field. `builds` is the object in all its deployments. */
  record(resource: Resource, contests: readonly Contest[], builds: readonly Variant[]): Result[] {
    const lineFinderFor = memoized((variant: Variant) => this.lineFinder(variant));
    const planned = contests.map((contest) => ({ ...contest, record: this.lineFor(contest, lineFinderFor) }));
    const byField = groupBy(contests, ({ field }) => field.byKeys);
    const lines = planned.flatMap(({ record }) => ('line' in record && record.isNew ? record.line : []));
    const objection = lines.length > 0 ? this.write(resource, lines, builds) : undefined;
    return planned.flatMap(({ variant, field, record }) => {
      const place = placeOf(variant, field.path);
      if ('obstacle' in record) return messages.result('not-recorded', { ...place, reason: record.obstacle });
      const recorded = messages.result('field-recorded', { ...place, annotation: CONTROLLER_OWNED, path: record.line });
      if (!record.isNew) return recorded;
      if (objection !== undefined) return messages.result('not-recorded', { ...place, reason: objection });

      // A base's annotation reaches every overlay, and the input may be from just one of them.
      const fighting = new Set(byField.get(field.byKeys)?.flatMap(({ foughtIn }) => foughtIn));
      const others = builds.filter((each) => !fighting.has(each)).map((each) => each.deployment.nameFor(each));
      if (others.length === 0) return recorded;
      return [recorded, messages.result('recorded-for-others', { ...place, deployments: some(others) })];
    });
  }
}
