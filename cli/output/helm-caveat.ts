/** What `helm template` prints may be on its way to kubectl, or only be a look at what Helm itself will install. */
import { isSilenced, type Result } from '../../lib/krm';
import { messages } from '../messages';

const HAND_OVERS = ['hand-over-first', 'owned-field-stripped'];

/** For the results about Helm's output, of which those with a code in `silence` are not shown. */
export function helmCaveat(results: readonly Result[], silence: readonly string[]): Result[] {
  const handOver = results.find((result) => HAND_OVERS.includes(result.code) && !isSilenced(result, silence));
  return handOver ? [messages.result('hand-over-under-helm', { file: handOver.file })] : [];
}
