const path = require('node:path');
const { promisify } = require('node:util');
const webpack = require('webpack');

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
