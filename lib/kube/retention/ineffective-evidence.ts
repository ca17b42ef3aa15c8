/** Finds the fields that a user would take to be owned, by evidence that has no effect in the cluster. */
import { entriesOf, Mapping, type Path } from '../../yaml';
import type { Rule, Subject } from './rule';
import type { Objection, RuleSet } from './rule-set';
import type { Target } from './target';

export interface Unclaimed {
  readonly path: Path;
  readonly rule: Rule;
  /** Completes "because …", and ends with the cure. */
  readonly reason: string;
}

const DROPPED =
  "KubeFed drops a template's annotations, so the one that calls for an owner reaches no cluster. Add it through an override";

/** The rules that the manifest's annotations would call on if they all arrived, whether or not those would then hold. */
function byDroppedAnnotations(rules: RuleSet, subject: Subject, { droppedAnnotations }: Target): Objection[] {
  if (!droppedAnnotations) return [];
  const calledOn = (each: Subject): Pick<Objection, 'rule' | 'fields'>[] => [
    ...rules.matches(each).filter(({ dormant }) => !dormant),
    ...rules.objections(each),
  ];
  const annotations = Mapping.of([...entriesOf(droppedAnnotations), ...entriesOf(subject.annotations)]);
  const anyway = new Set(calledOn(subject).map(({ rule }) => rule));
  return calledOn({ ...subject, annotations })
    .filter(({ rule }) => !anyway.has(rule))
    .map(({ rule, fields }) => ({ rule, fields, reason: DROPPED }));
}

export function withIneffectiveEvidence(rules: RuleSet, subject: Subject, target: Target): Unclaimed[] {
  return [...rules.objections(subject), ...byDroppedAnnotations(rules, subject, target)].flatMap(
    ({ rule, fields, reason }) =>
      fields.filter((path) => subject.object.get(...path)).map((path) => ({ path, rule, reason })),
  );
}
