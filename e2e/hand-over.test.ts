/** Each way to take `replicas` out of the manifest of a running Deployment, with a watch on its count. */
import { describe, expect, test } from '@jest/globals';
import { kptfile, yaml } from '../test/objects';
import { ROOT } from '../test/sandbox';
import { application, ARGOCD_TOOLS, createApplication, useArgoCd } from './argocd';
import { printedCommands, SERVER_TOOLS, useCluster } from './cluster';
import { describeIsolated } from './network';
import { AUTOSCALING, SCALED, Shop, WRITTEN } from './shop';
import { describeWith, helmHome, RENDER } from './tools';

const STRIP = 'truce eval strip-retained-fields shop';
const STRIP_ANYWAY = `${STRIP} -- handedOver=true`;
const FLUX_PAUSE = 'kustomize.toolkit.fluxcd.io/reconcile';

const handOver = (shop) => shop.box.run(`kubectl get ${shop.web} -o yaml --show-managed-fields | truce hand-over shop`);

/** The default hook leaves the count in the file, and says so. */
function expectHeld(shop) {
  expect(shop.box.must(STRIP).output).toContain('hand-over-first]');
  expect(shop.manifest()).toContain(`replicas: ${WRITTEN}`);
}

/** Runs the command, then what it prints, then the command again. The result is what the two runs said on stderr. */
function follow(shop, run = handOver, between = () => undefined) {
  const first = run(shop);
  if (first.status === 0) {
    expect(first.stdout).toBe('');
    return first.stderr;
  }
  expect(first).toMatchObject({ status: 1, stdout: expect.stringContaining('kubectl') });
  between();
  shop.box.must('sh -e', first.stdout);
  between();
  const second = run(shop);
  expect(second).toMatchObject({ status: 0, stdout: '' });
  return first.stderr + second.stderr;
}

/*
 * A route has three steps: `install` applies the manifests for the first time, `handOver` does what the manual says up to
 * the first apply without the count, and `release` applies the manifests as they are then.
 */

function argoCd(connect, options) {
  const shop = new Shop(connect);
  const { box, name } = shop;
  const writeRules = () => box.must('truce ignore-rules shop --into app.yaml');
  let sync;
  const push = () => {
    shop.commit();
    box.must('kubectl apply -f app.yaml');
    return sync();
  };
  return {
    shop,
    push,
    async install() {
      box.write({ 'app.yaml': yaml(application(box, name, options)) });
      shop.commit();
      sync = await createApplication(box, name);
    },
    async handOver() {
      expectHeld(shop);
      expect(handOver(shop)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('ignore-rules') });
      writeRules();
      expect(handOver(shop)).toMatchObject({ status: 1, stdout: '' });
      await push();
      expect(handOver(shop)).toMatchObject({ status: 0, stdout: '' });
      expect(shop.manifest()).not.toContain('replicas');
      await push();
    },
    release() {
      writeRules();
      expect(box.read('app.yaml')).toContain('/spec/replicas');
      return push();
    },
  };
}

function kpt(connect) {
  const shop = new Shop(connect);
  const release = () => {
    // No controller makes the Deployment ready, so the wait for it has to run out.
    const { output } = shop.box.run(`cd shop && ${RENDER} && kpt live apply --reconcile-timeout=1s`);
    expect(output).toMatch(/apply result: (\d) attempted, \1 successful/);
    shop.commit();
  };
  return {
    shop,
    release,
    install() {
      shop.box.write({ 'shop/Kptfile': yaml(kptfile(shop.name, ['generate-inventory'])) });
      release();
    },
    handOver() {
      shop.box.write({ 'shop/Kptfile': yaml(kptfile(shop.name, ['strip-retained-fields', 'generate-inventory'])) });
      release();
      expect(shop.manifest()).toContain(`replicas: ${WRITTEN}`);
      follow(shop);
      expect(shop.manifest()).not.toContain('replicas');
      release();
    },
  };
}

/** The test plays Flux, which forces the last commit on every object that is not paused, and may do so at any time. */
function flux(connect) {
  const shop = new Shop(connect);
  const { box } = shop;
  const isPaused = () =>
    box.must(`kubectl get ${shop.web} --ignore-not-found -o yaml`).stdout.includes(`${FLUX_PAUSE}: disabled`);
  const reconcile = () => {
    const files = isPaused() ? 'shop/autoscaler.yaml' : 'shop';
    box.must(
      `for file in $(git ls-tree -r --name-only HEAD ${files}); do
        git show HEAD:$file | kubectl apply --server-side --force-conflicts --field-manager kustomize-controller -f - || exit
      done`,
    );
  };
  const release = () => {
    shop.commit();
    reconcile();
  };
  return {
    shop,
    release,
    install: release,
    handOver() {
      expectHeld(shop);
      const said = follow(shop, handOver, reconcile);
      expect(shop.manifest()).not.toContain('replicas');
      reconcile();
      release();
      expect(isPaused()).toBe(true);
      box.must(printedCommands(said).at(-1));
      expect(isPaused()).toBe(false);
      reconcile();
    },
  };
}

