/** Holds what the plan says of refusals to a real API server, under both ways of applying. */
import { beforeAll, describe, expect, test } from '@jest/globals';
import { STORE_CRD, STORES } from '../test/fixed-crd';
import { casesFor } from '../test/immutable-cases';
import { yaml } from '../test/objects';
import { METHODS, refusalsInPlan } from '../test/refusals';
import { Sandbox } from '../test/sandbox';
import { clientOf } from './applies';
import { SERVER_TOOLS, until, useCluster } from './cluster';
import { SAMPLES } from './immutable-samples';
import { mutationsOf } from './mutations';
import { describeWith } from './tools';

const SEED = Number(process.env.MUTATION_SEED ?? 1);

/** A server-side apply that empties a custom resource's map makes it null. That is refused with or without a rule. */
const EMPTIED_MAP = /must be of type object: "null"/;

const CLUSTER_CHOICES = /^Service .*(clusterIP|ipFamilies|NodePort)|^Pod .*(priority|preemptionPolicy)/;

const apiVersionOf = ({ group, version }) => (group ? `${group}/${version}` : version);

function schemaOf({ apiVersion, kind }, schemas) {
  const own = STORE_CRD.spec.versions.find(({ name }) => apiVersion === `${STORE_CRD.spec.group}/${name}`);
  const isType = (type) => type.kind === kind && apiVersionOf(type) === apiVersion;
  const describes = (schema) => schema['x-kubernetes-group-version-kind']?.some(isType);
  return own ? own.schema.openAPIV3Schema : Object.values(schemas).find(describes);
}

describeWith(SERVER_TOOLS, 'refusals of a real API server', () => {
  describe.each(METHODS)('under %s apply', (method) => {
    const connect = useCluster();
    let box;
    let client;

    beforeAll(async () => {
      box = connect(new Sandbox());
      box.must('kubectl create serviceaccount default');
      box.must('kubectl create -f -', yaml(STORE_CRD));
      const isServed = () => box.run('kubectl get stores.v1.example.com,stores.v2.example.com').status === 0;
      await until(isServed, () => 'the CRD to be served');
      client = clientOf(box, [STORE_CRD]);
    });

    /** Each mutation, with the server's refusal if there is one, and the plan's findings. */
    async function judged(samples, schemas = {}) {
      const live = await client.create(samples, method);
      const mutations = samples.flatMap((sample, at) =>
        mutationsOf(sample, live[at], { schema: schemaOf(sample, schemas), schemas, seed: SEED }),
      );
      const afters = mutations.map(({ after }) => after);
      const refusals = await client.refusalsOf(afters, method);
      return mutations.map(({ title, before, after }, at) => {
        const crds = before.kind === 'Store' ? [STORE_CRD] : [];
        return { title, after, refusal: refusals[at], findings: refusalsInPlan(before, after, method, crds) };
      });
    }

    async function expectAgreement(all, leastCount) {
      const hasError = ({ findings }) => findings.some(({ severity }) => severity === 'error');
      const accepted = all.filter(({ refusal }) => refusal === undefined);
      const refused = all.filter(({ refusal }) => refusal !== undefined);
      // A manifest that is no good as a new object either is refused for what it is, and not for what it changes.
      const unforeseen = refused.filter(({ findings, refusal }) => findings.length === 0 && !EMPTIED_MAP.test(refusal));
      const areValid = await client.areValid(unforeseen.map(({ after }) => after));

      expect({
        falseErrors: accepted.filter(hasError).map(({ title }) => title),
        missed: unforeseen.filter((_, at) => areValid[at]).map(({ title, refusal }) => `${title}: ${refusal}`),
      }).toEqual({ falseErrors: [], missed: [] });
      // Neither a plan that warns of everything nor mutations that are all invalid would get this far.
      expect(all.length).toBeGreaterThan(leastCount);
      expect(accepted.length / all.length).toBeGreaterThan(0.25);
      expect(refused.filter(hasError).length / all.length).toBeGreaterThan(0.25);
      expect(accepted.filter(({ findings }) => findings.length > 0).length / accepted.length).toBeLessThan(0.1);
    }

    test('the plan is right about a change to any field of the common kinds', async () => {
      const schemas = await client.schemasOf([...new Set(SAMPLES.map(({ apiVersion }) => apiVersion))]);
      await expectAgreement(await judged(SAMPLES, schemas), 1500);
    });

    test('the plan is right about a change to any field of a custom resource', async () => {
      await expectAgreement(await judged(STORES), 150);
    });

    test('the server answers each case as the unit tests assume', async () => {
      const cases = casesFor(method);
      await client.create(
        cases.map(({ before }) => before),
        method,
      );
      const areEstablished = () => box.run('kubectl wait --for=condition=Established crds --all').status === 0;
      await until(areEstablished, () => 'the CRDs to be established');
      const afters = cases.map(({ after }) => after);
      const [refusals, areValid] = [await client.refusalsOf(afters, method), await client.areValid(afters)];

      const isWrong = ({ isRefused, title }, at) => {
        if (!isRefused) return refusals[at] !== undefined;
        // The change is what is refused, unless it asks for what no new object can have on this cluster either.
        return !refusals[at]?.includes(' is invalid') || !(areValid[at] || CLUSTER_CHOICES.test(title));
      };
      expect(cases.flatMap((each, at) => (isWrong(each, at) ? `${each.title}: ${refusals[at]}` : []))).toEqual([]);
    });
  });
});
