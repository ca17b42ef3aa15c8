import { functionNames } from '../../generate';
import { type Growth, growthTable } from '../growth';
import { ours, type Run } from '../measure';
import { largePackage, manifests, onFreshCopy, packageFiles } from '../repositories';
import { fileWith, folderWith } from '../scratch';
import { applications, autoscalers, rescaledDeployments, workFor } from '../workloads';

const overObjects = (work: string, runFor: (objects: number) => Run): Growth => ({
  work: `\`${work}\``,
  size: 2000,
  of: 'objects',
  runFor,
});

const withAutoscalers = (objects: number): Record<string, string> => ({
  ...manifests(objects),
  'autoscalers.yaml': autoscalers(objects).join('---\n'),
});

const OVER_OBJECTS: readonly Growth[] = [
  ...functionNames.map((name) =>
    overObjects(name, (objects) => ({ command: ours(`truce-${name}`), input: fileWith(workFor(name, objects)) })),
  ),
  overObjects('truce render', (objects) => onFreshCopy(packageFiles(objects), ours('truce', 'render'))),
  overObjects('truce init', (objects) => onFreshCopy(withAutoscalers(objects), ours('truce', 'init'))),
  overObjects('truce plan', (objects) => ({ command: ours('truce', 'plan'), cwd: largePackage(objects) })),
  overObjects('truce owners', (objects) => ({
    command: ours('truce', 'owners'),
    cwd: folderWith(manifests(objects)),
    input: fileWith(rescaledDeployments(objects).join('---\n')),
    exitCode: 1,
  })),
  overObjects('truce ignore-rules', (objects) => ({
    command: ours('truce', 'ignore-rules', '--for', 'argocd'),
    cwd: folderWith(withAutoscalers(objects)),
  })),
  overObjects('truce eval set-managed-by -', (objects) => ({
    command: ours('truce', 'eval', 'set-managed-by', '-'),
    input: fileWith(applications(objects).flat().join('---\n')),
  })),
];

export function growthInObjects(): void {
  growthTable('Ten times the objects', OVER_OBJECTS);
}
