/** Argo CD's `ignoreDifferences`, and the sync options that go with it. */
import { argoCd as applier } from '../../lib/appliers/argo-cd';
import { sourcesIn } from '../../lib/appliers/argo-cd/sources';
import { type Resource, some } from '../../lib/krm';
import { type Node, type Path, Stream, textIn, textOf, toNode, toPointer, type Value } from '../../lib/yaml';
import { singleQuoted } from '../../lib/yaml/scalar';
import { isBuiltin } from '../../lib/kube/kinds';
import type { ObjectId } from '../../lib/kube/object-id';
import { schemasAt } from '../../lib/kube/schemas';
import { textsIn, warnOfPositions } from './entries';
import { fieldsInResetLists, frozenLists, frozenListsOfEntries } from './frozen-lists';
import { type DefaultFinder, jqExpressions } from './jq';
import { entersList } from './lists';
import type { SyncerReport } from './messages';
import { listHolding } from './overrides';
import type { EntryContent, HolderKind, Ignored, Requirement, Spliced, Syncer } from './syncer';

const SETTING = 'ignoreDifferences';
const RESPECT = 'RespectIgnoreDifferences';
const OUT_OF_SYNC_ONLY = 'ApplyOutOfSyncOnly';
const OPTIONS = ['syncPolicy', 'syncOptions'];

const IN_APPLICATION = ['spec'];
const IN_APPLICATION_SET = ['spec', 'template', 'spec'];

const EFFECTS = {
  [RESPECT]: 'A sync now keeps the live values of ignored fields.',
  [OUT_OF_SYNC_ONLY]: 'A sync now passes over objects that differ only in ignored fields.',
};

/** A pointer can neither look up a list element nor hide `{{` from an ApplicationSet. */
function needsJq(path: Path): boolean {
  return entersList(path) || toPointer(path).includes('{');
}

function unlessEmpty<T extends string | readonly Value[]>(value: T): T | undefined {
  return value.length > 0 ? value : undefined;
}

/** In YAML's double quotes, each of jq's own would need a backslash. */
function inSingleQuotes(expression: string): Value {
  return new Stream(singleQuoted(expression)).documents[0] ?? expression;
}

function defaultsIn({ built, definitionsOf }: Ignored): DefaultFinder {
  // Finding CRDs means searching the repository.
  if (isBuiltin(built)) return () => undefined;
  return (field) => textIn(schemasAt(definitionsOf(built), built, field)[0], 'default');
}

function entries(ignored: readonly Ignored[], report: SyncerReport): Node[] {
  const byPosition: ObjectId[] = [];
  const all = ignored.map((object) => {
    const { id, built, paths, origin } = object;
    const expressions = jqExpressions(built.node, paths.filter(needsJq), origin, defaultsIn(object));
    if (expressions.some(({ hasPosition }) => hasPosition)) byPosition.push(id);
    return toNode({
      // To Argo CD, no group means the core group, and no namespace means any.
      group: unlessEmpty(id.group),
      kind: id.kind,
      name: id.name,
      namespace: unlessEmpty(id.namespace),
      jsonPointers: unlessEmpty(paths.filter((path) => !needsJq(path)).map(toPointer)),
      jqPathExpressions: unlessEmpty(expressions.map(({ text }) => inSingleQuotes(text))),
    });
  });
  warnOfPositions(byPosition, report);
  return all;
}

function contentOf(entry: Node): EntryContent {
  const text = (key: string): string => textIn(entry, key) ?? '';
  return {
    id: { group: text('group'), kind: text('kind'), namespace: text('namespace'), name: text('name') },
    paths: [...textsIn(entry, 'jsonPointers'), ...textsIn(entry, 'jqPathExpressions')],
  };
}

function warnOfResetLists(ignored: readonly Ignored[], holder: Resource | undefined, report: SyncerReport): void {
  for (const object of ignored) {
    const [field] = fieldsInResetLists(object, { isReplaced: replaces(object.built, holder) });
    if (field) report('list-is-reset', { resource: object.resource, field });
  }
}

