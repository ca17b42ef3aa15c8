import { messages } from '../messages';
import { isTerminal, STDIN, STDOUT } from '../../lib/krm';
import { makeSnapshot } from '../../lib/kube/snapshot';
import { writeDocuments } from '../../lib/yaml';
import { pathsIn } from '../arguments';
import type { Command } from '../command';
import { Exit } from '../exit';
import { readLiveObjects, STDIN_PATH } from '../../lib/repo';
import { print } from '../output/terminal';

const EXAMPLE = 'kubectl get TYPES -o yaml | truce snapshot --cluster NAME > live-NAME.yaml';

export const snapshot: Command = {
  summary: 'Turn the output of kubectl into a LiveSnapshot.',
  synopses: [EXAMPLE],
  description: `Turns live objects into one local-config LiveSnapshot for retain-live-fields, without status, server metadata,
last-applied annotations, credentials or any Secret's data.`,
  options: [{ name: 'cluster', value: 'NAME', help: 'The cluster that the objects come from.' }],
  operands: { takesPaths: false },
  run(args) {
    const cluster = args.values.get('cluster');
    if (cluster === undefined || pathsIn(args).length > 0 || isTerminal(STDIN))
      throw messages.failure('snapshot-usage', { example: EXAMPLE });
    print(STDOUT, writeDocuments([makeSnapshot(cluster, readLiveObjects(STDIN_PATH))]));
    return Exit.Success;
  },
};
