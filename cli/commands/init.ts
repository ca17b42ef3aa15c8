import { CATALOG } from '../../features/catalog';
import { checkSettings, chooseFunctions, type ChosenStep, USUAL_STEPS } from '../../features/init/choice';
import { resolveFolders } from '../../features/init/folders';
import { forecast } from '../../features/init/forecast';
import { omissionLines } from '../../features/init/omissions';
import { Setup, type SetUpFolders } from '../../features/init/setup';
import { Trial } from '../../features/init/trial';
import { count } from '../../lib/krm';
import { findParts, View } from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import { JobBatch } from '../batch';
import { changeOptions, DIFF_OPTION } from '../change-options';
import type { Arguments, Command } from '../command';
import { CONSENT_OPTIONS, consentIn } from '../consent';
import { Exit } from '../exit';
import { splitSettings } from '../function-settings';
import { showFolderProgress } from '../output/terminal';
import { REPORT_OPTIONS } from '../report-options';

function chosenSteps({ allValues }: Arguments): ChosenStep[] {
  const functions = chooseFunctions(allValues.get('steps'));
  const settings = splitSettings(allValues.get('set') ?? [], functions);
  const steps = functions.map((fn) => ({
    fn,
    settings: settings.get(fn) ?? new Map<string, string>(),
    isNamed: allValues.has('steps') || settings.has(fn),
  }));
  steps.forEach(checkSettings);
  return steps;
}

/** As in "2 Kptfiles changed" and "1 set up already". */
function describe(done: SetUpFolders, writes: boolean): string[] {
  const changed = [...done.values()].filter(Boolean).length;
  const unchanged = done.size > changed ? [`${done.size - changed} set up already`] : [];
  return [`${count(changed, 'Kptfile')} ${writes ? 'changed' : 'would change'}`, ...unchanged];
}

export const init: Command = {
  summary: 'Add steps to Kptfiles, and say what they would do.',
  synopses: ['truce init [DIR...] [--steps NAME,…] [--set STEP.KEY=VALUE]... [OPTIONS]'],
  description: `Adds steps, in the right order, to each folder's Kptfile (default: .), and creates one if needed.
Then says what the next render would do, and warns about what would change a running system.
Without --steps it adds those of these that suit the folder, and says which it has left out:
  ${USUAL_STEPS.join(', ')}`,
  options: [
    {
      name: 'steps',
      value: 'NAME,…',
      form: 'list',
      offers: () => CATALOG.names,
      help: 'The functions to add, in any order.',
    },
    { name: 'set', value: 'STEP.KEY=VALUE', form: 'setting', help: 'Give a step a setting. May be repeated.' },
    DIFF_OPTION,
    ...CONSENT_OPTIONS,
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const options = changeOptions(args);
    const { writes, verbose, format } = options;
    const view = new View();
    const chosen = chosenSteps(args);
    const { folders, errors } = resolveFolders(view, orCurrentFolder(pathsIn(args)));
    const { visible, notes } = findParts(view, folders, options);
    const wanted = { perPackage: verbose || format === 'json', consent: consentIn(args) };
    const trial = await Trial.of(view, visible, chosen, (setUp) => forecast(view, setUp, wanted, showFolderProgress));
    const setup = new Setup(view, chosen, trial.objectionTo, trial.mayBeRunning);
    const batch = new JobBatch(options, [...errors, ...notes]);
    const jobs = visible.map(({ path }) => setup.job(path));
    await batch.run(jobs, setup.note);
    const { done, omissions } = setup;
    const { lines, warnings } = await trial.forecastFor(done);
    batch.report.add(omissionLines(omissions));
    batch.report.add(lines);
    batch.report.add(warnings);

    const total = visible.length + errors.length;
    const failed = total - done.size;
    const failures = failed > 0 ? `; ${failed} failed and left untouched` : '';
    const next = writes && done.size > 0 ? ' "truce render --diff" shows what the steps would change.' : '';
    return batch.report.finish(failed > 0 ? Exit.Error : Exit.Success, (counts) => {
      const outcome = [...describe(done, writes), ...counts].join(', ');
      return `${count(total, 'folder')}: ${outcome}${failures}.${next}`;
    });
  },
};
