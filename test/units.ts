/** The units that a plan finds in a repository, whether or not they have changed. */
import { Checkout, findBase, Revision, View } from '../lib/repo';
import { toJson } from '../lib/yaml';
import { surveyRepository } from '../features/plan/units/in-repository';
import { expand, unitsIn as unitsOfSurvey } from '../features/plan/units/survey';

/** Each syncer's unit in the working tree, with its build as plain objects. The programs come from this process's PATH. */
export async function unitsIn(box) {
  const revision = new Revision(new View(), box.dir, findBase(box.dir, undefined));
  const checkouts = [new Checkout(revision.before, []), new Checkout(revision.after, [])];
  const [, survey] = (await surveyRepository(revision, checkouts, false)).surveys;
  const unexpanded = () => unitsOfSurvey(survey).filter(({ children }) => !children);
  while (unexpanded().length > 0) await expand(unexpanded());

  const held = unitsOfSurvey(survey).filter(({ holder }) => holder);
  return Promise.all(
    held.map(async (found) => {
      const { objects, fault } = await found.build();
      return {
        name: found.holder.toString(),
        root: found.root.unit.folder,
        holder: toJson(found.holder.node),
        objects: objects.map(({ node }) => toJson(node)),
        fault: fault?.message,
      };
    }),
  );
}
