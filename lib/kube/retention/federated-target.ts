export { overridesOf as patchesOf, TEMPLATE } from './kubefed/overrides';