const POST_RENDERER = {
  helm3: ['eval', 'strip-retained-fields', '-'],
  helm4: ['strip-retained-fields'],
};

function helm(connect, installer, upgrader) {
  const shop = new Shop(connect, 'shop/templates');
  const { box, name } = shop;
  Object.assign(box.env, helmHome(box));
  const chart = `shop ./shop --namespace ${name}`;
  const words = POST_RENDERER[upgrader].map((word) => `--post-renderer-args=${word}`).join(' ');
  const release = () => box.must(`${upgrader} upgrade ${chart} --post-renderer truce ${words}`);
  return {
    shop,
    release,
    install() {
      box.write({ 'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n' });
      box.must(`${installer} install ${chart}`);
      if (upgrader === 'helm4') box.must(`helm4 plugin install ${ROOT}/helm-plugin`);
    },
    handOver() {
      follow(shop, () => {
        box.must(`kubectl get deployment.apps,secret -n ${name} -o yaml --show-managed-fields > live.yaml`);
        return box.run(`${upgrader} template ${chart} | truce hand-over - --live live.yaml`);
      });
      release();
    },
  };
}

/** Brings a route to where the hand-over starts. A busy autoscaler has scaled; an idle one is new, and never will. */
async function start({ shop, install }, isBusy) {
  if (isBusy) shop.addAutoscaler(SCALED);
  await install();
  await shop.watch();
  if (isBusy) await shop.untilCounts((counts) => counts.includes(SCALED));
  else shop.addAutoscaler(1);
}

function testRoute(title, makeRoute) {
  test.concurrent.each([
    ['has scaled', true],
    ['has not scaled yet', false],
  ])(`${title} keeps the count, with an autoscaler that %s`, async (_, isBusy) => {
    const route = makeRoute();
    const { shop } = route;
    await start(route, isBusy);
    await route.handOver();
    await shop.untilCounts((counts) => counts.at(-1) === (isBusy ? SCALED : WRITTEN));
    const counts = await shop.counts();
    expect(counts.filter((count) => count < WRITTEN)).toEqual([]);

    shop.setImage('web:2');
    await route.release();
    await shop.untilImage('web:2');
    expect(await shop.counts()).toEqual(counts);
  });
}

describeIsolated([...SERVER_TOOLS, 'kube-controller-manager', 'git'], 'handing replicas to a real autoscaler', () => {
  const connect = useCluster(AUTOSCALING);

  describe('under the name of Flux', () => {
    testRoute('forced server-side apply', () => flux(connect));

    test.concurrent('without a hand-over, a count that has not been scaled drops to 1', async () => {
      const route = flux(connect);
      await start(route, false);
      route.shop.box.must(STRIP_ANYWAY);
      route.release();
      expect(await route.shop.counts()).toEqual([WRITTEN, 1]);
    });
  });

  describeWith(['kpt'], 'under kpt', () => {
    testRoute('kpt live apply', () => kpt(connect));
  });

  describeWith(['helm3', 'helm4'], 'under Helm', () => {
    testRoute('Helm 3', () => helm(connect, 'helm3', 'helm3'));
    testRoute('Helm 4', () => helm(connect, 'helm4', 'helm4'));
    testRoute('Helm 4 on a release of Helm 3', () => helm(connect, 'helm3', 'helm4'));
  });

  describeWith(ARGOCD_TOOLS, 'under Argo CD', () => {
    useArgoCd(connect);

    for (const serverSide of [false, true]) {
      for (const selfHeal of [false, true]) {
        const title = `${serverSide ? 'server' : 'client'}-side apply ${selfHeal ? 'with' : 'without'} self-heal`;
        testRoute(title, () => argoCd(connect, { serverSide, selfHeal }));
      }
    }

    test.concurrent('without a hand-over, a scaled count drops to 1', async () => {
      const route = argoCd(connect, { serverSide: false, selfHeal: false });
      await start(route, true);
      route.shop.box.must(STRIP_ANYWAY);
      route.shop.setImage('web:2');
      await route.push();
      // The watch sees the drop even though the autoscaler undoes it.
      await route.shop.untilCounts((counts) => counts.includes(1) && counts.at(-1) === SCALED);
      expect((await route.shop.counts()).slice(-2)).toEqual([1, SCALED]);
    });
  });
});
