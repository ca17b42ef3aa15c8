/** A Deployment with a real autoscaler, in a git repository and a namespace of its own, and a watch on its count. */
import { object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { live, until, watch } from './cluster';

export const AUTOSCALING = { controllers: ['horizontal-pod-autoscaler-controller'], isolated: true };

/** The count in the manifest, and the one that a busy autoscaler wants. */
export const [WRITTEN, SCALED] = [3, 7];

export class Shop {
  static #count = 0;
  name = `shop-${Shop.#count++}`;
  web = `deployment web --namespace ${this.name}`;
  #versions;

  /** `folder` is where the manifests go. */
  constructor(connect, folder = 'shop') {
    this.folder = folder;
    this.box = connect(new Sandbox());
    // Extra certificates double the time that Node takes to start.
    delete this.box.env.NODE_EXTRA_CA_CERTS;
    const labels = { app: 'web' };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } };
    const spec = { replicas: WRITTEN, selector: { matchLabels: labels }, template };
    this.box.write({ [`${folder}/web.yaml`]: yaml(object(`apps/v1 Deployment ${this.name}/web`, { spec })) });
    this.box.must(`git init -q && kubectl create namespace ${this.name}`);
  }

  /** There are no metrics, so all that the autoscaler does is to raise a count that is below its minimum. */
  addAutoscaler(minReplicas) {
    const spec = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, minReplicas };
    const autoscaler = object(`autoscaling/v2 HorizontalPodAutoscaler ${this.name}/web`, {
      spec: { ...spec, maxReplicas: 20 },
    });
    this.box.write({ [`${this.folder}/autoscaler.yaml`]: yaml(autoscaler) });
  }

  setImage(image) {
    this.box.edit(`${this.folder}/web.yaml`, /web:\d+/, image);
  }

  manifest() {
    return this.box.read(`${this.folder}/web.yaml`);
  }

  commit() {
    this.box.must('git add --all && git commit --quiet --allow-empty --message change');
  }

  /** Starts the watch, and waits until the Deployment exists. */
  async watch() {
    this.#versions = await watch(this.box, `deployments --namespace ${this.name}`);
  }

  /** Each count that the watch has seen, without repeats in a row. */
  #seen() {
    const counts = this.#versions().map(({ spec }) => spec.replicas);
    return counts.filter((count, position) => count !== counts[position - 1]);
  }

  /** Waits until the counts so far meet a condition. */
  untilCounts(isMet) {
    return until(
      () => isMet(this.#seen()),
      () => `${isMet}, with the counts ${this.#seen().join(' ')}`,
    );
  }

  /** Waits until the Deployment has this image. */
  untilImage(image) {
    const current = () => this.#versions().at(-1).spec.template.spec.containers[0].image;
    return until(
      () => current() === image,
      () => `${image} in place of ${current()}`,
    );
  }

  /** The counts up to now. It waits for the watch to catch up, so that none is missed. */
  async counts() {
    const { metadata } = live(this.box, this.web);
    await until(
      () => this.#versions().some((version) => version.metadata.resourceVersion === metadata.resourceVersion),
      () => `the watch to reach version ${metadata.resourceVersion}`,
    );
    return this.#seen();
  }
}
