const js = require('@eslint/js');
const { defineConfig } = require('eslint/config');
const { createTypeScriptImportResolver } = require('eslint-import-resolver-typescript');
const { importX } = require('eslint-plugin-import-x');
const globals = require('globals');
const typescript = require('typescript-eslint');

/** The folders of src/, lowest first. Each imports only from lower ranks, so those of one rank do not know each other. */
const RANKS = [
  ['core'],
  ['behaviour', 'files', 'objects'],
  ['fields', 'prefabs'],
  ['collisions', 'hierarchy', 'tiled', 'snapshots'],
  ['plugin'],
  ['hot', 'schema', 'testing'],
  ['bundlers', 'inspector'],
];

const IN_CORE = [{ regex: 'phaser', message: 'The core must run without Phaser.' }];
const OUTSIDE_CORE = [
  { regex: '^phaser', message: 'Import Phaser from ../phaser.js.' },
  {
    regex: '(^|/)core(\\.js$|/(?!internal\\.js$|types\\.js$|support/[\\w-]+\\.js$))',
    message: 'Reach the core through core/internal.js, core/types.js or core/support/.',
  },
];

const importOrder = RANKS.flatMap((folders, rank) =>
  folders.map((folder) => {
    const forbidden = RANKS.slice(rank)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      {
        regex: `^(\\.\\./)+(src/)?(${[...forbidden, 'index', 'script-tag'].join('|')})\\b`,
        message: 'This runs against the order in docs/architecture.md.',
      },
      ...(['core', 'behaviour', 'fields'].includes(folder) ? IN_CORE : []),
      ...(folder === 'core' ? [] : OUTSIDE_CORE),
    ];
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

module.exports = defineConfig(
  { ignores: ['dist', 'starter/dist', 'build'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['*.js', 'scripts/**', 'bench/{run,bundle}.js', 'test/support/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: globals.node },
  },
  {
    files: ['bench/**', 'test/**/*.mjs'],
    languageOptions: {
      globals: {
        ...globals.browser,
        Phaser: 'readonly',
        PhaserEntities: 'readonly',
        peers: 'readonly',
        gc: 'readonly',
      },
    },
  },
  {
    files: ['src/**'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      // Imports of types alone are erased, and do not count.
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-namespace': ['error', { allowDeclarations: true }],
    },
  },
  // The plugin's interface declares the members that its class borrows from EntityManager.
  {
    files: ['src/plugin/entities-plugin.ts'],
    rules: {
      '@typescript-eslint/no-empty-object-type': 'off',
      '@typescript-eslint/no-unsafe-declaration-merging': 'off',
    },
  },
  // The demo and the starter are the main examples, and show that no cast is needed.
  {
    files: ['demo/**', 'starter/**'],
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  importOrder,
);
