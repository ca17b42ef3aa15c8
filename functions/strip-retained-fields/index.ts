import { settings } from '../../generated/strip-retained-fields';
import { defineFunction } from '../../lib/engine/function';
import { HoldByFiles } from './hold';
import { messages } from './messages';
import { strip } from './strip';

export default defineFunction({
  settings,
  messages,
  stage: 'retention',
  onlyChecks: (config) => config.reportOnly,
  run(run) {
    const byFiles = new HoldByFiles(run);
    strip(run, byFiles.holds);
    byFiles.report();
  },
});
