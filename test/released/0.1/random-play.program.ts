// Seeded changes of every kind, also from inside hooks. The transcript holds the order of all that a game can hear.
import { Component, type ComponentClass, type Entity, prefab } from 'phaser-entities';
import { attempt, type Stage } from './stage';

export function play({ scene, step, restart, say }: Stage, seed = 20261, turns = 130): void {
  const { entities } = scene;
  const random = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = <T>(list: readonly T[]) => list[random(list.length)];
  const targets: Entity[] = [];
  let [nestedLeft, isLoading, names] = [0, false, 0];
  let saved: string | undefined;

  const heard = (what: string, entity: object) => {
    say(what, entities.getId(entity), entities.has(entity));
    if (!isLoading && nestedLeft > 0 && random(5) === 0) {
      nestedLeft--;
      change();
    }
  };
  const define = (name: string, depends: (ComponentClass | string)[], order = 0): ComponentClass =>
    class extends Component.define(name, { depends, order, props: { size: 0 }, state: { age: 0 } }) {
      onBind() {
        this.scope.after(40, () => heard(`${name}.after`, this.entity));
        heard(`${name}.onBind ${this.size}`, this.entity);
      }
      onDisable() {
        heard(`${name}.onDisable`, this.entity);
      }
      start() {
        heard(`${name}.start`, this.entity);
      }
      update() {
        heard(`${name}.update ${this.age++}`, this.entity);
      }
      onUnbind() {
        heard(`${name}.onUnbind`, this.entity);
      }
    };
  const A = define('A', []);
  const classes = [A, define('B', [A], -1), define('C', []), define('D', ['C'])];
  class Failing extends Component.define('Failing') {
    onBind() {
      throw new Error('on purpose');
    }
  }
  const prefabs = [
    prefab('pooled', { create: (scene) => scene.add.sprite(0, 0, 'box', 0), components: [A], pool: 2 }),
    prefab('single', { create: (scene) => scene.add.sprite(0, 0, 'box', 0), components: ['D'] }),
  ];

  function change() {
    const [target, cls] = [pick(random(6) ? [...entities] : targets), pick(classes)];
    const keep = (entity: Entity) => targets.push(entity) > 6 && targets.shift();
    const changes = [
      () => keep(entities.spawn(pick(prefabs), 0, 0, [cls])),
      () => keep(entities.add(Object.assign(scene.add.zone(0, 0, 1, 1), { name: `n${names++}` }), [cls])),
      () => target?.addComponent(pick(['A', 'B', 'C', 'D']), { size: random(9) }),
      () => target && entities.add(target, [cls]),
      () => target && entities.add(target, [cls, Failing]),
      () => say(target?.removeComponent(cls)),
      () => say(entities.remove(target)),
      () => say(entities.remove([...entities].find((entity) => entities.getPrefab(entity)))),
      () => Object.assign(target?.getComponent(cls) ?? {}, { enabled: random(2) === 0 }),
      () => say([...entities.query(cls, pick(['A', 'C'])).without('B')].map((entity) => entities.getId(entity))),
    ];
    attempt(say, pick(changes));
  }

  function begin() {
    for (const cls of classes) entities.registry.add(cls);
    entities.prefabs.add(...prefabs);
    for (const [i, query] of [entities.query(A), entities.query('C').without(A), entities.query()].entries()) {
      query.onAdd((entity: object) => heard(`onAdd ${i}`, entity));
      query.onRemove((entity: object) => heard(`onRemove ${i}`, entity));
    }
  }

  entities.onError = (error) => say('onError', error.code);
  begin();
  for (let turn = 1; turn <= turns; turn++) {
    nestedLeft = 2;
    const roll = random(16);
    if (turn % 90 === 0) {
      nestedLeft = 0;
      restart();
      begin();
    } else if (roll < 2) step();
    else if (roll < 4) attempt(say, () => (saved = JSON.stringify(entities.snapshot())));
    else if (roll === 4) {
      isLoading = true;
      attempt(say, () => saved && say('restored', entities.restore(saved)));
      isLoading = false;
    } else change();
    say('=', [...entities].map((entity) => `${entities.getId(entity)}${entities.getPrefab(entity)?.[0] ?? ''}`).join());
  }
  nestedLeft = 0;
  entities.clear();
}
