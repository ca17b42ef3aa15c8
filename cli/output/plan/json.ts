/** A plan's actions, for programs. */
import { type Action, isChange, reasonFor, subjectOf, type Update } from '../../../features/plan/compare/actions';
import { changesOf } from '../../../features/plan/compare/values';
import { type Applied, describeUnit } from '../../../features/plan/compare/version';
import { shortPath } from '../../../lib/repo';
import { toJson } from '../../../lib/yaml';

function whereIs({ version, resource }: Applied): object {
  const { file } = version.placeOf(resource);
  return {
    unit: describeUnit(version),
    applier: version.rules.applier?.name ?? null,
    package: version.folder ?? version.name,
    file: file === undefined ? null : shortPath(file),
  };
}

function changeAsJson(update: Update, showsAllValues: boolean): object {
  const { before, after } = update;
  const changes = changesOf(update, showsAllValues);
  const values = changes.flatMap(({ path, values }) =>
    values ? { path, before: values.before && toJson(values.before), after: values.after && toJson(values.after) } : [],
  );
  return {
    paths: changes.map(({ path }) => path),
    values: values.length > 0 ? values : undefined,
    from: update.isBetweenUnits ? whereIs(before) : undefined,
    replaces: before.name === after.name ? undefined : before.name,
  };
}

export function actionAsJson(action: Action, showsAllValues: boolean): object {
  const subject = subjectOf(action);
  const { group, kind, namespace, name } = subject;
  const change = isChange(action) ? changeAsJson(action, showsAllValues) : {};
  return {
    action: action.verb,
    group,
    kind,
    namespace,
    name,
    ...whereIs(subject),
    ...change,
    reason: reasonFor(action),
  };
}
