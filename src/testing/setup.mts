// `phaser-entities/testing/setup` for runners that load it as an ES module, as Vitest does.
import type { Require } from './setup/node.js';
import { shareBuild } from './setup/phaser-build.js';
import { type Hooks, setUp } from './setup/set-up.js';

interface Vitest extends Hooks {
  vi: { doMock(name: string, factory: () => object): void };
}

/** The name is not written into the `import`, since the library has neither these modules' types nor a need of them. */
const load = <T,>(name: string): Promise<T> => import(/* @vite-ignore */ name);

const { createRequire } = await load<{ createRequire(url: string): Require }>('node:module');
const require = createRequire(import.meta.url);
const vitest = require('node:process').env.VITEST ? await load<Vitest>('vitest') : undefined;

setUp(require, vitest ?? (globalThis as object));
shareBuild(require);

if (vitest) {
  // Vite finds Phaser for the game and Node finds it for the library, and an alias or Vite's own rules can lead them
  // to different files. This gives the game the library's copy, which is the real Phaser and no mock.
  const { Phaser } = await import('../phaser.js');
  vitest.vi.doMock('phaser', () => ({ ...Phaser, default: Phaser }));
}
