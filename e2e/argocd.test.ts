import { expect, test } from '@jest/globals';
import { yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { application, ARGOCD_TOOLS, createApplication, useArgoCd } from './argocd';
import { SERVER_TOOLS, useCluster } from './cluster';
import { describeIsolated } from './network';
import { AUTOSCALING, SCALED, Shop, WRITTEN } from './shop';

describeIsolated([...SERVER_TOOLS, 'kube-controller-manager', ...ARGOCD_TOOLS], 'a real Argo CD', () => {
  const connect = useCluster(AUTOSCALING);
  useArgoCd(connect);

  test('has no network but loopback', () => {
    const links = JSON.parse(connect(new Sandbox()).must('ip -json link show up').stdout);
    expect(links.flatMap(({ ifname }) => ifname ?? [])).toEqual(['lo']);
  });

  test.concurrent.each([
    ['client-side', false],
    ['server-side', true],
  ])('fights an autoscaler until it has the ignore rules, %s', async (_, serverSide) => {
    const shop = new Shop(connect);
    const { box, name } = shop;
    shop.addAutoscaler(SCALED);
    box.write({ 'app.yaml': yaml(application(box, name, { selfHeal: true, serverSide })) });
    shop.commit();
    const sync = await createApplication(box, name);
    await shop.watch();
    await shop.untilCounts((counts) => counts.join().includes([SCALED, WRITTEN, SCALED, WRITTEN].join()));

    box.must('truce ignore-rules shop --into app.yaml && kubectl apply -f app.yaml');
    shop.commit();
    await sync();
    await shop.untilCounts((counts) => counts.at(-1) === SCALED);
    const counts = await shop.counts();

    // Argo CD still heals other fields and makes releases, and neither touches the count.
    box.must(`kubectl set image ${shop.web} web=web:0`);
    expect(await shop.counts()).toEqual(counts);
    await shop.untilImage('web:1');
    shop.setImage('web:2');
    shop.commit();
    await sync();
    await shop.untilImage('web:2');
    expect(await shop.counts()).toEqual(counts);
    expect(shop.manifest()).toContain(`replicas: ${WRITTEN}`);
  });
});
