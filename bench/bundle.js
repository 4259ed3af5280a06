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
      core: { import: '../dist/esm/core.js', library: library('core') },
      main: { import: '../dist/esm/index.js', library: library('main') },
    },
    externals: { phaser: 'var Phaser' },
    output: { path: path.join(__dirname, '../build/bench') },
    module: { rules: [{ test: /peers\.js$/, type: 'javascript/esm' }] },
  });
  if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
};
