// ts-jest keeps one set of options for a project, whichever it meets first, so the source and the tests share these.
const compile = [
  'ts-jest',
  {
    diagnostics: false,
    tsconfig: {
      target: 'es2022',
      module: 'commonjs',
      isolatedModules: true,
      esModuleInterop: true,
      // Tests get standard class fields, as a game compiled with today's defaults does.
      useDefineForClassFields: true,
    },
  },
];

const project = (displayName, folders, extra = {}) => ({
  displayName,
  roots: folders.map((folder) => `<rootDir>/test/${folder}`),
  testRegex: '\\.test\\.ts$',
  transform: { '\\.c?ts$': compile },
  setupFilesAfterEnv: ['<rootDir>/test/support/setup.ts'],
  ...extra,
  moduleNameMapper: { '^(\\..*)\\.js$': ['$1.ts', '$1.js'], ...extra.moduleNameMapper },
});

const onPhaser = (displayName, packageName) =>
  project(
    displayName,
    [
      'plugin',
      'behaviour',
      'fields',
      'objects',
      'prefabs',
      'collisions',
      'hierarchy',
      'tiled',
      'snapshots',
      'released',
      'hot',
      'schema',
      'testing',
      'inspector',
    ],
    {
      testEnvironment: 'jsdom',
      setupFilesAfterEnv: ['<rootDir>/src/testing/setup.cts', '<rootDir>/test/support/setup.ts'],
      moduleNameMapper: {
        '^phaser$': `<rootDir>/node_modules/${packageName}/dist/phaser.js`,
        '^phaser-entities$': '<rootDir>/src/index.ts',
      },
    },
  );

/** A minifier has been seen to change what the code does, so the minified build is tested too. */
function minified() {
  const base = onPhaser('minified', 'phaser');
  const build = '<rootDir>/test/support/minified.js';
  return {
    ...base,
    testPathIgnorePatterns: [
      ...['features', 'pool-safety', 'table', 'all-or-nothing'].map((name) => `/${name}\\.test`),
      // The tools are entries of their own, which the script-tag build does not hold.
      '<rootDir>/test/(hot|schema|testing|inspector)/',
    ],
    moduleNameMapper: { ...base.moduleNameMapper, '/src(/core)?$': build, '^phaser-entities$': build },
  };
}

module.exports = {
  testTimeout: 120_000,
  projects: [
    project('core', ['core']),
    onPhaser('phaser-3.60', 'phaser-3.60'),
    onPhaser('phaser-3.90', 'phaser'),
    onPhaser('phaser-4', 'phaser-4'),
    minified(),
    project('docs', ['docs']),
    project('browser', ['browser']),
    project('package', ['package']),
  ],
};
