/** Has the compiler hold the code to what types/sdk.d.ts promises. Nothing imports this. What is inferred is tried in main.test.ts. */
import type * as Promised from '../../types/sdk';
import type { Context, error, info, main, Resource, warning } from '.';

type Keeps<Actual extends Expected, Expected> = Actual;

export type Kept = [
  Keeps<Resource, Promised.Resource>,
  Keeps<typeof Resource.from, typeof Promised.Resource.from>,
  Keeps<typeof main, (fn: Promise<{ default: Promised.KrmFunction }>) => Promise<void>>,
  Keeps<typeof error, typeof Promised.error>,
  Keeps<typeof warning, typeof Promised.warning>,
  Keeps<typeof info, typeof Promised.info>,
  Keeps<keyof Promised.Context, keyof Context<unknown, never>>,
];
