import { test } from 'node:test';
import { testFunction } from 'krm-truce/sdk/testing';
import fn from './function';

const deployment = (replicas: number) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: ${replicas} # this comment stays
`;

test('raises a count that is too low', async () => {
  await testFunction(fn, { input: deployment(1), settings: { min: 3 }, expected: deployment(3), codes: ['raised'] });
});

test('leaves one that is high enough', async () => {
  await testFunction(fn, { input: deployment(2), expected: deployment(2), codes: [] });
});
