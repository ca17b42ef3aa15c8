/** kpt runs `exec` steps only with --allow-exec, so a package's first such step breaks the scripts that render it. */
import { join } from 'node:path';
import { InputError } from '../../../lib/krm';
import { textIn } from '../../../lib/yaml';
import { KPTFILE } from '../../files/kptfile';
import { listFolder, listKptfile } from '../../files/listing';
import type { Tree } from '../../files/tree';
import { type Finding, toFinding } from '../../output/finding';
import { Pipeline } from '../pipeline';
import { Surroundings } from '../surroundings';
import { Workspace } from '../workspace';
import { messages } from './messages';

function hasExecStep(surroundings: Surroundings, folder: string): boolean {
  const { steps } = new Pipeline(new Workspace(surroundings, listKptfile(surroundings.tree, folder)), '.');
  return steps.some(({ node }) => textIn(node, 'exec') !== undefined);
}

/** Returns what gives the warning for a root package, from the trees without and with the new steps. */
export function allowExecWarnings(before: Tree, after: Tree): (root: string) => Finding[] {
  const old = new Surroundings(before, []);
  const now = new Surroundings(after, []);
  return (root) => {
    try {
      const { subpackages } = listFolder(after, root, { ignoredSubpackages: true });
      const folders = [root, ...subpackages.map((folder) => join(root, folder))];
      const needsFlag = (surroundings: Surroundings): boolean =>
        folders.some((folder) => surroundings.tree.stat(join(folder, KPTFILE)) && hasExecStep(surroundings, folder));
      if (needsFlag(old) || !needsFlag(now)) return [];
      return [toFinding(messages.result('needs-allow-exec', { file: join(root, KPTFILE) }))];
    } catch (error) {
      // The forecast names the Kptfile or the folder that cannot be read.
      if (error instanceof InputError) return [];
      throw error;
    }
  };
}
