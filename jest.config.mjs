/** The bundled libraries that come as ES modules only. */
const ES_MODULES = 'p-limit|yocto-queue';

const shared = {
  transform: {
    [`\\.ts$|/generated/js-yaml\\.js$|/node_modules/(${ES_MODULES})/`]: '<rootDir>/scripts/jest-transform.mjs',
  },
  transformIgnorePatterns: [`/node_modules/(?!(${ES_MODULES})/)`],
  // The tests run on the parser that is bundled; see scripts/parser-only.ts.
  moduleNameMapper: { '^js-yaml$': '<rootDir>/generated/js-yaml.js' },
  modulePathIgnorePatterns: ['<rootDir>/.tools'],
};

export default {
  testTimeout: 180_000,
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/{cli,features,functions,lib,test}/**/*.test.ts'] },
    { ...shared, displayName: 'e2e', testMatch: ['<rootDir>/e2e/**/*.test.ts'] },
  ],
};
