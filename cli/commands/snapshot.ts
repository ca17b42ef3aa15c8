import { error, Messages, type Resource } from '../../lib/krm';
import { isTerminal, STDIN, STDOUT } from '../../lib/krm/stdio';
import { makeSnapshot } from '../../lib/kube/snapshot';
import { Mapping, writeDocuments } from '../../lib/yaml';
import { type Command, pathsIn } from '../arguments';
import { Exit } from '../exit';
import { readPrinted, STDIN_PATH } from '../files/printed';
import { print } from '../output/terminal';

const EXAMPLE = 'kubectl get TYPES -o yaml | truce snapshot --cluster NAME > live-NAME.yaml';

const messages = new Messages({
  'snapshot-usage': error(`snapshot needs --cluster, and objects on stdin: ${EXAMPLE}`),
  'no-live-objects': error('the input is empty; did kubectl fail?'),
  'not-live-objects': error(
    'the input holds something that is no Kubernetes object; give kubectl "-o yaml" or "-o json".',
  ),
});

function readLiveObjects(): readonly Resource[] {
  const { documents, resources } = readPrinted(STDIN_PATH);
  if (documents.length === 0) throw messages.failure('no-live-objects');
  const areObjects =
    documents.every((node) => node instanceof Mapping) && resources.every(({ kind, name }) => kind && name);
  if (!areObjects) throw messages.failure('not-live-objects');
  return resources;
}

export const snapshot: Command = {
  usage: `${EXAMPLE}

Turns live objects into one local-config LiveSnapshot for retain-live-fields, without status, server metadata,
last-applied annotations or any Secret's data.`,
  values: ['cluster'],
  messages: messages.table,
  run(args) {
    const cluster = args.values.get('cluster');
    if (cluster === undefined || pathsIn(args).length > 0 || isTerminal(STDIN))
      throw messages.failure('snapshot-usage');
    print(STDOUT, writeDocuments([makeSnapshot(cluster, readLiveObjects())]));
    return Exit.Success;
  },
};
