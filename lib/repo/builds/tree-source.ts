import { posix } from 'node:path';
import { Unbuildable } from '../../appliers/site';
import type { Source } from '../../appliers/source';
import { pathFrom } from '../tree/paths';
import type { Places } from './places';
import type { Recorder } from './recorder';

/** The repository as one unit's source, which tells the recorder what the unit comes to depend on. */
export function sourceOf(places: Places, recorder: Recorder | undefined): Source {
  function outOfSight(submodule: string): never {
    recorder?.dependOn(submodule);
    const path = pathFrom(places.top, submodule);
    throw new Unbuildable('out-of-reach', `it uses the submodule ${path}, which has changed or is not checked out`);
  }

  return (path) => {
    const { kind, real, links, submodule } = places.at(path);
    recorder?.asked.add(real);
    for (const link of links) recorder?.dependOn(link);
    if (kind === 'file') {
      const read = (): Buffer => {
        recorder?.noteFile(path, { origin: real });
        return places.read(real);
      };
      return { kind, origin: real, read };
    }
    if (kind === undefined) return submodule === undefined ? undefined : outOfSight(submodule);
    return {
      kind,
      leadsTo: links.length > 0 ? posix.relative(`/${path}`, `/${pathFrom(places.top, real)}`) : undefined,
      names: () => (submodule === undefined ? places.namesIn(path) : outOfSight(submodule)),
    };
  };
}
