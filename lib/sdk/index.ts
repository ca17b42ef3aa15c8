/** `krm-truce/sdk`, as our own functions import it. types/sdk.d.ts is what everybody else is promised. */
export { error, info, warning } from '../krm/message-table';
export { Resource } from '../krm/resource';
export { defineFunction } from './define';
export { main } from './main';

export type { MarkedField } from '../../types/sdk';
export type { Context, KrmFunction } from '../engine/function';
