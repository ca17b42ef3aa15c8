import { manifestsIn, printedManifests } from '../../features/ignore-rules/given-manifests';
import { SYNCERS } from '../../features/ignore-rules/holder';
import { type Request, settingFor, spliceJob } from '../../features/ignore-rules/run';
import type { Syncer } from '../../features/ignore-rules/syncer';
import stripRetainedFields from '../../functions/strip-retained-fields';
import { isError, STDOUT } from '../../lib/krm';
import {
  Checkout,
  findParts,
  type GivenPath,
  requireOnlyPipe,
  resolveGiven,
  shortPath,
  STDIN_PATH,
  View,
} from '../../lib/repo';
import { orCurrentFolder } from '../arguments';
import { JobBatch } from '../batch';
import { CHANGE_OPTIONS, changeOptions } from '../change-options';
import type { Arguments, Command } from '../command';
import { Exit } from '../exit';
import { FN_CONFIG_OPTION, readSettings } from '../function-settings';
import { messages } from '../messages';
import { nothingToDo, CommandReport } from '../output/report';
import { withoutSecrets } from '../output/quotations';
import { print } from '../output/terminal';
import { formatIn, REPORT_OPTIONS, reportOptions } from '../report-options';

type Work = (request: Request, checkout: Checkout) => Exit | Promise<Exit>;

/** `into` is read along with the manifests, since it may say how they are deployed. */
function withRequest(args: Arguments, into: GivenPath | undefined, work: Work): Exit | Promise<Exit> {
  const options = reportOptions(args);
  const config = readSettings(args, [stripRetainedFields]).get(stripRetainedFields);
  const paths = orCurrentFolder(args.positionals);
  const isPiped = paths.includes(STDIN_PATH);
  if (isPiped) requireOnlyPipe(paths);
  const view = new View();
  const given = findParts(view, isPiped ? [] : paths.map(resolveGiven), options);
  const target = findParts(view, into ? [into] : [], options);
  if (into && target.parts.length === 0) return nothingToDo(target.notes, options);
  if (!isPiped && given.parts.length === 0) return nothingToDo(given.notes, options);
  const checkout = new Checkout(view, [...given.visible, ...target.visible]);
  const manifests = isPiped ? printedManifests() : manifestsIn(checkout, given, options);
  return work({ config, manifests }, checkout);
}

/** The setting is alone on stdout. */
function printSetting(args: Arguments, request: Request, syncer: Syncer, { tree }: Checkout): Exit {
  const { text, results } = settingFor(request, syncer);
  const report = new CommandReport(reportOptions(args), { keepsStdout: true });
  report.add(withoutSecrets(results, tree));
  if (results.some(isError)) return report.finish(Exit.Error);
  print(STDOUT, text);
  return report.finish(Exit.Success);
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
  operands: { settingsOf: stripRetainedFields.name },
  run(args) {
    const syncer = SYNCERS.find(({ name }) => name === args.values.get('for'));
    const file = args.values.get('into');
    if (file === undefined) {
      const misplaced =
        formatIn(args) === 'text' ? CHANGE_OPTIONS.find(({ name }) => args.flags.has(name))?.name : 'format';
      if (misplaced !== undefined) throw messages.failure('option-needs-into', { option: `--${misplaced}` });
      if (!syncer) throw messages.failure('no-syncer');
      return withRequest(args, undefined, (request, checkout) => printSetting(args, request, syncer, checkout));
    }
    if (args.positionals.length === 0) throw messages.failure('into-needs-manifests');
    const into = resolveGiven(file);
    return withRequest(args, into, async (request, checkout) => {
      const batch = new JobBatch(changeOptions(args), []);
      await batch.run([spliceJob(checkout, into.path, syncer ? [syncer] : SYNCERS, request)]);
      return batch.finish(shortPath(into.path));
    });
  },
};
