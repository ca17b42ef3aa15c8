/** The files that a kustomization reads for something other than their objects. */
import { getIn, itemsOf, type Node, textIn, textOf } from '../../yaml';
import { PATCH_KEYS } from './keys';
import type { Kustomization } from './kustomization';
import { type KustomizationIn, type PluginKey, pluginsOf } from './plugins';

export interface Input {
  readonly path: string;
  /** As in "a patch". */
  readonly use: string;
  readonly kustomization: Kustomization;
}

/** An entry is a path, or has one. */
function pathsIn(list: Node | undefined): string[] {
  return itemsOf(list).flatMap((entry) => textOf(entry) ?? textIn(entry, 'path') ?? []);
}

/** A generator's `files` may give each a key, as in `config.yaml=base.yaml`. */
function generatorData(generator: Node): string[] {
  const files = pathsIn(getIn(generator, ['files'])).map((entry) => entry.slice(entry.indexOf('=') + 1));
  return [...files, ...pathsIn(getIn(generator, ['envs']))];
}

/** kustomize's own generators and transformers can also be configured as plugins, and name files in the same ways. */
function readByBuiltinPlugin(config: Node): string[] {
  if (textIn(config, 'apiVersion') !== 'builtin') return [];
  const lists = ['paths', 'replacements'].flatMap((key) => pathsIn(getIn(config, [key])));
  return [textIn(config, 'path') ?? [], lists, generatorData(config)].flat();
}

const GENERATOR_KEYS = ['configMapGenerator', 'secretGenerator'];
const PLUGIN_USES: readonly [PluginKey, string][] = [
  ['generators', 'a generator config'],
  ['transformers', 'a transformer config'],
  ['validators', 'a validator config'],
];

export function inputsOf(kustomization: Kustomization, kustomizationIn: KustomizationIn): Input[] {
  const as = (use: string, written: readonly string[]): Input[] =>
    written.map((each) => ({ path: kustomization.link(each).path, use, kustomization }));
  const patches = PATCH_KEYS.flatMap((key) => pathsIn(kustomization.get(key)));
  const data = GENERATOR_KEYS.flatMap((key) => itemsOf(kustomization.get(key))).flatMap(generatorData);
  const ofPlugins = PLUGIN_USES.flatMap(([key, use]) => {
    const { paths, configs } = pluginsOf(kustomization, key, kustomizationIn);
    return [
      ...paths.map((path) => ({ path, use, kustomization })),
      ...as('plugin input', configs.flatMap(readByBuiltinPlugin)),
    ];
  });
  return [
    ...as('a patch', patches),
    ...as('generator data', data),
    ...as('a replacement', pathsIn(kustomization.get('replacements'))),
    ...ofPlugins,
  ];
}
