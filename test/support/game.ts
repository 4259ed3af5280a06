import * as Phaser from 'phaser';
import { EntitiesPlugin, Prefabs, Registry } from '../../src';

export const INSTALL = { scene: [{ key: 'EntitiesPlugin', plugin: EntitiesPlugin, mapping: 'entities' }] };
export const FRAME = 1000 / 60;

// Tweens read the wall clock.
let now = 1_000_000;
Date.now = () => Math.round(now);

const games = [];

afterEach(() => {
  destroyGames();
  for (const name of Registry.names()) Registry.remove(name);
  for (const key of Prefabs.names()) Prefabs.remove(key);
});

export function destroyGames() {
  for (const game of games.splice(0)) {
    if (!game.scene.game) continue;
    game.destroy(true);
    game.headlessStep(0, 0);
  }
  Phaser.Plugins.PluginCache.remove('EntitiesPlugin');
}

/** Boots a real headless game with one scene, `main`, whose frames the test steps by hand. */
export async function startGame({ physics = 'arcade', scene = {}, ...config } = {}) {
  const game = new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    plugins: INSTALL,
    physics: physics ? { default: physics, matter: { gravity: { x: 0, y: 0 } }, ...config.engines } : {},
    scene: { key: 'main', ...scene },
    ...config,
  });
  games.push(game);
  config.beforeBoot?.(game);
  await new Promise((resolve) => game.events.once('ready', resolve));
  await Promise.resolve();
  for (const key of ['box', 'other']) {
    const texture = game.textures.addCanvas(
      key,
      Object.assign(document.createElement('canvas'), { width: 64, height: 16 }),
    );
    for (let i = 0; i < 4; i++) texture.add(i, 0, 16 * i, 0, 16, 16);
  }
  for (const key of ['walk', 'spin']) {
    const frames = [0, 1, 2, 3].map((frame) => ({ key: key === 'walk' ? 'box' : 'other', frame }));
    game.anims.create({ key, frames, frameRate: 20, repeat: -1 });
  }

  let time = 0;
  const step = (frames = 1, delta = FRAME) => {
    for (let i = 0; i < frames; i++) {
      now += delta;
      game.headlessStep((time += delta), delta);
    }
  };
  const main = game.scene.getScene('main');
  return {
    game,
    scene: main,
    entities: main.entities,
    step,
    restart() {
      main.scene.restart();
      step();
    },
    /** Steps, letting the network and promises run, until `done` holds. */
    async until(done) {
      for (let tries = 0; !done(); tries++) {
        if (tries > 2000) throw new Error(`Gave up waiting for ${done}`);
        await new Promise((resolve) => setTimeout(resolve, 2));
        step();
      }
    },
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
