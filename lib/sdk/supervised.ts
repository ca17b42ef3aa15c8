/** Runs the code of somebody else's function, and turns each way in which it can go wrong into a failure that says so. */
import type { Behaviour, Context } from '../engine/function';
import { inspect } from 'node:util';
import { InputError, messageOf, Resource, type Table } from '../krm';
import { messages } from '../krm/messages';
import { requirePath, withTransientOf } from '../krm/plain';
import { ShapeFault } from '../krm/resource';
import { isEncrypted } from '../kube/sops';
import type { Mapping } from '../yaml';

const NAMESPACE = ['metadata', 'namespace'];
const TOO_LATE = 'run has ended already; await all that it starts, as with "for … of" in place of "forEach(async …)"';

/** For what the author's code has thrown. */
export function failureOf(name: string, thrown: unknown): Error {
  if (thrown instanceof InputError || thrown instanceof ShapeFault) return thrown;
  const hasNoText = typeof thrown === 'object' && !('message' in Object(thrown));
  const reason = hasNoText ? inspect(thrown) : messageOf(thrown);
  return new InputError({ ...messages.result('function-failed', { name, reason }), thrown });
}

function requireResource(given: unknown, method: string): void {
  if (!(given instanceof Resource))
    throw new TypeError(`${method} takes a Resource, such as one of targets, and no plain object`);
}

function requireIdentity({ apiVersion, kind, name, isToolFile }: Resource, what: string): void {
  const parts = Object.entries({ apiVersion, kind, ...(!isToolFile && { 'metadata.name': name }) });
  const missing = parts.find(([, value]) => value === '');
  if (missing) throw new TypeError(`${what} has no ${missing[0]}`);
}

type PublicContext<Config, T extends Table> = Pick<
  Context<Config, T>,
  'targets' | 'items' | 'report' | 'add' | 'drop'
> & { settings: Config };

/** One call of `run`. What came after its end would be lost without a word, so that throws, which fails the process. */
class Attempt<Config, T extends Table> {
  private readonly before: ReadonlyMap<Resource, Mapping>;
  private readonly added = new Set<Resource>();
  private readonly ruledOut: ReadonlySet<Resource>;
  private isOver = false;

  constructor(private readonly whole: Context<Config, T>) {
    this.before = new Map(whole.input.map((item) => [item, item.node]));
    this.ruledOut = new Set(whole.input.filter(whole.isRuledOut));
    for (const item of whole.input) item.lock = undefined;
  }

  private requireRunning(): void {
    if (this.isOver) throw new Error(TOO_LATE);
  }

  private isCopyOfEncrypted(resource: Resource): boolean {
    const mac = isEncrypted(resource) ? resource.text('sops', 'mac') : undefined;
    return mac !== undefined && this.whole.input.some((item) => item.text('sops', 'mac') === mac);
  }

  get context(): PublicContext<Config, T> {
    const { targets, items, settings, report, add, drop } = this.whole;
    return {
      // Copies, since an author may sort them.
      targets: [...targets],
      items: [...items],
      settings,
      report: (code, ...details) => {
        this.requireRunning();
        const { resource, field } = details[0] ?? {};
        if (resource !== undefined) requireResource(resource, 'report');
        if (field !== undefined) requirePath(field);
        report(code, ...details);
      },
      add: (object, path) => {
        this.requireRunning();
        const resource = add(object instanceof Resource ? object.toObject() : object, path);
        requireIdentity(resource, 'the object given to add');
        if (!this.before.has(resource) && this.isCopyOfEncrypted(resource)) {
          throw new TypeError(
            'the object given to add is a copy of one that SOPS has encrypted, and would not decrypt',
          );
        }
        // The namespace of an object that has none reads as '', and is easily passed on.
        if (resource.text(NAMESPACE) === '') resource.remove(NAMESPACE);
        this.added.add(resource);
        return resource;
      },
      drop: (resource) => {
        this.requireRunning();
        requireResource(resource, 'drop');
        if (!this.before.has(resource) && !this.added.has(resource)) throw new TypeError('drop takes one of the items');
        if (!this.ruledOut.has(resource)) drop(resource);
      },
    };
  }

  end(): void {
    this.isOver = true;
    for (const item of [...this.before.keys(), ...this.added]) item.lock = TOO_LATE;
  }

  checkEdits(): void {
    for (const [item, node] of this.before) {
      if (this.ruledOut.has(item)) item.replace(node);
      if (item.node === node) continue;
      item.replace(withTransientOf(node, item.node));
      if (item.isObject && item.apiVersion !== '') continue;
      const old = new Resource(node);
      if (old.isObject) requireIdentity(item, `after its edits, ${old.toString()}`);
    }
  }
}

export function supervised<Config, T extends Table>(
  name: string,
  { messages: table, accepts, run }: Behaviour<Config, T>,
): Behaviour<Config, T> {
  return {
    messages: table,
    accepts:
      accepts &&
      ((resource) => {
        try {
          const verdict: unknown = accepts(resource);
          if (verdict instanceof Promise) throw new TypeError('accepts cannot be async');
          return Boolean(verdict);
        } catch (thrown) {
          throw failureOf(name, thrown);
        }
      }),
    async run(whole) {
      const attempt = new Attempt(whole);
      try {
        await run(attempt.context as unknown as Context<Config, T>);
        attempt.checkEdits();
      } catch (thrown) {
        throw failureOf(name, thrown);
      } finally {
        attempt.end();
      }
    },
  };
}
