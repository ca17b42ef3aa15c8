import { defineFunction, warning } from 'krm-truce/sdk';
import * as z from 'zod';

const REPLICAS = ['spec', 'replicas'];

export default defineFunction({
  name: 'my-function',
  version: '0.1.0',
  description: 'Raise each replica count to a minimum.',
  settings: z.object({
    min: z.int().min(1).default(2).describe('The lowest count that may stay.'),
  }),
  messages: {
    raised: warning('Raised from {was} to {min}.'),
  },
  run({ targets, settings: { min }, report }) {
    for (const resource of targets) {
      const was = resource.number(REPLICAS);
      if (was === undefined || was >= min) continue;
      resource.set(REPLICAS, min);
      report('raised', { resource, field: REPLICAS, was, min });
    }
  },
});
