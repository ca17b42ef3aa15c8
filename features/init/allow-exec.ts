/** kpt runs `exec` steps only with --allow-exec, so a package's first such step breaks the scripts that render it. */
import { join } from 'node:path';
import { InputError } from '../../lib/krm';
import { textIn } from '../../lib/yaml';
import { KPTFILE } from '../../lib/repo/packages/kptfile';
import { listFolder, listKptfile } from '../../lib/repo/packages/listing';
import type { Tree } from '../../lib/repo/tree/tree';
import { type Finding, toFinding } from '../../cli/output/finding';
import { Pipeline } from '../../lib/engine/pipeline';
import { Checkout } from '../../lib/repo/checkout';
import { Workspace } from '../../lib/repo/workspace';
import { messages } from './messages';

function hasExecStep(checkout: Checkout, folder: string): boolean {
  const { steps } = new Pipeline(new Workspace(checkout, listKptfile(checkout.tree, folder)), '.');
  return steps.some(({ node }) => textIn(node, 'exec') !== undefined);
}

/** Returns what gives the warning for a root package, from the trees without and with the new steps. */
export function allowExecWarnings(before: Tree, after: Tree): (root: string) => Finding[] {
  const old = new Checkout(before, []);
  const now = new Checkout(after, []);
  return (root) => {
    try {
      const { subpackages } = listFolder(after, root, { ignoredSubpackages: true });
      const folders = [root, ...subpackages.map((folder) => join(root, folder))];
      const needsFlag = (checkout: Checkout): boolean =>
        folders.some((folder) => checkout.tree.stat(join(folder, KPTFILE)) && hasExecStep(checkout, folder));
      if (needsFlag(old) || !needsFlag(now)) return [];
      return [toFinding(messages.result('needs-allow-exec', { file: join(root, KPTFILE) }))];
    } catch (error) {
      // The forecast names the Kptfile or the folder that cannot be read.
      if (error instanceof InputError) return [];
      throw error;
    }
  };
}
