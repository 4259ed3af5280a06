const path = require('node:path');

const here = (...parts) => path.join(__dirname, ...parts);

/** Types are checked by `npm run typecheck`. The library is checked here too, so that its enums are inlined. */
const typescript = (configFile, options) => ({
  module: { rules: [{ test: /\.ts$/, loader: 'ts-loader', options: { configFile: here(configFile), ...options } }] },
  resolve: { extensions: ['.ts', '.js'], extensionAlias: { '.js': ['.ts', '.js'] } },
});

const scriptTag = {
  name: 'script-tag',
  mode: 'production',
  entry: here('src/script-tag.ts'),
  output: { path: here('dist'), filename: 'phaser-entities.min.js' },
  externals: { phaser: 'var Phaser' },
  ...typescript('tsconfig.json', { compilerOptions: { declaration: false } }),
};

module.exports = [scriptTag];
