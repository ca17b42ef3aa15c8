import { printable, type Result, STDOUT } from '../../lib/krm';
import { shortPath } from '../../lib/repo';
import { formatPath } from '../../lib/yaml';
import { type Finding, PLACES_SHOWN, type Reporter } from './reporter';
import { print } from './terminal';

function placeAsJson({ file, line, column, resource, field }: Result): object {
  const about = resource && { object: resource.toString() || undefined, field: field && formatPath(field) };
  return { file: file && shortPath(file), line, column, ...about };
}

/** It has the keys of its first place. Only a finding with several places has `count` and `places` too. */
export function findingAsJson(finding: Finding, placesShown = PLACES_SHOWN): object {
  const { severity, code, message, step, places } = finding;
  const several = places.length > 1 && { count: places.length, places: places.slice(0, placesShown).map(placeAsJson) };
  return { severity, code, message, function: step, ...placeAsJson(finding), ...several };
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
    addFiles(files) {
      for (const { file, action, written, diff } of files)
        changes.push({ file: shortPath(file), action, written, diff });
    },
    addFindings(found) {
      for (const finding of found) findings.push(findingAsJson(finding));
    },
    finish(summary, exitCode) {
      printJson({ findings, changes, summary, exitCode }, descriptor);
    },
  };
}
