import type { Resource } from '../../../krm';
import { getIn, isTrue, itemsOf, type Node, type Path, textIn, textOf } from '../../../yaml';
import { EACH } from '../../field-pattern';
import { CONTAINER_LISTS, containerAround, inPods } from '../pods';
import type { Rule } from '../rule';

const TRIGGERS = 'image.openshift.io/triggers';

interface Trigger {
  readonly fieldPath?: unknown;
  readonly paused?: unknown;
}

/** Undefined if the annotation is no JSON list. */
function triggersIn(annotations: Node | undefined): readonly (Trigger | null)[] | undefined {
  const text = textIn(annotations, TRIGGERS);
  if (text === undefined) return [];
  try {
    const triggers: unknown = JSON.parse(text);
    return Array.isArray(triggers) ? (triggers as (Trigger | null)[]) : undefined;
  } catch {
    return undefined;
  }
}

/** As in `spec.template.spec.containers[?(@.name=="web")].image`, or with `[0]`. */
const IMAGE_FIELD = /^([\w.]+)\[(?:\?\(@\.name==["']([^"']+)["']\)|(\d+))\]\.image$/;

/** The container by its name, which also holds in a live object that has others before it. */
function containerAt(fieldPath: string, manifest: Resource): string | undefined {
  const [, list = '', name, position] = IMAGE_FIELD.exec(fieldPath) ?? [];
  const names = manifest.list(...list.split('.')).map((container) => textIn(container, 'name'));
  return position === undefined ? names.find((each) => each === name) : names[Number(position)];
}

function byAnnotation(annotations: Node | undefined, manifest: Resource): string[] {
  return (triggersIn(annotations) ?? []).flatMap((trigger) => {
    const isActive = trigger?.paused !== true && trigger?.paused !== 'true';
    return isActive && typeof trigger?.fieldPath === 'string' ? (containerAt(trigger.fieldPath, manifest) ?? []) : [];
  });
}

function byImageChange(manifest: Resource): string[] {
  if (manifest.kind !== 'DeploymentConfig') return [];
  return manifest
    .list('spec', 'triggers')
    .map((trigger) => getIn(trigger, ['imageChangeParams']))
    .filter((params) => isTrue(getIn(params, ['automatic'])))
    .flatMap((params) => itemsOf(getIn(params, ['containerNames'])).flatMap((name) => textOf(name) ?? []));
}

export const openshiftTriggers: Rule = {
  name: 'openshift-triggers',
  on: 'dormant',
  owner: "OpenShift's image trigger controller",
  evidence: `An unpaused entry of \`${TRIGGERS}\` names the container, or a DeploymentConfig's \`automatic\` image trigger does`,
  fields: inPods(CONTAINER_LISTS.map((list) => ['spec', list, EACH, 'image'])),
  needs: [{ field: [], reason: 'The API server requires an image.' }],
  find({ manifest, object, annotations }, placesIn) {
    const triggered = [...byAnnotation(annotations, manifest), ...byImageChange(manifest)];
    if (triggered.length === 0) return undefined;
    const isTriggered = (path: Path): boolean => triggered.includes(containerAround(path, object) ?? '');
    return { fields: placesIn(object).filter(isTriggered) };
  },
  objection: ({ annotations }) =>
    triggersIn(annotations) ? undefined : `The annotation ${TRIGGERS} is no JSON list, so OpenShift cannot read it.`,
};
