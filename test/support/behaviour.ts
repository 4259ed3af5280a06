import { prefab, StateMachine } from '../../src';
import { component } from './components';
import { startGame } from './game';

/** A machine class with a state for each of `states`, and these other methods. */
export function machine(name, states, methods = {}, spec = {}) {
  const cls = class extends StateMachine.define(name, { states: Object.keys(states), ...spec }) {};
  Object.assign(cls.prototype, states, methods);
  return cls;
}

/** A game with a `log`, and short ways to make what most tests of behaviour need. */
export async function startStage(config) {
  const game = await startGame(config);
  const { scene, entities } = game;
  const Holder = component('Holder');
  return {
    ...game,
    log: [],
    /** A component of this class on a new sprite. */
    add: (cls = Holder) =>
      entities.add(scene.physics.add.sprite(0, 0, 'box', 0), [], { save: false }).addComponent(cls),
    register(key, components, more = {}) {
      const made = prefab(key, { create: () => scene.physics.add.sprite(0, 0, 'box', 0), components, ...more });
      entities.prefabs.add(made);
      return made;
    },
    save: () => JSON.stringify(entities.snapshot()),
  };
}
