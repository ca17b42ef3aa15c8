import { Unbuildable } from '../../../appliers/site';
import { findProgram } from '../../programs/tool';

export function requireHelm(): string {
  const helm = findProgram('helm');
  if (helm !== undefined) return helm;
  const advice = 'install it, as https://helm.sh/docs/intro/install/ describes';
  throw new Unbuildable('missing-program', `helm is not on the PATH; ${advice}`);
}
