export { Federation, isTypeConfig } from './kubefed/federation';
