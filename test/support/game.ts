import * as Phaser from 'phaser';
import { EntitiesPlugin, Prefabs, Registry } from '../../src';
import { testScene } from '../../src/testing';

export const INSTALL = { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] };
export const FRAME = 1000 / 60;

const SHEET = { width: 16, height: 16, frames: 4 };
const games = [];

// The library's own tests keep no name from one test to the next, however it was registered.
afterEach(() => {
  games.length = 0;
  for (const name of Registry.names()) Registry.remove(name);
  for (const key of Prefabs.names()) Prefabs.remove(key);
});

/** Destroys the test's games before its end. */
export function destroyGames() {
  for (const game of games.splice(0)) {
    if (!game.scene.game) continue;
    game.destroy(true);
    game.headlessStep(0, 0);
  }
  Phaser.Plugins.PluginCache.remove('EntitiesPlugin');
}

/**
 * A `testScene` with one scene, `main`, and the textures and animations that most tests use. It does not wait for
 * `preload`, and errors go to `reported` for the test to take, so its `step` does not throw them.
 */
export async function startGame({ physics = 'arcade', scene = {}, plugins = INSTALL, ...config } = {}) {
  const { reportError } = globalThis;
  const started = await testScene({
    physics: physics ? { default: physics, matter: { gravity: { x: 0, y: 0 } }, ...config.engines } : {},
    scene: { key: 'main', ...scene },
    textures: { box: SHEET, other: SHEET },
    plugins,
    waitForLoad: false,
    callbacks: {
      preBoot(game) {
        games.push(game);
        globalThis.reportError = reportError;
        if (!plugins.scene?.some(({ key }) => key === 'EntitiesPlugin'))
          game.events.once('boot', () => game.plugins.removeScenePlugin('EntitiesPlugin'));
        config.beforeBoot?.(game);
      },
    },
    ...config,
  });
  const { game, step, restart, until } = started;
  for (const key of ['walk', 'spin']) {
    const frames = [0, 1, 2, 3].map((frame) => ({ key: key === 'walk' ? 'box' : 'other', frame }));
    game.anims.create({ key, frames, frameRate: 20, repeat: -1 });
  }
  return {
    game,
    scene: started.scene,
    entities: started.scene.entities,
    step,
    restart: () => restart(),
    until: (done) => until(done, 4000),
  };
}

export function listenerCounts(...emitters) {
  return emitters.map((emitter) =>
    Object.fromEntries(emitter.eventNames().map((name) => [name, emitter.listenerCount(name)])),
  );
}

export function isInWorld(scene, body) {
  if (scene.matter) return scene.matter.world.has(body);
  const { bodies, staticBodies } = scene.physics.world;
  return [bodies, staticBodies].some((set) => (set.has ? set.has(body) : set.contains(body)));
}
