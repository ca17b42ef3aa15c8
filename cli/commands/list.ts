import { STDOUT } from '../../lib/krm/stdio';
import type { Command } from '../arguments';
import { Exit } from '../exit';
import { FUNCTIONS } from '../run/catalog';
import { print } from '../output/terminal';

export const list: Command = {
  usage: `truce list

Shows the functions, in the order in which a pipeline should have them.`,
  run() {
    const width = Math.max(...FUNCTIONS.map(({ settings }) => settings.name.length));
    print(STDOUT, FUNCTIONS.map(({ settings }) => `${settings.name.padEnd(width)}  ${settings.title}\n`).join(''));
    return Exit.Success;
  },
};
