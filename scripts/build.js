// Builds dist/: ES modules and CommonJS by tsc, and the script-tag file by webpack.
// webpack's own ES output would turn the import of Phaser into named imports, which Node rejects for Phaser 3.
const { execFileSync } = require('node:child_process');
const { rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { globalTypes } = require('./global-types');

process.chdir(path.join(__dirname, '..'));
const run = (tool, ...args) =>
  execFileSync(process.execPath, [require.resolve(tool), ...args], { stdio: ['ignore', 2, 2] });

rmSync('dist', { recursive: true, force: true });
run('typescript/bin/tsc', '-p', 'tsconfig.build.json');
run('typescript/bin/tsc', '-p', 'tsconfig.build.json', '--module', 'commonjs', '--outDir', 'dist/cjs', '--noCheck');
// webpack and esbuild read "sideEffects" from the nearest package.json, and Vite from the root's, so both say it.
writeFileSync('dist/esm/package.json', '{ "type": "module", "sideEffects": false }\n');
for (const form of ['esm', 'cjs']) writeFileSync(`dist/${form}/global.d.ts`, globalTypes(`dist/${form}/index.d.ts`));
run('webpack-cli/bin/cli.js', '--config-name', 'script-tag', '--stats', 'errors-warnings');
