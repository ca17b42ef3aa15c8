import { Document } from '../../lib/krm';
import { isTerminal, readStdin, STDIN, STDOUT } from '../../lib/krm/stdio';
import { makeSnapshot } from '../../lib/kube/snapshot';
import { isAbsent, Mapping, Stream, writeDocuments, YamlError } from '../../lib/yaml';
import type { Command } from '../arguments';
import { Exit } from '../batch';
import { Problem } from '../finding';
import { print } from '../terminal';

const EXAMPLE = 'kubectl get TYPES -o yaml | truce snapshot --cluster NAME > live-NAME.yaml';

function readInput(): Stream {
  try {
    return new Stream(readStdin());
  } catch (error) {
    throw error instanceof YamlError ? new Problem(`cannot read the input as YAML: ${error.message}`) : error;
  }
}

export const snapshot: Command = {
  usage: `${EXAMPLE}

Turns live objects into one local-config LiveSnapshot for retain-live-fields, without status, server metadata,
last-applied annotations or any Secret's data.`,
  values: ['cluster'],
  run({ positionals, rest, values }) {
    const cluster = values.get('cluster');
    if (cluster === undefined || positionals.length + rest.length > 0 || isTerminal(STDIN)) {
      throw new Problem(`snapshot needs --cluster, and objects on stdin: ${EXAMPLE}`);
    }
    const documents = readInput().documents.filter((node) => !isAbsent(node));
    if (documents.length === 0) throw new Problem('the input is empty; did kubectl fail?');
    const objects = documents.flatMap((node) => new Document(node).resources);
    if (!documents.every((node) => node instanceof Mapping) || !objects.every(({ kind, name }) => kind && name)) {
      throw new Problem('the input holds something that is no Kubernetes object; give kubectl "-o yaml" or "-o json".');
    }
    print(STDOUT, writeDocuments([makeSnapshot(cluster, objects)]));
    return Exit.Success;
  },
};
