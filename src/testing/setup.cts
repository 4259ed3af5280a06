// `phaser-entities/testing/setup` for runners that load it as CommonJS, as Jest does.
import { fail } from '../core/support/errors.js';
import { findBuild, shareBuild } from './setup/phaser-build.js';
import type { Require } from './setup/node.js';
import { setUp } from './setup/set-up.js';

declare const require: Require;
declare const jest: { doMock(name: string, factory: () => unknown): void } | undefined;

if (typeof jest !== 'undefined' && !('afterEach' in globalThis)) {
  const mend = "List 'phaser-entities/testing/setup' in setupFilesAfterEnv, and leave injectGlobals on.";
  fail('not-loaded', `The set-up cannot clean up between tests, since Jest's setupFiles have no afterEach. ${mend}`);
}
setUp(require, globalThis as object);

if (typeof jest === 'undefined') {
  shareBuild(require);
} else {
  const build = findBuild(require);
  // Jest has a module table of its own. This puts the real Phaser in it, and nothing is mocked.
  if (build) jest.doMock('phaser', () => require(build));
}
