import { isAbsent, isTrue } from '../../../yaml';
import { AS_DESCRIBED, type Rule } from '../rule';

export const sqlDiskSize: Rule = {
  name: 'sql-disk-size',
  on: 'dormant',
  owner: 'Cloud SQL',
  evidence: '`diskAutoresize` is on, as it is by default',
  fields: { 'SQLInstance.sql.cnrm.cloud.google.com': [['spec', 'settings', 'diskSize']] },
  ignoringIsPointless: 'The fight is between Config Connector and Cloud SQL, and the syncer has no part in it.',
  advice: 'A new instance starts with the smallest disk.',
  // The cluster's object holds what was applied, and not the disk's size.
  neverRetained: true,
  find({ manifest }) {
    const grows = manifest.nodeAt('spec', 'settings', 'diskAutoresize');
    return isAbsent(grows) || isTrue(grows) ? AS_DESCRIBED : undefined;
  },
};
