import { STDOUT } from '../../lib/krm';
import type { Command } from '../command';
import { Exit } from '../exit';
import { CATALOG } from '../../features/catalog';
import { print } from '../output/terminal';

export const list: Command = {
  summary: 'Show the functions.',
  synopses: ['truce list'],
  description: `Shows the functions, in the order in which a pipeline should have them.`,
  options: [],
  operands: { takesPaths: false },
  run() {
    const width = Math.max(...CATALOG.names.map((name) => name.length));
    print(
      STDOUT,
      CATALOG.functions.map(({ settings }) => `${settings.name.padEnd(width)}  ${settings.title}\n`).join(''),
    );
    return Exit.Success;
  },
};
