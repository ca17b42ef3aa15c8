/** Finds the fields that a user would take to be owned, by evidence that has no effect in the cluster. */
import { entriesOf, Mapping, type Path } from '../../yaml';
import type { Rule, Subject } from './rule';
import type { NearMiss, RuleSet } from './rule-set';
import type { Target } from './target';

export interface Unclaimed {
  readonly path: Path;
  readonly rule: Rule;
  /** Completes "because …", and ends with the cure. */
  readonly reason: string;
}

const DROPPED =
  "KubeFed drops a template's annotations, so the one that calls for an owner reaches no cluster. Add it through an override";

/** The rules that would hold if the manifest's annotations all arrived. */
function byDroppedAnnotations(rules: RuleSet, subject: Subject, { droppedAnnotations }: Target): NearMiss[] {
  if (!droppedAnnotations) return [];
  const annotations = Mapping.of([...entriesOf(droppedAnnotations), ...entriesOf(subject.annotations)]);
  const holding = new Set(rules.matches(subject).map(({ rule }) => rule));
  const wouldHold = rules
    .matches({ ...subject, annotations })
    .filter(({ rule, dormant }) => !dormant && !holding.has(rule));
  return wouldHold.map(({ rule, fields }) => ({ rule, fields, reason: DROPPED }));
}

export function nearMisses(rules: RuleSet, subject: Subject, target: Target): Unclaimed[] {
  return [...rules.nearMisses(subject), ...byDroppedAnnotations(rules, subject, target)].flatMap(
    ({ rule, fields, reason }) =>
      fields.filter((path) => subject.object.get(...path)).map((path) => ({ path, rule, reason })),
  );
}
