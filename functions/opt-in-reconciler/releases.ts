import { formatTypeName, once, type Resource } from '../../lib/krm';
import { CONFIG_CONNECTOR } from '../../lib/kube/kinds';
import { TABLE } from './table';

/** Used when nothing names a release. It never moves, so that upgrading this tool opts nothing in by itself. */
export const FALLBACK = 'v1.155.1';

/** More than any part of a version number. */
const SCALE = 10_000;
const NO_CONTROLLERS = '-';

/** A number that orders releases; undefined for text that is no release. */
export function releaseRank(release: string): number | undefined {
  const [, major, minor, patch = '0'] = /^v?(\d+)\.(\d+)(?:\.(\d+))?$/.exec(release) ?? [];
  return major === undefined ? undefined : (Number(major) * SCALE + Number(minor)) * SCALE + Number(patch);
}

const histories = once(() => {
  const rows = TABLE.trim()
    .split('\n')
    .map((line) => line.split(' '));
  return new Map(rows.map(([type = '', ...changes]) => [type + CONFIG_CONNECTOR, changes]));
});

/** The controllers that a kind has in a release, the default first. None if the table does not know the kind there. */
export function controllersOf(resource: Resource, rank: number): string[] {
  const changes = histories().get(formatTypeName(resource)) ?? [];
  // A change reads `154:tf,direct`: from 1.154 on, these controllers.
  const inForce = changes.findLast((change) => (releaseRank(`1.${parseInt(change)}`) ?? 0) <= rank);
  const [, names = NO_CONTROLLERS] = inForce?.split(':') ?? [];
  return names === NO_CONTROLLERS ? [] : names.split(',');
}
