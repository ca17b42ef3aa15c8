import { type Node, omitKeys } from '../../yaml';
import { isTransient } from '../annotations';

/**
 * kpt puts its annotations into an anchored `annotations` map, and takes them out of that one place afterwards. When an
 * edit makes us write out an alias of that map, they must not come along, or they would stay in the file for good:
 *
 *     input                                       what we write
 *     annotations: &shared                        annotations: &shared
 *       team: shop                                  team: shop
 *       config.kubernetes.io/path: web.yaml         config.kubernetes.io/path: web.yaml
 *     …                                             owner: new
 *     template:                                   …
 *       metadata:                                 template:
 *         annotations: *shared                      metadata:
 *                                                     annotations:
 *                                                       team: shop
 */
export function withoutOrchestratorKeys(aliased: Node): Node {
  return omitKeys(aliased, isTransient);
}
