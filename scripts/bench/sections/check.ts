import { join } from 'node:path';
import { measure, ours } from '../measure';
import { bundled } from '../peers';
import { largePackage } from '../repositories';
import { cell, ratio, row, table, whole } from '../table';

const OBJECTS = 20_000;

/** The package is rendered but for one new object, as a hook finds it. */
export async function checkAgainstParsing(): Promise<void> {
  const cwd = join(largePackage(OBJECTS), 'team-0');
  const [check, parse] = measure(
    [
      { command: ours('truce', 'render', '--check'), cwd, exitCode: 1 },
      { command: await bundled('parse-only'), cwd },
    ],
    6,
  );
  table('A check', 'Objects', '`truce render --check`', "js-yaml's `parseEvents` alone", 'Slower by');
  row(whole(OBJECTS), cell(check), cell(parse), ratio(check, parse));
}
