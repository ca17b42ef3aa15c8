import { printable, type Result, STDOUT } from '../../lib/krm';
import { shortPath } from '../../lib/repo';
import { formatPath } from '../../lib/yaml';
import type { Reporter } from './reporter';
import { print } from './terminal';

export function findingAsJson({ severity, code, message, step, file, line, column, resource, field }: Result): object {
  const about = resource && { object: resource.toString() || undefined, field: field && formatPath(field) };
  return { severity, code, message, function: step, file: file && shortPath(file), line, column, ...about };
}

export function printJson(value: object, descriptor = STDOUT): void {
  const lines = JSON.stringify(value, null, 2).split('\n');
  // The escapes that `printable` writes are JSON's too.
  print(descriptor, `${lines.map(printable).join('\n')}\n`);
}

/** Collects everything, and prints one object at the end. */
export function jsonReporter(descriptor: number): Reporter {
  const findings: object[] = [];
  const changes: object[] = [];
  return {
    add(found, files = []) {
      for (const finding of found) findings.push(findingAsJson(finding));
      for (const { file, action, written, diff } of files)
        changes.push({ file: shortPath(file), action, written, diff });
    },
    finish(summary, exitCode) {
      printJson({ findings, changes, summary, exitCode }, descriptor);
    },
  };
}
