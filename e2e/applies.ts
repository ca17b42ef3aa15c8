/** Sends thousands of manifests to a test cluster, without a program's start for each. */
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { KnownKinds } from '../lib/kube/kinds';
import { documents } from '../test/objects';
import { asResource } from '../test/refusals';

const CONNECTIONS = 4;
const CONFLICT = 409;

const prefixOf = (apiVersion) => (apiVersion === 'v1' ? 'api/v1' : `apis/${apiVersion}`);

/** `box` is connected to the cluster. Objects go to the default namespace, and may be of the kinds that `crds` define. */
export function clientOf(box, crds) {
  const [{ clusters, users }] = documents(readFileSync(box.env.KUBECONFIG, 'utf8'));
  const { server, 'certificate-authority': authority } = clusters[0].cluster;
  const kinds = new KnownKinds(crds.map(asResource)).all;

  function collectionOf(object) {
    const resource = asResource(object);
    const { plural, namespaced } = kinds.find(({ group, kind }) => resource.is(group, kind));
    return `${prefixOf(object.apiVersion)}/${namespaced ? 'namespaces/default/' : ''}${plural}`;
  }

  function send(agent, { method = 'GET', path, type = 'application/json', body }) {
    const headers = { authorization: `Bearer ${users[0].user.token}`, 'content-type': type };
    return new Promise((resolve, reject) => {
      const answer = (response) =>
        text(response).then((json) => resolve({ status: response.statusCode, body: JSON.parse(json) }), reject);
      request(`${server}/${path}`, { agent, method, headers }, answer).on('error', reject).end(JSON.stringify(body));
    });
  }

  /** No connection outlives its batch, since the server may close an idle one while this process is busy. */
  async function sendAll(requests) {
    const agent = new Agent({ ca: readFileSync(authority), keepAlive: true, maxSockets: CONNECTIONS });
    try {
      return await Promise.all(requests.map((each) => send(agent, each)));
    } finally {
      agent.destroy();
    }
  }

  async function applyOnServer(objects, isDry) {
    const query = `fieldManager=test&force=true${isDry ? '&dryRun=All' : ''}`;
    const type = 'application/apply-patch+yaml';
    const pathOf = (object) => `${collectionOf(object)}/${object.metadata.name}?${query}`;
    const answers = await sendAll(objects.map((body) => ({ method: 'PATCH', path: pathOf(body), type, body })));
    return answers.map(({ body }) => (body.kind === 'Status' ? body.message : undefined));
  }

  /** kubectl makes the patches. Each object has a file, since that is what its error names. */
  function applyOnClient(objects, isDry) {
    box.must('rm -rf batch');
    box.write(Object.fromEntries(objects.map((object, number) => [`batch/${number}.json`, JSON.stringify(object)])));
    const flags = `--validate=false --openapi-patch=false --dry-run=${isDry ? 'server' : 'none'}`;
    const { stdout, stderr } = box.run(`kubectl apply ${flags} -o name -f batch`);
    const errors = new Map([...stderr.matchAll(/"batch\/(\d+)\.json": (.*)/g)].map(([, at, why]) => [Number(at), why]));
    const accepted = stdout.split('\n').filter(Boolean).length;
    if (accepted + errors.size !== objects.length)
      throw new Error(`some objects got no answer:\n${stderr.slice(-3000)}`);
    return objects.map((_, number) => errors.get(number));
  }

  const apply = (objects, method, isDry) => (method === 'server-side' ? applyOnServer : applyOnClient)(objects, isDry);

  return {
    /** Returns the live objects. */
    async create(objects, method) {
      const refusals = (await apply(objects, method, false)).filter(Boolean);
      if (refusals.length > 0) throw new Error(refusals.join('\n'));
      const live = await sendAll(
        objects.map((object) => ({ path: `${collectionOf(object)}/${object.metadata.name}` })),
      );
      return live.map(({ body }) => body);
    },

    /** For each, why a dry run refuses it, or undefined. */
    refusalsOf: async (objects, method) => await apply(objects, method, true),

    /** Whether each would do as a new object. The server finds that a name is taken only after all other checks. */
    async areValid(objects) {
      const requests = objects.map((body) => ({ method: 'POST', path: `${collectionOf(body)}?dryRun=All`, body }));
      return (await sendAll(requests)).map(({ status }) => status === CONFLICT);
    },

    /** The OpenAPI schemas of built-in types, by their names. */
    async schemasOf(apiVersions) {
      const pages = await sendAll(apiVersions.map((each) => ({ path: `openapi/v3/${prefixOf(each)}` })));
      return Object.assign({}, ...pages.map(({ body }) => body.components.schemas));
    },
  };
}
