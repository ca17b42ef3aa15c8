/** Holds the table of immutable fields to a real API server, through the cases that the unit tests hold the plan to. */
import { beforeAll, expect, test } from '@jest/globals';
import { CASES } from '../test/immutable-cases';
import { yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { SERVER_TOOLS, useCluster } from './cluster';
import { describeWith } from './tools';

describeWith(SERVER_TOOLS, 'immutable fields on a real API server', () => {
  const connect = useCluster();
  let box;

  beforeAll(() => {
    box = connect(new Sandbox());
    box.must('kubectl create serviceaccount default');
    box.must('kubectl apply --server-side -f -', yaml(...CASES.map(({ before }) => before)));
    box.must('kubectl wait --for=condition=Established customresourcedefinitions --all');
  });

  test.each(CASES)('$title', ({ before, after, isRefused }) => {
    const { status, stderr } = box.run(
      'kubectl apply --server-side --force-conflicts --dry-run=server -f -',
      yaml(after),
    );
    if (!isRefused) {
      expect([status, status === 0 ? '' : stderr]).toEqual([0, '']);
      return;
    }
    expect(stderr).toMatch(/ is invalid/);
    // The change is what is refused: as a new object, the same manifest is fine.
    if (after.kind !== 'CustomResourceDefinition' && after.kind !== 'Service') {
      const fresh = { ...after, metadata: { name: `new-${before.metadata.name}` } };
      box.must('kubectl create --dry-run=server -f -', yaml(fresh));
    }
  });
});
