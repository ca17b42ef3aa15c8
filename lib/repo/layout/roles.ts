/** Decides what each file is. Not everything that looks like an object is one, and not every object may be edited. */
import { posix } from 'node:path';
import type { Resource } from '../../krm';
import { hasMapAsKey } from '../../yaml';
import type { Files } from './files';
import type { Kustomizations } from '../kustomize/graph';
import { isEncrypted } from '../../kube/sops';

export interface Role {
  readonly name: 'manifest' | 'encrypted' | 'placeholders' | 'unclear' | 'kustomize' | 'chart-template' | 'hidden';
  /** Whether the file's documents are objects, which count as evidence even where they may not be edited. */
  readonly holdsObjects: boolean;
  /** What the file is, for messages: "a patch of prod/kustomization.yaml", "encrypted with SOPS". */
  readonly description: string;
}

/** The only role whose files are edited. */
export const MANIFEST: Role = { name: 'manifest', holdsObjects: true, description: 'a manifest' };

const ENCRYPTED: Role = { name: 'encrypted', holdsObjects: true, description: 'encrypted with SOPS' };
const PLACEHOLDERS: Role = { name: 'placeholders', holdsObjects: true, description: 'a manifest with placeholders' };
const HIDDEN: Role = { name: 'hidden', holdsObjects: true, description: 'hidden by .truceignore' };
export const KUSTOMIZATION: Role = { name: 'kustomize', holdsObjects: false, description: 'a kustomization' };

/** The folder of the chart whose `templates/` holds the file, at any depth. */
export function chartOf(files: Files, path: string): string | undefined {
  for (const { index } of path.matchAll(/(?<=^|\/)templates\//g)) {
    const folder = posix.join(path.slice(0, index), '.');
    if (files.exists(posix.join(folder, 'Chart.yaml'))) return folder;
  }
  return undefined;
}

/** The role that kustomize or Helm gives a file. */
function roleByUse(kustomizations: Kustomizations, path: string): Role | undefined {
  const { files } = kustomizations;
  if (kustomizations.isKustomization(path)) return KUSTOMIZATION;
  const input = kustomizations.inputAt(path);
  const isResource = kustomizations.isListedAsResource(path);
  if (input) {
    const use = `${input.use} of ${files.show(input.kustomization.path)}`;
    if (isResource) return { name: 'unclear', holdsObjects: true, description: `both a resource and ${use}` };
    return { name: 'kustomize', holdsObjects: false, description: use };
  }
  const commenter = isResource ? undefined : kustomizations.oneCommentingOut(path);
  if (commenter)
    return { name: 'kustomize', holdsObjects: false, description: `commented out in ${files.show(commenter.path)}` };
  if (chartOf(files, path) !== undefined) {
    return { name: 'chart-template', holdsObjects: false, description: 'a template of a Helm chart' };
  }
  const unreadable = kustomizations.unreadableOneNaming(path);
  if (!unreadable) return undefined;
  return {
    name: 'unclear',
    holdsObjects: true,
    description: `perhaps a patch of ${files.show(unreadable.path)}, which does not parse`,
  };
}

/** The role that a file has whatever it holds, and even if it does not parse. */
export function roleByPath(kustomizations: Kustomizations, path: string): Role | undefined {
  const role = roleByUse(kustomizations, path);
  // Hiding a patch does not make an object of it.
  if (role?.holdsObjects === false) return role;
  return kustomizations.files.isHidden(path) ? HIDDEN : role;
}

/**
 * To YAML, an unquoted `{{TOKEN}}` is a map whose key is a map. Braces inside a string prove nothing, since alerting
 * rules and dashboards are full of them; but no object's name has any.
 */
function hasPlaceholders({ original, name, namespace }: Resource): boolean {
  return name.includes('{{') || namespace.includes('{{') || hasMapAsKey(original);
}

/** The role that one object gives to its whole file. */
export function roleByContent(resource: Resource): Role | undefined {
  if (isEncrypted(resource)) return ENCRYPTED;
  return hasPlaceholders(resource) ? PLACEHOLDERS : undefined;
}
