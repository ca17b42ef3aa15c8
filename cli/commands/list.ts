import { STDOUT } from '../../lib/krm/stdio';
import type { Command } from '../command';
import { Exit } from '../exit';
import { FUNCTION_NAMES, FUNCTIONS } from '../../features/catalog';
import { print } from '../output/terminal';

export const list: Command = {
  summary: 'Show the functions.',
  synopses: ['truce list'],
  description: `Shows the functions, in the order in which a pipeline should have them.`,
  options: [],
  operands: { takesPaths: false },
  run() {
    const width = Math.max(...FUNCTION_NAMES.map((name) => name.length));
    print(STDOUT, FUNCTIONS.map(({ settings }) => `${settings.name.padEnd(width)}  ${settings.title}\n`).join(''));
    return Exit.Success;
  },
};
