const { cpSync, readdirSync, readFileSync } = require('node:fs');
const path = require('node:path');
const { DefinePlugin } = require('webpack');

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
  // Webpack would advise splitting the file, which a script tag needs whole. The benchmark reports its size.
  performance: false,
  ...typescript('tsconfig.json', { compilerOptions: { declaration: false } }),
};

/** Gives the Basics page the text of the components that it runs. */
function basicsSources() {
  const folder = here('demo/basics/components');
  const read = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.ts'))
      .map((name) => readFileSync(path.join(folder, name), 'utf8'));
  const sources = DefinePlugin.runtimeValue(() => JSON.stringify(read()), { contextDependencies: [folder] });
  return new DefinePlugin({ BASICS_SOURCES: sources });
}

/** `--env phaser=phaser-4` runs the demo on another of the installed versions. */
const demo = ({ phaser = 'phaser', WEBPACK_SERVE } = {}) => {
  const { module, resolve } = typescript('demo/tsconfig.json', { transpileOnly: true });
  // The platformer's art and maps are the starter's.
  const publicFolders = [here('demo/public'), here('starter/public')];
  const copyPublicFiles = ({ hooks, options }) =>
    hooks.afterEmit.tap('copy', () => {
      if (!WEBPACK_SERVE) for (const folder of publicFolders) cpSync(folder, options.output.path, { recursive: true });
    });
  const alias = {
    phaser$: here('node_modules', phaser, 'dist/phaser.min.js'),
    'phaser-entities$': here('src/index.ts'),
    'phaser-entities/inspector$': here('src/inspector/index.ts'),
    'phaser-entities/hot$': here('src/hot/index.ts'),
  };
  // `npm ci` has built the plugin.
  const hotSwap = WEBPACK_SERVE ? [require('./dist/cjs/bundlers/webpack.js').hotSwap()] : [];
  return {
    name: 'demo',
    entry: here('demo/main.ts'),
    output: { path: here('build/demo'), clean: true },
    module: { ...module, noParse: /phaser\.min\.js$/ },
    resolve: { ...resolve, alias },
    plugins: [{ apply: copyPublicFiles }, basicsSources(), ...hotSwap],
    performance: false,
    stats: 'minimal',
    devServer: { host: 'localhost', static: publicFolders },
  };
};

module.exports = [scriptTag, demo];
