import { error, Messages, suggestion } from '../../lib/krm';
import { isTerminal, STDIN } from '../../lib/krm/stdio';
import { SYNCERS } from '../../lib/kube/syncers/holder';
import type { Syncer } from '../../lib/kube/syncers/syncer';
import { type Arguments, type Command, orCurrentFolder } from '../arguments';
import { batchOptions } from '../change-options';
import { disk, type GivenPath, resolveGiven } from '../files/disk';
import { shortPath } from '../files/paths';
import { STDIN_PATH } from '../files/printed';
import { readSettings, SETTINGS_MESSAGES } from '../function-settings';
import { runBatch } from '../run/batch';
import { manifestsAt, printedManifests } from '../run/given-manifests';
import { printSetting, type Request, spliceJob } from '../run/ignoring';
import { Surroundings } from '../run/surroundings';

const messages = new Messages({
  'no-syncer': error('ignore-rules needs --for argocd, --for flux, or --into FILE.'),
  'unknown-syncer': error('--for cannot be "{given}"; use argocd or flux.{suggestion}'),
  'option-needs-into': error('{option} needs --into FILE; without that, the setting is only printed.'),
  'stdin-not-alone': error('"-" takes the manifests from a pipe, and goes with no other path.'),
  ...SETTINGS_MESSAGES,
});

const FLAGS = ['check', 'diff', 'fail-on-change'];

function readSyncer({ values }: Arguments): Syncer | undefined {
  const given = values.get('for');
  const syncer = SYNCERS.find(({ name }) => name === given);
  if (given === undefined || syncer) return syncer;
  const names = SYNCERS.map(({ name }) => name);
  throw messages.failure('unknown-syncer', { given, suggestion: suggestion(given, names) });
}

/** `into` is part of the surroundings, since it may say how the manifests are deployed. */
function readRequest(args: Arguments, into?: GivenPath): Request & { surroundings: Surroundings } {
  const config = readSettings(args);
  const paths = orCurrentFolder(args.positionals);
  const isPiped = paths.includes(STDIN_PATH);
  if (isPiped && (paths.length > 1 || isTerminal(STDIN))) throw messages.failure('stdin-not-alone');
  const given = isPiped ? [] : paths.map(resolveGiven);
  const surroundings = new Surroundings(disk, into ? [...given, into] : given);
  return { config, surroundings, manifests: isPiped ? printedManifests() : manifestsAt(surroundings, given) };
}

export const ignoreRules: Command = {
  usage: `truce ignore-rules [PATH...|-] --for argocd|flux [-- key=value...]
truce ignore-rules [PATH...|-] --into FILE [OPTIONS] [-- key=value...]

Tells Argo CD or Flux to leave alone the fields that a controller owns in folders or files (default: .), or with - in
the manifests on stdin. The settings are those of "truce eval strip-retained-fields --help".

  --for SYNCER       Print ignoreDifferences for argocd, or ignore for flux.
  --into FILE        Write the entries into the Application, ApplicationSet, HelmRelease or Flux Kustomization there.
  --fn-config FILE   Take the settings from a ConfigMap or a StripRetainedFields.

With --into:
  --check            Write nothing; exit 1 if the file would change.
  --diff             Write nothing; print a patch for git apply.
  --fail-on-change   Write, then exit 1 if the file changed.
  --format FORMAT    text (the default), json or github.`,
  flags: FLAGS,
  values: ['for', 'into', 'fn-config', 'format'],
  messages: messages.table,
  run(args) {
    const syncer = readSyncer(args);
    const file = args.values.get('into');
    if (file === undefined) {
      const misplaced = args.format === 'text' ? FLAGS.find((flag) => args.flags.has(flag)) : 'format';
      if (misplaced !== undefined) throw messages.failure('option-needs-into', { option: `--${misplaced}` });
      if (!syncer) throw messages.failure('no-syncer');
      return printSetting(readRequest(args), syncer);
    }
    const into = resolveGiven(file);
    const request = readRequest(args, into);
    const job = spliceJob(request.surroundings, into.path, syncer ? [syncer] : SYNCERS, request);
    return runBatch([job], shortPath(into.path), batchOptions(args));
  },
};
