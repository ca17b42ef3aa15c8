/** The options with which a user lets truce start other people's functions. */
import type { Consent } from '../lib/engine';
import { PULL_POLICIES, type PullPolicy } from '../lib/repo';
import type { Arguments, Option } from './command';

export const PULL_OPTION: Option = {
  name: 'image-pull-policy',
  value: 'WHEN',
  choices: PULL_POLICIES,
  help: 'When to pull an image: ifNotPresent (default), always or never.',
};

export const CONSENT_OPTIONS: readonly Option[] = [
  { name: 'allow-exec', help: 'Run the programs that exec steps name. They can do all that you can.' },
  { name: 'allow-images', help: 'Run image steps, with docker or the engine that KRM_FN_RUNTIME names.' },
  PULL_OPTION,
];

export function pullPolicyIn({ values }: Arguments): PullPolicy {
  return PULL_POLICIES.find((policy) => policy === values.get(PULL_OPTION.name)) ?? 'ifNotPresent';
}

export function consentIn(args: Arguments): Consent {
  return {
    exec: args.flags.has('allow-exec'),
    images: args.flags.has('allow-images') ? pullPolicyIn(args) : undefined,
  };
}
