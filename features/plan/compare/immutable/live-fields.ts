/** An applier may send the live values of some fields in place of the manifest's, so that those do not change. */
import type { Rules } from '../../../../lib/appliers/unit';
import { Resource } from '../../../../lib/krm';
import { getIn, Mapping, type Node, type Path, removeIn, setIn, startsWith } from '../../../../lib/yaml';
import type { Refusal, Versions } from './field';

function alikeIn(fields: readonly Path[], versions: Versions): Versions {
  if (fields.length === 0) return versions;
  const { before, after } = versions;
  let sent: Node = after.node;
  const oneSided: Path[] = [];
  for (const field of fields) {
    const live = getIn(before.node, field);
    if (live && getIn(sent, field)) sent = setIn(sent, field, live);
    else oneSided.push(field);
  }
  const [old, now] = [before.node, sent].map((node) => removeIn(node, oneSided));
  if (!(old instanceof Mapping && now instanceof Mapping)) return versions;
  return { ...versions, before: new Resource(old), after: new Resource(now) };
}

/** What `judge` says of the update as the applier sends it. */
export function refusalsAsSent(versions: Versions, rules: Rules, judge: (sent: Versions) => Refusal[]): Refusal[] {
  const kept = [versions.before, versions.after].flatMap((object) => rules.liveFieldsOf?.(object) ?? []);
  const certain = kept.flatMap((each) => each.certain);
  const possible = kept.flatMap((each) => each.possible);
  return judge(alikeIn(certain, versions)).map((refusal) => {
    const mayBeKept = possible.some((field) => startsWith(refusal.path, field) || startsWith(field, refusal.path));
    if (!mayBeKept) return refusal;
    const doubt = refusal.doubt ?? 'the field cannot change, but an ignore rule may keep its live value';
    return { ...refusal, doubt, advice: "See whether the syncer's diff shows the field" };
  });
}
