/** What a sync with `RespectIgnoreDifferences=true` takes from the live object. */
import type { Resource } from '../../../krm';
import { type Path, resolvePointer } from '../../../yaml';
import type { LiveFields } from '../../unit';
import { fieldsNamedBy, isAbout } from '../ignore-entries';
import { textsIn } from '../settings';

const WHOLE_OBJECT: Path = [];

/** A list without a merge key is taken whole from the cluster if anything in it is ignored. */
function listAround(field: Path): Path[] {
  const depth = field.findIndex((step) => typeof step === 'number');
  return depth < 0 ? [] : [field.slice(0, depth)];
}

export function ignoredFields(holder: Resource, object: Resource): LiveFields {
  const namespace = object.namespace || holder.text('spec', 'destination', 'namespace');
  const entries = holder.list('spec', 'ignoreDifferences').filter((entry) => isAbout(entry, object, namespace));
  const listed = (key: string): string[] => entries.flatMap((entry) => textsIn(entry, key));
  const pointers = listed('jsonPointers').filter((pointer) => pointer.startsWith('/'));
  const byJq = listed('jqPathExpressions').map((expression) => fieldsNamedBy(expression, object));
  const certain = [...pointers.map((each) => resolvePointer(object.node, each)), ...byJq.flatMap((each) => each ?? [])];
  const isOpen = byJq.includes(undefined) || listed('managedFieldsManagers').length > 0;
  return { certain, possible: isOpen ? [WHOLE_OBJECT] : certain.flatMap(listAround) };
}
