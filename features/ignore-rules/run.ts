/** The work of `ignore-rules`: print a syncer's setting, or splice it into the syncer's object. */
import { dirname } from 'node:path';
import { settings as stripSettings } from '../../generated/strip-retained-fields';
import { groupBy, inReadingOrder, isError, readConfig, type Result, resultOf } from '../../lib/krm';
import { STDOUT } from '../../lib/krm/stdio';
import { MANIFEST } from '../../lib/repo/layout/roles';
import { holdsSecrets } from '../owners/describe';
import { findHolder, type Holder, splice } from './holder';
import { messages, type SyncerReport } from './messages';
import { survey } from './survey';
import type { Ignored, Syncer } from './syncer';
import { fingerprint, type Node, toNode, writeDocuments } from '../../lib/yaml';
import { Exit } from '../../cli/exit';
import { listSingleFiles } from '../../lib/repo/packages/listing';
import { slashed } from '../../lib/repo/tree/paths';
import { describe, type Finding, toFinding } from '../../cli/output/finding';
import { Report } from '../../cli/output/report';
import { print } from '../../cli/output/terminal';
import type { ReportOptions } from '../../cli/report-options';
import type { GivenManifests } from './given-manifests';
import { type Job, JobFailed } from '../../lib/engine/job';
import { describeUnparsed } from '../../lib/repo/read/contents';
import type { Checkout } from '../../lib/repo/checkout';
import type { Workspace } from '../../lib/repo/workspace';

export interface Request {
  readonly manifests: GivenManifests;
  /** The settings of strip-retained-fields. */
  readonly config: Node | undefined;
}

/** A base that several overlays build gives the same finding for each. */
function distinct(findings: readonly Finding[]): Finding[] {
  const byText = groupBy(findings, (finding) => [finding.file, finding.line, describe(finding)].join('\0'));
  return [...byText.values()].map(([first]) => first);
}

/**
 * Surveys the manifests and hands the result to `use`, unless there is an error by then: entries from only part of the
 * manifests would take the place of complete ones. Returns all the results.
 */
function withIgnored(
  { manifests, config }: Request,
  holder: Holder | undefined,
  use: (ignored: readonly Ignored[], report: SyncerReport) => void,
): Result[] {
  const results: Result[] = [];
  const report = messages.reportTo(results);
  try {
    const { config: settings, errors } = readConfig(config, stripSettings);
    if (!settings || manifests.findings.some(isError)) return [...errors];
    use(survey(manifests.groups, settings, holder, report), report);
  } catch (error) {
    results.push(resultOf(error));
  }
  const isAboutHidden = ({ resource }: Result): boolean =>
    resource !== undefined && manifests.groups.some(({ layout }) => layout.isHidden(resource));
  return inReadingOrder(results.filter((result) => isError(result) || !isAboutHidden(result)));
}

/** The setting is alone on stdout. */
export function printSetting(request: Request, syncer: Syncer, options: ReportOptions): Exit {
  let setting = '';
  const results = withIgnored(request, undefined, (ignored, report) => {
    const entries = groupBy(syncer.entries(ignored, report), fingerprint);
    setting = writeDocuments([toNode({ [syncer.setting]: [...entries.values()].map(([first]) => first) })]);
    if (ignored.length > 0) syncer.advise(ignored, report);
  });
  const findings = distinct([...request.manifests.findings, ...results.map(request.manifests.locate)]);
  const output = new Report(options, { keepsStdout: true });
  output.add(findings);
  if (findings.some(isError)) return output.finish(Exit.Error);
  print(STDOUT, setting);
  return output.finish(Exit.Success);
}

function editableHolder(workspace: Workspace, file: string, syncers: readonly Syncer[]): Holder {
  const { items, layout, reading } = workspace;
  const [template] = reading.unparsed;
  const role = items.map((item) => layout.roleOf(item)).find((each) => each !== MANIFEST) ?? template?.role;
  if (role ?? template) {
    throw messages.failure('syncer-file-not-editable', { file, role: describeUnparsed(role) });
  }
  return findHolder(slashed(file), items, syncers);
}

interface SpliceJob extends Job {
  /** Once it has run. A patch shows the lines around each change, which may then be a Secret's values. */
  readonly holdsSecrets: () => boolean;
}

/** Splices the entries into the one object in `file` that belongs to one of the `syncers`. */
export function spliceJob(checkout: Checkout, file: string, syncers: readonly Syncer[], request: Request): SpliceJob {
  const root = dirname(file);
  let hasSecrets = false;
  return {
    checkout,
    root,
    list: () => listSingleFiles(checkout.tree, root, [file]),
    holdsSecrets: () => hasSecrets,
    run(workspace) {
      hasSecrets = workspace.items.some(holdsSecrets);
      const holder = editableHolder(workspace, file, syncers);
      const results = withIgnored(request, holder, (ignored, report) => {
        splice(holder, ignored, report);
      });
      const locate = (result: Result): Finding =>
        result.resource === holder.resource
          ? toFinding(result, workspace.placeOf(holder.resource, result.field))
          : request.manifests.locate(result);
      const findings = [...workspace.findings.splice(0), ...request.manifests.findings, ...results.map(locate)];
      for (const finding of distinct(findings)) workspace.findings.push(finding);
      if (workspace.failed) throw new JobFailed(Exit.Error);
      return workspace.items;
    },
  };
}
