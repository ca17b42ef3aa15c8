import stripRetainedFields from '../../functions/strip-retained-fields';
import { messages } from '../messages';
import { SYNCERS } from '../../features/ignore-rules/holder';
import { type Arguments, orCurrentFolder } from '../arguments';
import type { Command } from '../command';
import { formatIn, REPORT_OPTIONS, reportOptions } from '../report-options';
import { batchOptions, CHANGE_OPTIONS } from '../change-options';
import type { Exit } from '../exit';
import { disk, type GivenPath, resolveGiven } from '../../lib/repo/tree/disk';
import { shortPath } from '../../lib/repo/tree/paths';
import { requireOnlyPipe, STDIN_PATH } from '../../lib/repo/read/printed';
import { FN_CONFIG_OPTION, readSettings } from '../function-settings';
import { runBatch } from '../run/batch';
import { manifestsAt, printedManifests } from '../../features/ignore-rules/given-manifests';
import { endHidden, visibleAmong } from '../run/hiding';
import { printSetting, type Request, spliceJob } from '../../features/ignore-rules/run';
import { Checkout } from '../../lib/repo/checkout';

type Work = (request: Request, checkout: Checkout) => Exit | Promise<Exit>;

/**
 * Does the work, unless `.truceignore` hides `into` or all the manifests. `into` is part of the surroundings, since it may
 * say how the manifests are deployed.
 */
function withRequest(args: Arguments, into: GivenPath | undefined, work: Work): Exit | Promise<Exit> {
  const options = reportOptions(args);
  const config = readSettings(args, [stripRetainedFields]).get(stripRetainedFields);
  const paths = orCurrentFolder(args.positionals);
  const isPiped = paths.includes(STDIN_PATH);
  if (isPiped) requireOnlyPipe(paths);
  const visible = visibleAmong(isPiped ? [] : paths.map(resolveGiven), options);
  const target = visibleAmong(into ? [into] : [], options);
  if (into && target.paths.length === 0) return endHidden(target.note, options);
  if (!isPiped && visible.paths.length === 0) return endHidden(visible.note, options);
  const checkout = new Checkout(disk, [...visible.paths, ...target.paths]);
  const manifests = isPiped ? printedManifests() : manifestsAt(checkout, visible, options);
  return work({ config, manifests }, checkout);
}

export const ignoreRules: Command = {
  summary: 'Tell Argo CD or Flux which fields to leave alone.',
  synopses: [
    'truce ignore-rules [PATH...|-] --for argocd|flux [-- key=value...]',
    'truce ignore-rules PATH...|- --into FILE [OPTIONS] [-- key=value...]',
  ],
  description: `Tells Argo CD or Flux to leave alone the fields that a controller owns in folders or files (default with --for: .), or
with - in the manifests on stdin. The settings are those of "truce eval strip-retained-fields --help". --check, --diff,
--fail-on-change and --format go with --into.`,
  options: [
    {
      name: 'for',
      value: 'SYNCER',
      choices: SYNCERS.map(({ name }) => name),
      help: 'Print ignoreDifferences for argocd, or ignore for flux.',
    },
    {
      name: 'into',
      value: 'FILE',
      help: 'Write the entries into the Application, ApplicationSet, HelmRelease or Flux Kustomization there.',
    },
    FN_CONFIG_OPTION,
    ...CHANGE_OPTIONS,
    ...REPORT_OPTIONS,
  ],
  operands: { settingsOf: stripRetainedFields.settings.name },
  run(args) {
    const syncer = SYNCERS.find(({ name }) => name === args.values.get('for'));
    const file = args.values.get('into');
    if (file === undefined) {
      const misplaced =
        formatIn(args) === 'text' ? CHANGE_OPTIONS.find(({ name }) => args.flags.has(name))?.name : 'format';
      if (misplaced !== undefined) throw messages.failure('option-needs-into', { option: `--${misplaced}` });
      if (!syncer) throw messages.failure('no-syncer');
      return withRequest(args, undefined, (request) => printSetting(request, syncer, reportOptions(args)));
    }
    if (args.positionals.length === 0) throw messages.failure('into-needs-manifests');
    const into = resolveGiven(file);
    return withRequest(args, into, (request, checkout) => {
      const job = spliceJob(checkout, into.path, syncer ? [syncer] : SYNCERS, request);
      return runBatch([job], shortPath(into.path), { ...batchOptions(args), omitsDiffOf: job.holdsSecrets });
    });
  },
};
