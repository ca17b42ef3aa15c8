import { measure, ours } from '../measure';
import { EMPTY_SCRIPT, YQ_LABEL } from '../peers';
import { fileWith } from '../scratch';
import { cell, ratio, row, table, whole } from '../table';
import { applications, resourceList } from '../workloads';

export function oneFunction(): void {
  const peers = {
    'An empty Node script': EMPTY_SCRIPT,
    yq: YQ_LABEL,
  };
  const compare = (objects: number, ...names: (keyof typeof peers)[]): void => {
    const input = fileWith(resourceList(applications(objects).flat()));
    const commands = [ours('truce-set-managed-by'), ...names.map((name) => peers[name])];
    const [own, ...others] = measure(
      commands.map((command) => command && { command, input }),
      3,
    );
    names.forEach((name, position) => {
      const peer = others[position];
      const isFaster = (own?.ms ?? 0) < (peer?.ms ?? 0);
      const verdict = isFaster ? `${ratio(peer, own)} faster` : `${ratio(own, peer)} as long`;
      row(whole(objects), cell(own), name, cell(peer), peer ? verdict : 'not measured');
    });
  };
  table('One function', 'Objects', '`set-managed-by`', 'Against', 'That takes', 'Ratio');
  compare(20, 'An empty Node script', 'yq');
  compare(200, 'yq');
  compare(2000, 'yq');
  compare(20_000, 'yq');
}
