import { formatTypeName, once, type Resource } from '../../krm';
import { CONFIG_CONNECTOR } from '../kinds';
import { NEWEST, OLDEST, TABLE } from './table';

/** Used when nothing names a release. It never moves, so that upgrading this tool opts nothing in by itself. */
export const FALLBACK = 'v1.155.1';

/** More than any part of a version number. */
const SCALE = 10_000;
const NO_CONTROLLERS = '-';

/** A number that orders releases; undefined for text that is no release. */
function releaseRank(release: string): number | undefined {
  const [, major, minor, patch = '0'] = /^v?(\d+)\.(\d+)(?:\.(\d+))?$/.exec(release) ?? [];
  return major === undefined ? undefined : (Number(major) * SCALE + Number(minor)) * SCALE + Number(patch);
}

export interface Release {
  readonly name: string;
  /** Whether a setting or a context names it. Otherwise it is the fallback. */
  readonly isNamed: boolean;
  /** Where it stands to the table. A newer release gets the newest entries, and an older or unreadable one none. */
  readonly standing: 'covered' | 'newer' | 'older' | 'unreadable';
  readonly rank: number;
}

function standingOf(rank: number | undefined): Release['standing'] {
  if (rank === undefined) return 'unreadable';
  if (rank < (releaseRank(OLDEST) ?? 0)) return 'older';
  return rank > (releaseRank(NEWEST) ?? 0) ? 'newer' : 'covered';
}

/** Takes any text, and undefined for the fallback. What an odd release means is the caller's to say. */
export function releaseNamed(given: string | undefined): Release {
  const name = given ?? FALLBACK;
  const rank = releaseRank(name);
  return { name, isNamed: given !== undefined, standing: standingOf(rank), rank: rank ?? 0 };
}

const histories = once(() => {
  const rows = TABLE.trim()
    .split('\n')
    .map((line) => line.split(' '));
  return new Map(rows.map(([type = '', ...changes]) => [type + CONFIG_CONNECTOR, changes]));
});

/** The controllers that a kind has in a release, the default first. None if the table does not know the kind there. */
export function controllersOf(resource: Resource, { rank }: Release): string[] {
  const changes = histories().get(formatTypeName(resource)) ?? [];
  // A change reads `154:tf,direct`: from 1.154 on, these controllers.
  const inForce = changes.findLast((change) => (releaseRank(`1.${parseInt(change)}`) ?? 0) <= rank);
  const [, names = NO_CONTROLLERS] = inForce?.split(':') ?? [];
  return names === NO_CONTROLLERS ? [] : names.split(',');
}
