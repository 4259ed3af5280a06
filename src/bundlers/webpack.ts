/**
 * Hot swap for webpack.
 *
 * @module phaser-entities/webpack
 */
import { SCRIPTS } from './instrument.js';

// This entry is CommonJS in either form of import, since webpack needs the path of the loader.
declare const require: { resolve(id: string): string };

/**
 * Makes the plugin with which saving a file of components, signals or prefabs changes the running game. It does nothing
 * without webpack's hot module replacement, which `webpack serve` switches on.
 *
 * @example
 * module.exports = { plugins: [hotSwap()] };
 */
export function hotSwap(): { apply(compiler: { options: { module: { rules: unknown[] } } }): void } {
  return {
    apply({ options }): void {
      const loader = require.resolve('./webpack-loader.js');
      options.module.rules.push({ test: SCRIPTS, exclude: /node_modules/, enforce: 'post', loader });
    },
  };
}
