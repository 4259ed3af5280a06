const { execFileSync } = require('node:child_process');
const { existsSync, mkdirSync, renameSync, rmSync } = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');
const webpack = require('webpack');

const root = path.join(__dirname, '..');

/** The commit of the release that cases compare with. */
const RELEASE = '633d81d';
exports.RELEASE = RELEASE;

/** Bundles the peers for the pages, and the package's entries as a game's bundler would, to weigh them. */
exports.bundle = async function () {
  const library = (name) => ({ type: 'var', name });
  const stats = await promisify(webpack)({
    mode: 'production',
    context: __dirname,
    entry: {
      peers: { import: './peers.js', library: library('peers') },
      coreOnly: { import: './entries/core-only.mjs', library: library('coreOnly') },
      plugin: { import: './entries/plugin.mjs', library: library('plugin') },
    },
    externals: { phaser: 'var Phaser' },
    output: { path: path.join(__dirname, '../build/bench') },
    module: { rules: [{ test: /peers\.js$/, type: 'javascript/esm' }] },
  });
  if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
};

/**
 * Builds the release's script-tag file from git's history, once, with this checkout's packages. Returns its path from
 * the root, or `undefined` where there is no such history, as in a shallow clone or a tarball.
 */
exports.buildRelease = function () {
  const file = `build/bench/release-${RELEASE}.min.js`;
  if (existsSync(path.join(root, file))) return file;
  let archive;
  try {
    const sources = ['src', 'package.json', 'tsconfig.json', 'webpack.config.js'];
    archive = execFileSync('git', ['archive', RELEASE, ...sources], { cwd: root, stdio: 'pipe', maxBuffer: Infinity });
  } catch {
    return undefined;
  }
  const cwd = path.join(root, 'build/bench/release');
  mkdirSync(cwd, { recursive: true });
  try {
    execFileSync('tar', ['-xf', '-'], { cwd, input: archive });
    const webpackArgs = ['--config-name', 'script-tag', '--stats', 'errors-only'];
    execFileSync(process.execPath, [require.resolve('webpack-cli/bin/cli.js'), ...webpackArgs], {
      cwd,
      stdio: ['ignore', 2, 2],
    });
    renameSync(path.join(cwd, 'dist/phaser-entities.min.js'), path.join(root, file));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  return file;
};
