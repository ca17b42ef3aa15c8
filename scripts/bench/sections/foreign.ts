import { measure, ours } from '../measure';
import { KPT_RENDER } from '../peers';
import { onFreshCopy, packageFiles } from '../repositories';
import { cell, ratio, row, table, whole } from '../table';

/** It changes every object, and takes next to no time itself, so the row shows what the renderer costs. */
const EDIT = 'sed s/platform-team/payments-team/';

export function oneForeignStep(): void {
  table('One foreign step', 'Objects', '`truce render --allow-exec`', 'kpt', 'Faster by');
  for (const objects of [20, 200, 2000]) {
    const files = packageFiles(objects, [EDIT]);
    const [own, kpt] = measure(
      [onFreshCopy(files, ours('truce', 'render', '--allow-exec')), KPT_RENDER && onFreshCopy(files, KPT_RENDER)],
      5,
    );
    row(whole(objects), cell(own), cell(kpt), ratio(kpt, own));
  }
}
