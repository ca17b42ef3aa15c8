/** The work of `ignore-rules`: print a syncer's setting, or splice it into the syncer's object. */
import { dirname } from 'node:path';
import { settings as stripSettings } from '../../generated/strip-retained-fields';
import { distinct, type Job, JobFailed } from '../../lib/engine';
import { groupBy, inReadingOrder, isError, readConfig, type Result, resultOf } from '../../lib/krm';
import { type Checkout, listSingleFiles, slashed, Workspace } from '../../lib/repo';
import { MANIFEST } from '../../lib/repo/layout/roles';
import { equal, fingerprint, type Node, toNode, writeDocuments } from '../../lib/yaml';
import type { GivenManifests } from './given-manifests';
import { findHolder, type Holder, splice } from './holder';
import { messages, type SyncerReport } from './messages';
import { type Recipient, survey } from './survey';
import type { Ignored, Syncer } from './syncer';

export interface Request {
  readonly manifests: GivenManifests;
  /** The settings of strip-retained-fields. */
  readonly config: Node | undefined;
}

/**
 * Surveys the manifests and hands the result to `use`, unless there is an error by then: entries from only part of the
 * manifests would take the place of complete ones. Returns all the results.
 */
function withIgnored(
  { manifests, config }: Request,
  recipient: Recipient,
  use: (ignored: readonly Ignored[], report: SyncerReport) => void,
): Result[] {
  const results: Result[] = [];
  const report = messages.reportTo(results);
  try {
    const { config: settings, errors } = readConfig(config, stripSettings);
    if (!settings || manifests.problems.some(isError)) return [...errors];
    use(survey(manifests, settings, recipient, report), report);
  } catch (error) {
    results.push(resultOf(error));
  }
  return inReadingOrder(results);
}

/** The syncer's setting as YAML, which is of no use if one of the results is an error. */
export function settingFor(request: Request, syncer: Syncer): { text: string; results: Result[] } {
  const { problems, locate } = request.manifests;
  let text = '';
  const results = withIgnored(request, { syncer, holder: undefined }, (ignored, report) => {
    const entries = groupBy(syncer.entries(ignored, report), fingerprint);
    text = writeDocuments([toNode({ [syncer.setting]: [...entries.values()].map(([first]) => first) })]);
    if (ignored.length > 0) syncer.advise(ignored, report);
  });
  return { text, results: distinct([...problems, ...results.flatMap(locate)]) };
}

function editableHolder(workspace: Workspace, file: string, syncers: readonly Syncer[]): Holder {
  const { items, layout, contents } = workspace;
  const role = items.map((item) => layout.roleOf(item)).find((each) => each !== MANIFEST) ?? contents.unparsed[0]?.role;
  if (role) throw messages.failure('syncer-file-not-editable', { file, role: role.description });
  return findHolder(slashed(file), workspace, syncers);
}

/** Splices the entries into the one object in `file` that belongs to one of the `syncers`. */
export function spliceJob(checkout: Checkout, file: string, syncers: readonly Syncer[], request: Request): Job {
  const root = dirname(file);
  const { problems, locate } = request.manifests;
  return {
    root,
    open: () => new Workspace(checkout, listSingleFiles(checkout.tree, root, [file])),
    run({ source: workspace, results: said }) {
      const holder = editableHolder(workspace, file, syncers);
      const results = withIgnored(request, { syncer: holder.syncer, holder }, (ignored, report) => {
        splice(holder, ignored, report);
      });
      const located = results.flatMap((each) =>
        each.resource === holder.resource ? workspace.locate([each]) : locate(each),
      );
      // Where the entries are up to date, what they are is no news.
      const isCurrent = equal(holder.resource.node, holder.resource.original);
      for (const result of [...problems, ...located])
        said.push(isCurrent && result.severity === 'info' ? { ...result, isSummary: true } : result);
      if (said.some(isError)) throw new JobFailed();
      return workspace.items;
    },
  };
}
