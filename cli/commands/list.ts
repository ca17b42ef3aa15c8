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
    for (const { name, settings } of CATALOG.functions) print(STDOUT, `${name.padEnd(width)}  ${settings.title}\n`);
    return Exit.Success;
  },
};
