/** The rules for programs that make their own certificate, and write its CA into their webhooks. */
import type { Resource } from '../../../krm';
import { type Lookup, namesOf } from '../evidence';
import { CommandLine, containersOf, runsOf } from '../pods';
import { AS_DESCRIBED, type Rule } from '../rule';
import {
  API_SERVICE,
  CA_BUNDLE,
  ERASED_CA,
  FAILURE_POLICY,
  isPolicy,
  MUTATING,
  needsOfSecret,
  VALIDATING,
  withPolicy,
} from './webhooks';

const GATEKEEPER_SECRET = 'gatekeeper-webhook-server-cert';

function isOfGatekeeper(object: Resource): boolean {
  return object.label('gatekeeper.sh/system') === 'yes';
}

/** Gatekeeper's audit pod has the flag in a stock installation too, so only a pod that serves webhooks counts. */
function stopsRotation(command: CommandLine): boolean {
  const hasOperations = command.value('operation') !== undefined;
  const servesWebhooks =
    !hasOperations || command.words.some((word) => /^(--?operation=)?(mutation-)?webhook$/.test(word));
  return servesWebhooks && command.isOn('disable-cert-rotation') === true;
}

/** Gatekeeper is installed once in a cluster, so all its webhooks share one key. */
const ALL_WEBHOOKS = '*';
const WITHOUT_ROTATION: Lookup = {
  kinds: ['Deployment'],
  keysOf(workload) {
    const commands = isOfGatekeeper(workload)
      ? containersOf(workload).map((container) => new CommandLine(container, workload.namespace))
      : runsOf('gatekeeper', workload);
    return commands.some(stopsRotation) ? [ALL_WEBHOOKS] : [];
  },
};

export const gatekeeper: Rule = {
  name: 'gatekeeper',
  on: 'dormant',
  owner: "Gatekeeper's certificate rotator",
  evidence: `The label \`gatekeeper.sh/system: "yes"\`, and no \`--disable-cert-rotation\` on its webhook server; a Secret is \`${GATEKEEPER_SECRET}\``,
  fields: { [MUTATING]: [CA_BUNDLE], [VALIDATING]: [CA_BUNDLE], 'Secret.core': [['data']] },
  hazard: { harm: 'the next apply erases the live certificate' },
  find({ manifest, evidence }) {
    if (!isOfGatekeeper(manifest) || evidence.all(WITHOUT_ROTATION, ALL_WEBHOOKS).length > 0) return undefined;
    if (manifest.kind !== 'Secret') return AS_DESCRIBED;
    return manifest.name === GATEKEEPER_SECRET ? { needs: needsOfSecret(manifest) } : undefined;
  },
};

function patchRuns(job: Resource): CommandLine[] {
  return runsOf('kube-webhook-certgen', job).filter(({ words }) => words.includes('patch'));
}

/** As `Kind/name`. */
function patchedBy(command: CommandLine): string[] {
  const webhooks = command.value('webhook-name');
  const names = {
    MutatingWebhookConfiguration: command.isOn('patch-mutating') === false ? undefined : webhooks,
    ValidatingWebhookConfiguration: command.isOn('patch-validating') === false ? undefined : webhooks,
    APIService: command.value('apiservice-name'),
  };
  return Object.entries(names).flatMap(([kind, name]) => (name ? `${kind}/${name}` : []));
}

const PATCH_JOBS: Lookup = { kinds: ['Job'], keysOf: (job) => patchRuns(job).flatMap(patchedBy) };

export const certgen: Rule = {
  name: 'certgen',
  on: 'dormant',
  owner: 'a kube-webhook-certgen Job',
  evidence: 'A Job runs that image with `patch` and names it; for the policy, with `--patch-failure-policy`',
  fields: {
    [MUTATING]: [CA_BUNDLE, FAILURE_POLICY],
    [VALIDATING]: [CA_BUNDLE, FAILURE_POLICY],
    [API_SERVICE]: [['spec', 'caBundle']],
  },
  needs: [{ field: FAILURE_POLICY, reason: 'Without it the policy is Fail before the webhook has a CA.' }],
  hazard: { ...ERASED_CA, harm: 'the next apply erases the live CA (the Job writes it only once)' },
  find({ manifest, object, evidence }, placesIn) {
    const keys = namesOf(manifest).map((name) => `${manifest.kind}/${name}`);
    const found = evidence.under(PATCH_JOBS, keys);
    if (!found) return undefined;
    const command = patchRuns(found.object).find((each) => patchedBy(each).some((key) => keys.includes(key)));
    const policy = command?.value('patch-failure-policy') ?? '';
    const fields = placesIn(object).filter((path) => policy !== '' || !isPolicy(path));
    return { owner: found.object.toString(), fields, agreed: withPolicy(policy, fields, object), caveat: found.caveat };
  },
};
