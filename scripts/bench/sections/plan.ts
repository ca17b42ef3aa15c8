import { execute, measure, ours } from '../measure';
import { largePackage, packagesBesideOverlays } from '../repositories';
import { cell, ratio, row, table } from '../table';

function compare(change: string, cwd: string): void {
  const [plan, check] = measure(
    [
      { command: ours('truce', 'plan'), cwd },
      { command: ours('truce', 'render', '--check', 'team-0'), cwd, exitCode: 1 },
    ],
    3,
  );
  row(change, cell(plan), cell(check), ratio(plan, check));
}

export function plans(): void {
  table('A plan', 'Change', '`truce plan`', '`render --check` of that package', 'Slower by');
  compare('One package among 500 packages and 500 kustomizations', packagesBesideOverlays(500));
  const cwd = largePackage(20_000);
  compare('One of the 5,000 files of 20,000 objects', cwd);
  execute({ command: ['sh', '-c', 'sed -i s/1.4.2/1.4.3/ team-0/app-*.yaml'], cwd });
  compare('All of those files', cwd);
  // Other sections use this repository too.
  execute({ command: ['git', 'checkout', '--', '.'], cwd });
}
