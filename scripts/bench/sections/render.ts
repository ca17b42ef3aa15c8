import { measure, ours } from '../measure';
import { KPT_RENDER } from '../peers';
import { FIVE_FUNCTIONS, onFreshCopy, packageFiles } from '../repositories';
import { cell, ratio, row, table, whole } from '../table';

const CATS = FIVE_FUNCTIONS.map(() => 'cat');

/** The package has never been rendered, so every file is changed and written. */
export function wholePipeline(): void {
  table('Five functions', 'Objects', '`truce render`', 'kpt with five `cat` steps', 'Faster by');
  for (const objects of [20, 200, 2000]) {
    const [own, kpt] = measure(
      [
        onFreshCopy(packageFiles(objects), ours('truce', 'render')),
        KPT_RENDER && onFreshCopy(packageFiles(objects, CATS), KPT_RENDER),
      ],
      3,
    );
    row(whole(objects), cell(own), cell(kpt), ratio(kpt, own));
  }
}
