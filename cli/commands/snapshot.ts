import { Document, error, Messages, type Resource } from '../../lib/krm';
import { parseInput } from '../../lib/krm/input';
import { isTerminal, readStdin, STDIN, STDOUT } from '../../lib/krm/stdio';
import { makeSnapshot } from '../../lib/kube/snapshot';
import { isAbsent, Mapping, writeDocuments } from '../../lib/yaml';
import { type Command, pathsIn } from '../arguments';
import { Exit } from '../exit';
import { print } from '../output/terminal';

const EXAMPLE = 'kubectl get TYPES -o yaml | truce snapshot --cluster NAME > live-NAME.yaml';

const messages = new Messages({
  'snapshot-usage': error(`snapshot needs --cluster, and objects on stdin: ${EXAMPLE}`),
  'no-live-objects': error('the input is empty; did kubectl fail?'),
  'not-live-objects': error(
    'the input holds something that is no Kubernetes object; give kubectl "-o yaml" or "-o json".',
  ),
});

function readLiveObjects(): Resource[] {
  const documents = parseInput(readStdin()).documents.filter((node) => !isAbsent(node));
  if (documents.length === 0) throw messages.failure('no-live-objects');
  const objects = documents.flatMap((node) => new Document(node).resources);
  const areObjects =
    documents.every((node) => node instanceof Mapping) && objects.every(({ kind, name }) => kind && name);
  if (!areObjects) throw messages.failure('not-live-objects');
  return objects;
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
