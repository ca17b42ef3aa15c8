/** Holds what `ignore-rules` knows of Argo CD's names and lists to the real controller and the server's schemas. */
import { expect, test } from '@jest/globals';
import { isInUnmergedList } from '../features/ignore-rules/frozen-lists';
import { isBuiltin } from '../lib/kube/kinds';
import { object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { application, ARGOCD_TOOLS, createApplication, useArgoCd } from './argocd';
import { live, SERVER_TOOLS, until, useCluster } from './cluster';
import { describeIsolated } from './network';
import { Shop } from './shop';

/** Each list that a patch can reach, and whether it is merged. */
function listsIn(definitions, schema, path) {
  const { properties = {} } = schema.$ref ? definitions[schema.$ref.split('/').at(-1)] : schema;
  return Object.entries(properties).flatMap(([key, field]) => {
    // Argo CD applies no status, and a CRD's schema has no end.
    if (key === 'status' || key === 'openAPIV3Schema') return [];
    if (field.type !== 'array') return listsIn(definitions, field, [...path, key]);
    const element = [...path, key, 0];
    const isMerged = field['x-kubernetes-patch-strategy']?.includes('merge') ?? false;
    return [{ element, isMerged }, ...(isMerged ? listsIn(definitions, field.items, element) : [])];
  });
}

describeIsolated([...SERVER_TOOLS, ...ARGOCD_TOOLS, 'kustomize'], "a real Argo CD's ignore rules", () => {
  const connect = useCluster({ isolated: true });
  useArgoCd(connect);

  test('the lists that count as merged are those with a merge key', () => {
    const box = connect(new Sandbox());
    box.must('kubectl get --raw /openapi/v2 > openapi.json');
    const { definitions } = JSON.parse(box.read('openapi.json'));
    const lists = Object.values(definitions).flatMap((schema) =>
      (schema['x-kubernetes-group-version-kind'] ?? [])
        .filter(isBuiltin)
        .flatMap((type) => listsIn(definitions, schema, []).map((list) => ({ type, ...list }))),
    );
    const wrong = lists.filter(({ type, element, isMerged }) => isInUnmergedList(type, element) === isMerged);
    expect(lists.length).toBeGreaterThan(100);
    // An update cannot change a Namespace's own finalizers, merged or not.
    expect(wrong.map(({ type, element }) => `${type.kind} ${element.join('.')}`)).toEqual([
      'Namespace spec.finalizers.0',
    ]);
  });

  test('an entry has the name that the override files give', async () => {
    const shop = new Shop(connect);
    const { box, name } = shop;
    const app = application(box, name, { selfHeal: false });
    app.spec.source.kustomize = { namePrefix: 'app-' };
    shop.addAutoscaler(1);
    box.write({
      'app.yaml': yaml(app),
      'shop/kustomization.yaml': yaml({ resources: ['web.yaml', 'autoscaler.yaml'] }),
      'shop/.argocd-source.yaml': yaml({ kustomize: { namePrefix: 'all-', nameSuffix: '-1' } }),
      [`shop/.argocd-source-${name}.yaml`]: yaml({ kustomize: { namePrefix: 'own-' } }),
    });
    box.must('truce ignore-rules shop --into app.yaml');
    shop.commit();
    const sync = await createApplication(box, name);
    await sync();

    const web = `deployment own-web-1 --namespace ${name}`;
    box.must(`kubectl scale ${web} --replicas 9`);
    shop.setImage('web:2');
    shop.commit();
    await sync();
    expect(live(box, web).spec).toMatchObject({
      replicas: 9,
      template: { spec: { containers: [{ image: 'web:2' }] } },
    });
  });

  test("RespectIgnoreDifferences freezes a ServiceAccount's imagePullSecrets, but not its secrets", async () => {
    const shop = new Shop(connect);
    const { box, name } = shop;
    const LISTS = ['imagePullSecrets', 'secrets'];
    const holding = (...names) => Object.fromEntries(LISTS.map((list) => [list, names.map((name) => ({ name }))]));
    const commit = (...names) => {
      box.write({ 'shop/account.yaml': yaml(object('v1 ServiceAccount runner', holding(...names))) });
      shop.commit();
    };
    const app = application(box, name, { selfHeal: false });
    const jqPathExpressions = LISTS.map((list) => `.${list}[] | select(.name | test("-dockercfg-"))`);
    app.spec.ignoreDifferences = [{ kind: 'ServiceAccount', jqPathExpressions }];
    app.spec.syncPolicy.syncOptions = ['RespectIgnoreDifferences=true'];
    box.write({ 'app.yaml': yaml(app) });
    commit('a-dockercfg-1', 'first');
    const sync = await createApplication(box, name);
    await sync();

    const account = `serviceaccount runner --namespace ${name}`;
    const namesIn = (list) => live(box, account)[list].map((each) => each.name);
    commit('a-dockercfg-1', 'first', 'second');
    // It never gets in sync again, so there is only the edit to wait for.
    box.must(`kubectl annotate application ${name} --namespace argocd --overwrite argocd.argoproj.io/refresh=normal`);
    await until(
      () => namesIn('secrets').includes('second'),
      () => 'the edit to secrets',
    );
    expect(namesIn('imagePullSecrets')).toEqual(['a-dockercfg-1', 'first']);
    shop.addAutoscaler(1);
    expect(box.must('truce ignore-rules shop --into app.yaml').stderr).toMatch(
      /imagePullSecrets of ServiceAccount.*\[list-is-frozen\]/,
    );
  });
});
