// `phaser-entities/testing/setup` for runners that load it as an ES module, as Vitest does.
import type { Require } from './setup/node.js';
import { shareBuild } from './setup/phaser-build.js';
import { type Hooks, setUp } from './setup/set-up.js';

interface Vitest extends Hooks {
  vi: { doMock(name: string, factory: () => object): void };
}

// @ts-expect-error The library is compiled without Node's typings.
const { createRequire } = await import('node:module');
const require: Require = createRequire(import.meta.url);
// @ts-expect-error Vitest is no dependency, and is imported only where it is running.
const vitest: Vitest | undefined = require('node:process').env.VITEST ? await import('vitest') : undefined;

setUp(require, vitest ?? (globalThis as object));
shareBuild(require);

if (vitest) {
  // Vite finds Phaser for the game and Node finds it for the library, and an alias or Vite's own rules can lead them
  // to different files. This gives the game the library's copy, which is the real Phaser and no mock.
  const { Phaser } = await import('../phaser.js');
  vitest.vi.doMock('phaser', () => ({ ...Phaser, default: Phaser }));
}
