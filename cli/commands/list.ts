import { STDOUT } from '../../lib/krm/stdio';
import type { Command } from '../arguments';
import { Exit } from '../batch';
import { FUNCTIONS } from '../catalog';
import { print } from '../terminal';

export const list: Command = {
  usage: `truce list

Shows the functions, in the order in which a pipeline should have them.`,
  run() {
    print(STDOUT, FUNCTIONS.map(({ settings }) => `${settings.name.padEnd(23)}${settings.title}\n`).join(''));
    return Exit.Success;
  },
};
