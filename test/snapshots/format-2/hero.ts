// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// A hero who has all that a snapshot of one entity can hold. He is in `hero.json`, and in `level.json` too.
import { Component, field, prefab, StateMachine, timer, wait } from 'phaser-entities';

/** What the components tell of, as `[ms since the load, what]`. */
export const log = [];
export const clock = { now: 0 };
const say = (what) => void log.push([clock.now, what]);

export const Stats = Component.define('Stats', {
  props: {
    title: 'squire',
    armour: 1,
    speed: field.number(50, { min: 0, max: 100 }),
    mood: field.oneOf('calm', 'wild'),
    tint: field.color(0xffffff),
    weapon: field.entity(),
    route: field.points(),
  },
  state: { prey: field.entity(), stranger: field.entity() },
});

export class Life extends Component.define('Life', {
  state: { hp: 0 },
  version: 3,
  migrate: () => ({ hp: -1 }),
}) {
  onBind() {
    this.hp = 10;
    this.wasRestored = this.restored;
  }
}

export const Bag = Component.define('Bag', { state: { plain: null, special: null, web: null, unset: 'default' } });

/** The save has version 1, whose state was `coins` and a timer `interest`. */
export const Purse = Component.define('Purse', {
  version: 2,
  state: { cents: 0, from: 0, payday: timer(900) },
  migrate: ({ coins, interest }, from) => ({ cents: coins * 100, from, payday: interest }),
});

/** The save has version 0, whose states were `off` and `on`. */
export class Lamp extends StateMachine.define('Lamp', {
  states: ['dark', 'lit'],
  version: 1,
  migrate: ({ current, previous }) => ({ current: { on: 'lit' }[current], previous: { off: 'dark' }[previous] }),
}) {
  dark() {}
  lit() {}
}

export class Clocks extends Component.define('Clocks', {
  state: {
    shield: timer(700),
    second: timer(),
    first: timer(),
    pulse: timer(150, { repeat: true }),
    overdue: timer(),
    spent: timer(),
    stopped: timer(),
    unused: timer(),
  },
}) {
  onBind() {
    this.shield.start();
    this.stopped.start(5);
    for (const key of ['shield', 'second', 'first', 'pulse', 'overdue', 'spent', 'stopped', 'unused'])
      this.scope.on(this[key], () => say(`timer ${key}`));
  }
}

export class Fighter extends StateMachine.define('Fighter', {
  states: ['idle', 'fight', 'rest'],
  state: { bouts: 0 },
}) {
  idle() {}
  fight(scope) {
    say(`enter fight, reentered ${this.reentered}`);
    this.bouts++;
    this.minions = [this.entities.spawn('imp'), this.entities.spawn('imp')];
    // The load must tell the others by their lengths, since it skips this one.
    if (!this.reentered) scope.after(30, () => say('fight horn'));
    scope.after(100, () => say('fight shout'));
    scope.every(120, () => say('fight swing'));
    scope.after(500, () => (say('fight over'), this.go('rest')));
    scope.after(Infinity, () => say('fight never'));
  }
  rest() {}
}

/** It was saved in its first wait. */
export class Caster extends StateMachine.define('Caster', { states: ['idle', 'cast'] }) {
  idle() {}
  *cast() {
    say(`enter cast, reentered ${this.reentered}`);
    yield* wait.ms(500);
    say('cast done');
  }
}

/** It was saved in its second wait. */
export class Chanter extends StateMachine.define('Chanter', { states: ['chant'] }) {
  *chant() {
    yield* wait.ms(50);
    say('chant verse');
    yield* wait.ms(5000);
  }
}

/** It was sent on while it was disabled. */
export class Stance extends StateMachine.define('Stance', { states: ['stand', 'kneel'] }) {
  stand() {
    if (!this.reentered) say('enter stand');
  }
  kneel() {
    say('enter kneel');
  }
}

/** It was added, and sent to its second state, in the frame of the save. */
export class Omen extends StateMachine.define('Omen', { states: ['good', 'ill'] }) {
  good() {}
  ill() {
    say(`omen ill, reentered ${this.reentered}`);
  }
}

export const ticks = [];
class Ticking extends Component.define('Ticking') {
  update() {
    ticks.push(`${this.constructor === Glow ? 'Glow' : 'Hum'} ${this.entity.name}`);
  }
}
export const Glow = Ticking.define('Glow');
export const Hum = Ticking.define('Hum');
export const Shell = Component.define('Shell');
export const Cloak = Component.define('Cloak');

export class Tailor extends Component.define('Tailor') {
  onBind() {
    this.entity.addComponent(Cloak);
  }
}

const named = (name) => (scene) => scene.add.sprite(0, 0, 'box', 0).setName(name);
const counting = () => ({
  updates: 0,
  update() {
    this.updates++;
  },
});

const Gem = prefab('gem', { create: named('gem') });
const Sword = prefab('sword', { create: named('sword'), components: [Glow], children: { gem: Gem.at(4, 0) } });
const Pet = prefab('pet', { create: named('pet'), components: [Glow] });
const Bar = prefab('bar', { create: named('bar'), save: false });
const Pack = prefab('pack', {
  create(scene) {
    const pockets = ['left', 'right'].map((side) => scene.add.container().setData({ side }));
    const lining = scene.add.container(0, 0, pockets).setName('lining');
    const tag = scene.entities.add(named('tag')(scene), [], { save: false });
    return Object.assign(scene.add.container(0, 0, [named('strap')(scene), tag, lining]), { pockets });
  },
});

const Hero = prefab('hero', {
  create(scene) {
    const parts = { shadow: scene.entities.spawn('shadow'), spark: scene.entities.spawn('spark') };
    return Object.assign(scene.physics.add.sprite(0, 0, 'box', 0).setData({ key: 1, gold: 0 }), parts);
  },
  components: [Life, Stats.with({ armour: 2 }), Bag, Clocks, Fighter, Caster, Chanter, Stance, Shell, Tailor, Glow],
  children: { sword: Sword.at(18, 0, { follow: 'all' }), bar: Bar.at(0, -24), hat: Gem, pet: Pet, pack: Pack },
});

export function registerHero(entities) {
  log.length = ticks.length = clock.now = 0;
  for (const cls of [Purse, Lamp, Omen, Hum]) entities.registry.add(cls);
  entities.prefabs.add(
    Hero,
    ...['shadow', 'spark', 'imp', 'coin', 'map'].map((key) => prefab(key, { create: named(key) })),
    prefab('ghost', { create: (scene) => Object.assign(named('ghost')(scene), counting()) }),
    prefab('quest', { create: () => ({ name: 'quest', ...counting() }) }),
  );
}