function activate(
  { holder, ignored, usersEntries, written }: Spliced,
  field: Path,
  report: SyncerReport,
): Requirement[] {
  const about = { resource: holder, field };
  const usersOptions = written.usersItems(field).map((item) => textOf(item) ?? '');
  const frozen = [...frozenLists(ignored), ...frozenListsOfEntries(usersEntries)];
  const wasSet = written.writtenItems(field).some((item) => textOf(item) === `${RESPECT}=true`);
  // Without the option, the next sync would reset a field that has been stripped on the strength of it.
  const isReliedOn =
    wasSet && ignored.some(({ built, paths }) => paths.some((path) => !entersList(path) && !built.nodeAt(...path)));
  const isRespected = isReliedOn || usersOptions.includes(`${RESPECT}=true`);
  if (frozen.length > 0)
    report(isRespected ? 'list-is-frozen' : 'list-would-freeze', { ...about, lists: some(frozen) });

  const option = frozen.length === 0 || isRespected ? RESPECT : OUT_OF_SYNC_ONLY;
  const setting = `${option}=true`;
  const refusal = usersOptions.find((each) => each.startsWith(`${option}=`) && each !== setting);
  const added = written.replace(field, refusal === undefined ? [toNode(setting)] : []);
  if (added.length > 0) report('set-for-entries', { ...about, setting, effect: EFFECTS[option] });
  const consequence = 'A sync still writes the ignored fields.';
  if (refusal !== undefined) report('entries-switched-off', { ...about, setting: refusal, consequence });
  else if (option === RESPECT) warnOfResetLists(ignored, holder, report);
  return [listHolding(field, [toNode(setting)])];
}

function syncOptionsOf(holder: Resource): string[] {
  const spec = holder.kind === 'ApplicationSet' ? IN_APPLICATION_SET : IN_APPLICATION;
  return holder.list(...spec, ...OPTIONS).flatMap((option) => textOf(option) ?? []);
}

function replaces(object: Resource, holder: Resource | undefined): boolean {
  return (
    applier.replaces?.(object) === true || (holder !== undefined && syncOptionsOf(holder).includes('Replace=true'))
  );
}

/** Undefined where there are several sources, since nothing tells from which an object comes. */
function kustomizeSettingsIn(holder: Resource, spec: Path): Path | undefined {
  const [source, another] = sourcesIn(holder.nodeAt(...spec));
  return source && !another ? [...spec, ...source, 'kustomize'] : undefined;
}

/** `spec` is where an Application's spec stands in this kind. */
function holderKind(kind: string, spec: Path): HolderKind {
  const options = [...spec, ...OPTIONS];
  return {
    group: 'argoproj.io',
    kind,
    list: [...spec, SETTING],
    renames: { at: (holder) => kustomizeSettingsIn(holder, spec), namespaceKey: 'namespace' },
    defaultNamespace: (holder) => holder.text(...spec, 'destination', 'namespace'),
    activate: (spliced, report) => activate(spliced, options, report),
    deactivate: ({ usersEntries, written }) => {
      // The user's entries may have come to rely on an option that was set for the written ones.
      const own = written.writtenItems(options);
      if (own.length > 0) written.replace(options, usersEntries.length > 0 ? own : []);
    },
  };
}

export const argoCd: Syncer = {
  name: 'argocd',
  setting: SETTING,
  holderKinds: [holderKind('Application', IN_APPLICATION), holderKind('ApplicationSet', IN_APPLICATION_SET)],
  replaces,
  entries,
  contentOf,
  advise(ignored, report) {
    const frozen = frozenLists(ignored);
    if (frozen.length > 0) report('list-would-freeze', { lists: some(frozen) });
    else {
      warnOfResetLists(ignored, undefined, report);
      report('paste-for-argo-cd');
    }
  },
};
