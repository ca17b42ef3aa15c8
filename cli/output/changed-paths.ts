/** Says what a change does without any value, for a file that gets no patch. */
import { Document, groupBy, type Resource, some } from '../../lib/krm';
import { differences } from '../../lib/kube/differences';
import type { Change } from '../../lib/repo';
import { formatPath, Mapping, Stream } from '../../lib/yaml';

const PATHS_SHOWN = 10;

function objectsIn(text = ''): Resource[] {
  return Stream.tryToRead(text)?.filledDocuments.flatMap((node) => new Document(node).resources) ?? [];
}

/** List elements go by their positions, since their keys are values. */
function changedPaths(before: Resource, after: Resource): string[] {
  const found = differences(before.node, after.node, { countsAsEmpty: (_, other) => other instanceof Mapping });
  return found.map(({ path }) => `${after.toString()} ${formatPath(path)}`);
}

/** As in "Secret shop/db metadata.labels.team, Secret shop/tls (new)". */
export function describeChange({ before, after }: Change): string {
  const unpaired = groupBy(objectsIn(before), (object) => object.toString());
  const changed = objectsIn(after).flatMap((object) => {
    const old = unpaired.get(object.toString())?.shift();
    return old ? changedPaths(old, object) : `${object.toString()} (new)`;
  });
  const deleted = [...unpaired.values()].flat().map((object) => `${object.toString()} (deleted)`);
  return some([...changed, ...deleted], PATHS_SHOWN) || 'no value';
}
