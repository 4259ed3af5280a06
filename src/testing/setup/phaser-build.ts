import type { Require } from './node.js';

/**
 * The file to load in place of Phaser 3's `main`, if that is what `phaser` leads to. It is the unbuilt source, which
 * is slow to load and requires a package that Phaser does not install.
 */
export function findBuild(require: Require): string | undefined {
  const main = require.resolve('phaser');
  return /[\\/]src[\\/]phaser\.js$/.test(main) ? require('node:path').join(main, '../../dist/phaser.js') : undefined;
}

/** Has Node answer with the build wherever Phaser 3 is imported or required. */
export function shareBuild(require: Require): void {
  const build = findBuild(require);
  if (!build) return;
  require(build);
  require.cache[require.resolve('phaser')] = require.cache[build];
}
