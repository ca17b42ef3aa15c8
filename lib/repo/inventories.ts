/** Keeps a new inventory from being the twin of another package's. No function can, since it sees one package. */
import { basename, dirname, join } from 'node:path';
import { once, Resource } from '../krm';
import { clustersOf, mayShareCluster } from '../kube/inventory/clusters';
import {
  collide,
  holdsInventory,
  type Identity,
  identityOf,
  rootInventories,
  rootKptfile,
} from '../kube/inventory/inventory';
import { INVENTORY_ID } from '../kube/keys';
import { enclosingPackages, KPTFILE } from './tree/folders';
import { shortPath } from './tree/paths';
import type { RepositoryFiles } from './repository-files';
import type { Tree } from './tree/tree';
import { messages } from './messages';

interface Owner {
  readonly root: string;
  readonly identity: Identity;
  readonly clusters: readonly string[];
}

/** A new inventory that another package has already. */
export interface Twin {
  readonly other: string;
  readonly inventory: string;
  /** The setting of generate-inventory that would tell them apart. */
  readonly setting: 'name' | 'id';
}

/** Whether a function has made the inventory, or given it another identity. */
function isNew(inventory: Resource): boolean {
  const before = identityOf(new Resource(inventory.original));
  const after = identityOf(inventory);
  return before.name !== after.name || before.namespace !== after.namespace || before.id !== after.id;
}

/** The inventories of a repository's root packages, hidden ones too, with those that this command has made, written or not. */
export class Inventories {
  /** By the package's folder. Reading them all waits until one is made, which is seldom. */
  private readonly owners = once(() => {
    const kptfiles = this.files.endingIn([KPTFILE]).filter((path) => basename(path) === KPTFILE);
    const paths = [...kptfiles, ...this.files.mentioning([INVENTORY_ID, 'ResourceGroup'])];
    return new Map(paths.flatMap((path) => this.ownerIn(path) ?? []).map((owner) => [owner.root, owner]));
  });

  constructor(
    private readonly tree: Tree,
    private readonly files: RepositoryFiles,
  ) {}

  private ownerIn(path: string): Owner | undefined {
    const inventory = this.files.read(path)?.resources.find(holdsInventory);
    const [root, outer] = inventory ? enclosingPackages(this.tree, dirname(path)) : [];
    if (!inventory || root === undefined || outer !== undefined) return undefined;
    const [kptfile] = this.files.read(join(root, KPTFILE))?.resources ?? [];
    return { root, identity: identityOf(inventory), clusters: clustersOf(kptfile) };
  }

  private ownerOf(root: string, items: readonly Resource[]): Owner | undefined {
    const [inventory] = rootInventories(items);
    return inventory && { root, identity: identityOf(inventory), clusters: clustersOf(rootKptfile(items)) };
  }

  private findRival({ root, identity, clusters }: Owner): Owner | undefined {
    const isRival = (other: Owner): boolean =>
      other.root !== root && collide(other.identity, identity) && mayShareCluster(other.clusters, clusters);
    return [...this.owners().values()].find(isRival);
  }

  /** The folder of another package that has the same inventory as the items of the package in `root`. */
  rivalOf(root: string, items: readonly Resource[]): string | undefined {
    const owner = this.ownerOf(root, items);
    return owner && this.findRival(owner)?.root;
  }

  /** Says so if the items of the package in `root` have a new inventory that is taken. Otherwise it is theirs now. */
  tryToClaim(root: string, items: readonly Resource[]): Twin | undefined {
    const owner = rootInventories(items).some(isNew) ? this.ownerOf(root, items) : undefined;
    if (!owner) return undefined;
    const rival = this.findRival(owner);
    if (!rival) {
      this.owners().set(root, owner);
      return undefined;
    }
    const { name, namespace, id } = owner.identity;
    const sharesName = rival.identity.name === name && rival.identity.namespace === namespace;
    return {
      other: shortPath(rival.root),
      inventory: sharesName ? `${namespace}/${name}` : `id ${id}`,
      setting: sharesName ? 'name' : 'id',
    };
  }

  /** Like `tryToClaim`, but throws if the inventory is taken. */
  claim(root: string, items: readonly Resource[]): void {
    const twin = this.tryToClaim(root, items);
    if (twin) throw messages.failure('twin-inventory', { own: shortPath(root), ...twin });
  }
}
