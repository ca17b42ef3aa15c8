/** Takes secret values out of findings. A message puts whatever it has from a manifest in quotes. */
import type { Result } from '../../lib/krm';
import { isSecret } from '../../lib/kube/secrets';
import { type Tree, unlessUnreadable } from '../../lib/repo';
import { textIn } from '../../lib/yaml';

/** A quoted text, or the value by which a path selects a list element. */
const QUOTATION = /(?<=^|[\s(:=,[{])"(?:[^"\\]|\\.)+"|(?<===)'(?:[^'\\]|\\.)+'/g;

const HIDDEN = '"…"';

/** The secret texts from which the finding may quote. */
function secretTextsAt({ file, resource, field }: Result, tree: Tree | undefined): string[] {
  const isIgnored = file !== undefined && (tree?.tracking?.isIgnored(file) ?? false);
  const isIgnoredFile = isIgnored && tree?.stat(file)?.kind === 'file';
  const ofFile = isIgnoredFile ? unlessUnreadable(() => tree.read(file).toString()) : undefined;
  const value = resource && field && textIn(resource.original, ...field);
  const ofField = value && isSecret(resource, field, { isIgnored }) ? value : undefined;
  return [ofFile ?? [], ofField ?? []].flat();
}

/** `tree` is the one that the findings' files are in; a stream has none. */
export function withoutSecrets(results: readonly Result[], tree?: Tree): Result[] {
  return results.map((result) => {
    const texts = result.message.search(QUOTATION) < 0 ? [] : secretTextsAt(result, tree);
    if (texts.length === 0) return result;
    const isSecretQuotation = (quoted: string): boolean => texts.some((text) => text.includes(quoted.slice(1, -1)));
    const message = result.message.replace(QUOTATION, (quoted) => (isSecretQuotation(quoted) ? HIDDEN : quoted));
    return { ...result, message };
  });
}
