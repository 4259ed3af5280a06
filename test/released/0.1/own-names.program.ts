// A game may own any name that the library did not, and may build and extend the library's types.
import type * as Phaser from 'phaser';
import * as library from 'phaser-entities';
import { type AddOptions, Component, EntityManager, GameObject, type TiledObject, type Trait } from 'phaser-entities';
import type { Stage } from './stage';

class Busy extends Component.define('Busy', {
  props: { parent: 1, children: 2, status: 3, link: 4, timer: 5, name: 6, world: 7, id: 8 },
  state: { current: 1, previous: 2, state: 3, asleep: 4, signal: 5, binding: 6 },
  exports: ['sleep', 'wake', 'attach', 'detach', 'go', 'run', 'watch'],
}) {
  calls: string[] = [];
  sleep = () => this.calls.push('sleep');
  wake = () => this.calls.push('wake');
  attach = () => this.calls.push('attach');
  detach = () => this.calls.push('detach');
  go = () => this.calls.push('go');
  run = () => this.calls.push('run');
  watch = () => this.calls.push('watch');
  // None of these is a hook.
  create = () => this.calls.push('create');
  preUpdate = () => this.calls.push('preUpdate');
  tick = () => this.calls.push('tick');
  destroy = () => this.calls.push('destroy');
  onRestore = () => this.calls.push('onRestore');
  onSleep = () => this.calls.push('onSleep');
}

class Server extends EntityManager {
  world = 'earth';
  link = 'up';
}

export function play({ scene, step, say }: Stage): void {
  const { entities } = scene;
  const sprite = entities.add(scene.add.sprite(0, 0, 'box').setName('busy'), [Busy]);
  const first = sprite.getComponent(Busy);
  for (const call of [sprite.sleep, sprite.wake, sprite.attach, sprite.detach, sprite.go, sprite.run]) call();
  step(2);
  entities.restore(entities.snapshot());
  step();
  say(first.calls, Object.keys(first), sprite.getComponent(Busy).calls);
  say(Object.getOwnPropertyNames(Component.prototype).sort());
  say(['addComponent', 'getComponent', 'checkComponent', 'removeComponent'].every((name) => name in sprite));
  say(Object.keys(GameObject.extend({ x: 1 })), JSON.stringify(entities.add({ x: 1 }, [Busy], { save: false })));

  const server = new Server();
  const options: AddOptions = { update: false, save: false };
  const Heavy: Trait<{ mass: number }> = {
    name: 'a mass',
    [Symbol.hasInstance]: (value: unknown): value is { mass: number } => 'mass' in Object(value),
  };
  const rock = server.add({ mass: 2 }, [Component.define('Falls', { on: Heavy })], options);
  say(server.world, server.link, server.size, rock.mass);

  const door: TiledObject = {
    ...{ id: 1, name: '', class: '', layer: '', shape: 'point' as const, x: 0, y: 0, width: 0, height: 0, angle: 0 },
    ...{ flipX: false, flipY: false, visible: true, properties: {} },
  };
  const Plugin: typeof Phaser.Plugins.ScenePlugin = library.EntitiesPlugin;
  say(door.shape, entities instanceof Plugin);
  const values = [library.ArcadeBody, library.Positioned, library.Prefabs, library.Registry, library.GameObject];
  say([...values, library.prefab, library.trait, library.readTiledObjects].map((value) => typeof value));
}
