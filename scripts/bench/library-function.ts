/** The edit of sdk-function.ts, as somebody else would write it on our library. */
import { defineFunction, main } from 'krm-truce/sdk';

void main(
  defineFunction({
    name: 'label',
    run({ targets }) {
      for (const resource of targets) resource.set(['metadata', 'labels', 'app.kubernetes.io/managed-by'], 'kpt');
    },
  }),
);
