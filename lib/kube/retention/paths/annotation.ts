/** The paths that an annotation lists. */
import { ANNOTATIONS, InputError, memoized, type Resource, splitList } from '../../../krm';
import { compileFieldPath, type FieldPath } from './field-path';

/** Many objects list the same paths, so the reader compiles each once, on first use. An error points at the holder. */
export function pathsInAnnotation(key: string): (holder: Resource) => FieldPath[] {
  const compiled = memoized((text: string) => compileFieldPath(text, `the annotation ${key}`));
  return (holder) =>
    splitList(holder.annotation(key) ?? '').map((text) => {
      const use = <T>(work: (path: FieldPath) => T): T => {
        try {
          return work(compiled(text));
        } catch (error) {
          throw error instanceof InputError ? error.at({ resource: holder, field: [...ANNOTATIONS, key] }) : error;
        }
      };
      return {
        text,
        find: (root) => use((path) => path.find(root)),
        places: (root) => use((path) => path.places(root)),
        stops: (root) => use((path) => path.stops(root)),
      };
    });
}
