import { settings as schema } from '../../generated/strip-retained-fields';
import { defineFunction } from '../../lib/sdk';
import { HoldByFiles } from './hold';
import { messages } from './messages';
import { strip } from './strip';

export default defineFunction({
  name: 'strip-retained-fields',
  settings: schema,
  messages: messages.table,
  stage: 'retention',
  onlyChecks: (config) => config.reportOnly,
  run(run) {
    const byFiles = new HoldByFiles(run);
    strip(run, byFiles.holds);
    byFiles.report();
  },
});
