import { measure } from '../measure';
import { bundled, onLibrary } from '../peers';
import { fileWith } from '../scratch';
import { cell, ratio, row, table, whole } from '../table';
import { applications, resourceList } from '../workloads';

export async function libraryAgainstSdk(): Promise<void> {
  const commands = [await onLibrary(), await bundled('sdk-function')];
  table('One edit on each library', 'Objects', '`krm-truce/sdk`', '`kpt-functions`', 'Faster by');
  for (const objects of [20, 2000, 20_000]) {
    const input = fileWith(resourceList(applications(objects).flat()));
    const [own, peer] = measure(
      commands.map((command) => ({ command, input })),
      10,
    );
    row(whole(objects), cell(own), cell(peer), ratio(peer, own));
  }
}
