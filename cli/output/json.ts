import { printable } from '../../lib/krm';
import { STDOUT } from '../../lib/krm/stdio';
import { shortPath } from '../files/paths';
import type { Reporter } from './reporter';
import { print } from './terminal';

/** Collects everything, and prints one object at the end. */
export function jsonReporter(): Reporter {
  const findings: object[] = [];
  const changes: object[] = [];
  return {
    add(found, files = []) {
      for (const finding of found) findings.push({ ...finding, file: finding.file && shortPath(finding.file) });
      for (const { file, action, written, diff } of files)
        changes.push({ file: shortPath(file), action, written, diff });
    },
    finish(summary, exitCode) {
      const json = JSON.stringify({ findings, changes, summary, exitCode }, null, 2);
      // The escapes that `printable` writes are JSON's too.
      print(STDOUT, `${json.split('\n').map(printable).join('\n')}\n`);
    },
  };
}
