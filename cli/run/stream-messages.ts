/** What can come up when functions run over a stream. */
import { error, Messages, warning } from '../../lib/krm';

export const messages = new Messages({
  'option-needs-files': error('{option} is about files, and does not go with "-".'),
  'stream-is-resource-list': error(
    'this is a ResourceList, but "-" takes plain manifests. Pipe it into the function\'s own program, such as {program}.',
  ),

  'stream-without-objects': warning(
    'no document here is a Kubernetes object, so all is passed on as it is. Give each object a document of its own, or put them in a List.',
  ),
  'hand-over-under-helm': warning(
    'the hand-over command works where kubectl applies this stream, and does nothing for "helm upgrade". For a release that exists, see "The first upgrade" in docs/helm.md.',
  ),
});
