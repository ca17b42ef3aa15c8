import { measure, ours } from '../measure';
import { kustomizedPackages, packagesBesideOverlays } from '../repositories';
import { cell, ratio, row, table } from '../table';

export function oneChangedPackage(): void {
  const command = ours('truce', 'render', '--check', '--staged');
  const compare = (kustomizations: string, repositoryOf: (packages: number) => string): void => {
    const [among, alone] = measure(
      [500, 1].map((packages) => ({ command, cwd: repositoryOf(packages), exitCode: 1 })),
      3,
    );
    row(kustomizations, cell(among), cell(alone), ratio(among, alone));
  };
  const title = '`render --check --staged` of one changed package';
  table(title, 'The 500 kustomizations are', 'Among 500 packages', 'Alone', 'Slower by');
  compare('Beside the packages', packagesBesideOverlays);
  compare('One in each package', kustomizedPackages);
}
