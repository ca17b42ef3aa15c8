import { count } from '../../lib/krm';
import { orCurrentFolder, pathsIn } from '../arguments';
import { DIFF_OPTION } from '../change-options';
import type { Command } from '../command';
import { Exit } from '../exit';
import { toFinding } from '../output/finding';
import { Report } from '../output/report';
import { REPORT_OPTIONS, reportOptions } from '../report-options';
import { FUNCTION_NAMES, USUAL_STEPS } from '../../features/catalog';
import { visibleAmong } from '../run/hiding';
import { chooseSteps } from '../../features/init/choice';
import { resolveFolders } from '../../features/init/folders';
import { forecast } from '../../features/init/forecast';
import { setUp, type SetUpFolders } from '../../features/init/setup';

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
Without --steps it adds:
  ${USUAL_STEPS.map(({ settings }) => settings.name).join(', ')}`,
  options: [
    {
      name: 'steps',
      value: 'NAME,…',
      form: 'list',
      offers: () => FUNCTION_NAMES,
      help: 'The functions to add, in any order.',
    },
    { name: 'set', value: 'STEP.KEY=VALUE', form: 'setting', help: 'Give a step a setting. May be repeated.' },
    DIFF_OPTION,
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const options = reportOptions(args);
    const chosen = chooseSteps(args.allValues.get('steps'), args.allValues.get('set') ?? []);
    const writes = !args.flags.has('diff');
    const report = new Report(options, { keepsStdout: !writes });

    const { folders: given, errors } = resolveFolders(orCurrentFolder(pathsIn(args)));
    const visible = visibleAmong(
      given.map((path) => ({ path, isFolder: true })),
      options,
    );
    const folders = visible.paths.map(({ path }) => path);
    report.add([...errors, ...visible.note.map((result) => toFinding(result))]);
    const done = await setUp(folders, chosen, { writes, report });
    const { lines, warnings } = forecast(done, { perPackage: options.verbose || options.format === 'json' });
    report.add(lines);
    report.add(warnings);

    const total = folders.length + errors.length;
    const failed = total - done.size;
    const failures = failed > 0 ? `; ${failed} failed and left untouched` : '';
    const next = writes && done.size > 0 ? ' "truce render --diff" shows what the steps would change.' : '';
    return report.finish(failed > 0 ? Exit.Error : Exit.Success, (counts) => {
      const outcome = [...describe(done, writes), ...counts].join(', ');
      return `${count(total, 'folder')}: ${outcome}${failures}.${next}`;
    });
  },
};
