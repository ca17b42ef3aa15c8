import { error, Messages, printable } from '../../lib/krm';
import { pathsIn } from '../arguments';
import type { Command } from '../command';
import { Exit } from '../exit';
import type { Change } from '../files/change';
import { KPTFILE } from '../files/discover';
import { disk, resolveGiven } from '../files/disk';
import { listKptfile } from '../files/listing';
import { shortPath } from '../files/paths';
import { createFolder, writeChanges } from '../files/write';
import { createReporter } from '../output/reporter';
import { setUp } from '../run/setup';
import { Surroundings } from '../run/surroundings';
import { Workspace } from '../run/workspace';
import { uninterrupted } from '../signals';

const messages = new Messages({ 'several-folders': error('init takes one folder.') });

function describe(change: Change | undefined, kptfile: string): string {
  if (!change) return `${kptfile} has the usual steps already.`;
  return change.before === undefined ? `Created ${kptfile}.` : `Added the usual steps to ${kptfile}.`;
}

export const init: Command = {
  summary: 'Add the usual steps to a Kptfile.',
  synopses: ['truce init [DIR]'],
  description: `Adds the usual steps, in the right order, to the folder's Kptfile (default: .), and creates one if needed.`,
  options: [],
  messages: messages.table,
  async run(args) {
    const [folder = '.', ...others] = pathsIn(args);
    if (others.length > 0) throw messages.failure('several-folders');
    createFolder(folder);
    const workspace = new Workspace(new Surroundings(disk, []), listKptfile(disk, resolveGiven(folder).path));
    const reporter = createReporter('text');
    reporter.add(workspace.findings);
    if (workspace.failed) return Exit.Error;

    const change = setUp(workspace);
    await uninterrupted(() => {
      if (change) writeChanges(workspace.root, [change]);
    });
    const outcome = describe(change, printable(shortPath(workspace.absolute(KPTFILE))));
    reporter.finish(`${outcome} "truce render --diff" shows what they would change.`, Exit.Success);
    return Exit.Success;
  },
};
