import { Resource } from '../../krm';
import { child, entriesOf, Mapping } from '../../yaml';

/** The object with other content, in the same file. */
export function withContent(object: Resource, content: Mapping): Resource {
  return content === object.node ? object : new Resource(content, () => object.location);
}

/** The holder's `commonMetadata` overwrites the object's own labels and annotations, and none in a template. */
export function withCommonMetadata(object: Resource, holder: Resource): Resource {
  const original = object.nodeAt('metadata');
  if (!(original instanceof Mapping)) return object;
  let metadata = original;
  for (const field of ['labels', 'annotations']) {
    const common = entriesOf(holder.nodeAt('spec', 'commonMetadata', field));
    if (common.length > 0)
      metadata = metadata.with(field, Mapping.of([...entriesOf(child(metadata, field)), ...common]));
  }
  return metadata === original ? object : withContent(object, object.node.with('metadata', metadata));
}
