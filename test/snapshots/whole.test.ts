// What `snapshot` writes, `restore` loads: in the same scene, and in a new run.
import { Component, prefab } from '../../src';
import { component, Health } from '../support/components';
import { startGame } from '../support/game';
import { refusal, takeReport, warnings } from '../support/reports';

let game, scene, entities, step, restart;
const start = async (config) => ({ game, scene, entities, step, restart } = await startGame(config));
beforeEach(() => start());

const image = () => scene.add.image(0, 0, 'box', 0);
const sprite = () => scene.physics.add.sprite(0, 0, 'box', 0);
const save = () => JSON.stringify(entities.snapshot());
function kind(key, components = [], create = image) {
  entities.prefabs.add(prefab(key, { create, components }));
  return key;
}

/** Runs `setUp` as a scene's `create`, then `play`, and has `check` look at the loaded scene and at a new run. */
function inBothRuns(setUp, play, check) {
  setUp();
  play();
  const text = save();
  for (const isNewRun of [false, false, true]) {
    if (isNewRun) restart();
    if (isNewRun) setUp();
    entities.restore(text);
    expect(save()).toBe(text);
    check([...entities]);
  }
}

describe('snapshot says where to save instead', () => {
  test('in a shutdown listener, in an onUnbind at shutdown, and once the scene has stopped', () => {
    const Bye = component('Bye', { onUnbind: () => entities.snapshot() });
    entities.add({ name: 'hero' }, [Bye]);
    const refuse = jest.fn(() => refusal(() => entities.snapshot(), 'unsaveable', 'before you call scene.start'));
    scene.events.once('shutdown', refuse);
    game.scene.stop('main');
    refuse();
    takeReport('hook-failed', 'has shut down');
    game.scene.start('main');
    expect([refuse.mock.calls.length, entities.snapshot().entities]).toEqual([2, []]);
  });

  test('in an onBind during restore, though onAdd is fine', () => {
    let isArmed = false;
    entities.spawn(kind('flag', [Health, component('Saver', { onBind: () => isArmed && entities.snapshot() })]));
    entities.spawn('flag').damage(3);
    const [text, heard] = [save(), []];
    entities.query(Health).onAdd(() => heard.push(save()));
    entities.restore(text);
    expect(heard).toEqual([text, text]);
    isArmed = true;
    refusal(() => entities.restore(text), 'unsaveable', 'Save from start');
  });

  test('in an onBind while other components are still to come', () => {
    const Saver = component('Saver', { onBind: () => entities.snapshot() });
    refusal(() => entities.spawn(kind('flag', [Saver, Health])), 'unsaveable', 'only some of its components');
  });

  test('for a named entity that start makes and ties to its scope', () => {
    const Late = component('Late', {
      start() {
        this.scope.add(entities.add(image().setName('shadow')));
      },
    });
    entities.spawn(kind('owner', [Late]));
    step();
    refusal(() => entities.snapshot(), 'unsaveable', '"shadow"', 'Make it in onBind');
  });
});

test('an argument to snapshot gets a warning', () => {
  const hero = entities.add({ name: 'hero' });
  entities.add({ name: 'door' });
  expect([entities.snapshot({ only: hero }).entities.length, warnings.splice(0)]).toEqual([
    2,
    [expect.stringContaining('ignored')],
  ]);
});

describe('a value of a type that Phaser does not expect', () => {
  const odd = (object) =>
    object.setName(7).setTint('0xff0000').setFlipX(1).setFlipY(undefined).setState(null).setDepth('3');
  const read = ({ name, tintTopLeft, flipX, flipY, state, depth }) => [name, tintTopLeft, flipX, flipY, state, depth];

  test('comes back as it was', () =>
    inBothRuns(
      () => kind('foe', [], sprite),
      () => odd(entities.spawn('foe')).setX('left').body.setBounce('1').setAllowGravity(0),
      ([foe]) => expect([...read(foe), foe.body.allowGravity]).toEqual([7, '0xff0000', 1, undefined, null, '3', 0]),
    ));

  test('loads from format 1 too', () => {
    const object = { originX: 0.5, name: 7, tintTopLeft: '0xff0000', flipX: 1, depth: '3' };
    entities.restore({ format: 1, entities: [{ prefab: kind('foe'), object, components: [] }] });
    expect(read([...entities][0])).toEqual([7, '0xff0000', 1, false, 0, '3']);
  });

  test('an object in `state` is neither saved nor replaced', () => {
    const hero = entities.add(image().setName('hero').setState(new Date()));
    const { state } = hero;
    entities.restore(save());
    expect(hero.state).toBe(state);
  });
});

describe('a prefab whose create spawns others', () => {
  const setUp = (count = 2) => {
    kind('gun', [Health]);
    kind('turret', [], () => Object.assign(image(), { gun: entities.spawn('gun') }));
    kind('tank', [], () =>
      Object.assign(image(), { turrets: Array.from({ length: count }, () => entities.spawn('turret')) }),
    );
  };

  test('gets back the parts that it had, and no others', () =>
    inBothRuns(
      setUp,
      () => {
        entities.spawn('turret', 1, 0);
        const [left, right] = entities.spawn('tank').turrets;
        left.gun.destroy();
        left.destroy();
        right.setX(40).gun.damage(7);
      },
      (all) => {
        const [left, right] = all.at(-1).turrets;
        expect([
          all.length,
          scene.children.length,
          entities.has(left),
          right.x,
          right.gun.getComponent(Health).hp,
        ]).toEqual([5, 5, false, 40, 93]);
      },
    ));

  test('keeps a part that a later create has gained', () => {
    setUp(1);
    entities.spawn('tank');
    const text = save();
    restart();
    setUp(2);
    entities.restore(text);
    const { turrets } = [...entities].find((entity) => entity.turrets);
    expect([entities.size, turrets.map((turret) => entities.has(turret) && entities.has(turret.gun))]).toEqual([
      5,
      [true, true],
    ]);
  });
});

describe('a named helper', () => {
  const Mark = Component.define('Mark', { state: { n: 0, owner: null } });
  const make = () => entities.add(image().setName('shadow'), [Mark]);
  const define = (methods) => component('Owner', methods, { state: { links: null } });
  const OWNERS = {
    'in the scope of an onBind': define({
      onBind() {
        this.scope.add((this.shadow = make()));
      },
    }),
    'that onUnbind destroys': define({
      onBind() {
        this.shadow = make();
      },
      onUnbind() {
        this.shadow.destroy();
      },
    }),
  };

  describe.each(Object.keys(OWNERS))('%s', (how) => {
    test.each(['spawned', 'named'])('of a %s owner comes back once, with its state', (origin) =>
      inBothRuns(
        () => {
          kind('owner', [OWNERS[how]]);
          if (origin === 'named') entities.add({ name: 'hero' }, [OWNERS[how]]);
        },
        () => {
          if (origin === 'spawned') entities.spawn('owner');
          const owner = entities.find('Owner');
          const mark = Object.assign(owner.shadow.setX(9).getComponent(Mark), { n: 4, owner: owner.entity });
          owner.links = new Map([[owner.shadow, mark]]);
          entities.add({ name: 'last' }, [], { save: false });
          entities.spawn(kind('rock')).destroy();
        },
        () => {
          const { shadow, links, entity } = entities.find('Owner');
          const mark = entities.find(Mark);
          expect([entities.query(Mark).size, mark.entity === shadow, shadow.x, mark.n]).toEqual([1, true, 9, 4]);
          expect([
            links.get(shadow) === mark,
            mark.owner === entity,
            scene.children.getAll('name', 'shadow').length,
          ]).toEqual([true, true, 1]);
        },
      ),
    );
  });

  test('that a create makes comes back once', () =>
    inBothRuns(
      () => kind('owner', [], () => Object.assign(image(), { shadow: make() })),
      () => (entities.spawn('owner').shadow.getComponent(Mark).n = 4),
      ([shadow, owner]) =>
        expect([owner.shadow === shadow, entities.find(Mark).n, scene.children.length]).toEqual([true, 4, 2]),
    ));

  test('that a query listener makes anew is not doubled, and gets a warning', () => {
    let shadow;
    entities.query(Health).onAdd(() => (shadow = make()));
    entities.query(Health).onRemove(() => shadow.destroy());
    entities.spawn(kind('foe', [Health]));
    entities.restore(save());
    expect([entities.query(Mark).size, entities.has(shadow), warnings.splice(0)]).toEqual([
      1,
      true,
      [expect.stringContaining('"shadow"')],
    ]);
  });
});

describe('data', () => {
  test('a listener may read a component, and finds its saved state', () => {
    const hero = entities.add(image().setName('hero').setData('gold', 1), [Health]).damage(7);
    const [text, heard] = [save(), []];
    hero.damage(1).setData({ gold: 2, junk: 1 });
    for (const event of ['changedata', 'removedata'])
      hero.on(event, (_, key, value) => heard.push([key, value, hero.getComponent(Health).hp]));
    entities.restore(text);
    expect(heard).toEqual([
      ['junk', 1, 93],
      ['gold', 1, 93],
    ]);
  });

  describe.each(['spawned', 'named'])('of a %s entity', (origin) => {
    const setUp = (data) => {
      restart();
      kind('foe', [], () => image().setData(data));
      return origin === 'named' ? entities.add(image().setName('foe').setData(data)) : entities.spawn('foe');
    };

    test('keeps a key that a later create sets, and not one that the game removed', () => {
      setUp({ key: 1, hp: 3 }).setData('hp', 2).data.remove('key');
      const text = save();
      setUp({ key: 1, hp: 3, speed: 5 });
      entities.restore(text);
      entities.restore(save());
      expect([...entities][0].data.getAll()).toEqual({ hp: 2, speed: 5 });
    });

    test('has only the saved keys after a load of format 1', () => {
      setUp({ speed: 5 });
      const foe = {
        prefab: origin === 'named' ? undefined : 'foe',
        object: { name: 'foe' },
        data: { hp: 2 },
        components: [],
      };
      entities.restore({ format: 1, entities: [foe] });
      expect([...entities][0].data.getAll()).toEqual({ hp: 2 });
    });
  });

  test('is restored even if it is frozen, and stays so', () => {
    const hero = entities.add(image().setName('hero').setData('gold', 1));
    hero.data.setFreeze(true);
    const text = save();
    hero.data.setFreeze(false).set('gold', 2).setFreeze(true);
    entities.restore(text);
    expect([hero.getData('gold'), hero.data.freeze]).toEqual([1, true]);
  });

  test('the work of a load grows with the number of keys, and not with its square', () => {
    const count = (size) => {
      restart();
      const hero = entities.add(image().setName('hero'));
      for (let i = 0; i < size; i++) hero.setData(`key${i}`, i);
      const text = save();
      const { keys } = Object;
      let listed = 0;
      Object.keys = (object) => ((listed += keys(object).length), keys(object));
      try {
        entities.restore(text);
      } finally {
        Object.keys = keys;
      }
      return listed;
    };
    expect(count(5000) / count(500)).toBeLessThan(11);
  });
});

test('onBind and onEnable see the default state during a load, and start sees the saved one', () => {
  const seen = [];
  const hooks = ['onBind', 'onEnable', 'start'].map((hook) => [
    hook,
    function () {
      seen.push(`${hook} ${this.n}`);
    },
  ]);
  entities
    .add({ name: 'hero' }, [component('Count', Object.fromEntries(hooks), { state: { n: 0 } })])
    .getComponent('Count').n = 5;
  seen.length = 0;
  entities.restore(save());
  step();
  expect(seen).toEqual(['onBind 0', 'onEnable 0', 'start 5']);
});

test.each(['onBind', 'create'])('a component that %s adds, and the game removed, stays gone', (where) => {
  const [Shield, onAdd] = [component('Shield'), jest.fn()];
  const Arm = component('Arm', { onBind: (entity) => where === 'onBind' && entity.addComponent(Shield) });
  inBothRuns(
    () => {
      entities.registry.add(Shield);
      kind('foe', [Arm], () => (where === 'create' ? entities.add(image(), [Shield]) : image()));
    },
    () => {
      entities.spawn('foe').removeComponent(Shield);
      entities.spawn('foe');
      entities.query(Shield).onAdd(onAdd);
    },
    (all) => expect(all.map((foe) => foe.checkComponent(Shield))).toEqual([false, true]),
  );
  if (where === 'onBind') expect(onAdd).toHaveBeenCalledTimes(2);
});

describe('an animation goes on as it would have', () => {
  test.each([
    ['in reverse', (foe) => foe.playReverse('walk')],
    ['with repeats of its own', (foe) => foe.play({ key: 'once', repeat: -1 })],
    [
      'with its last repeats',
      (foe) => foe.play({ key: 'walk', repeat: 1, yoyo: true, repeatDelay: 30, frameRate: 40 }),
    ],
    ['with a chain', (foe) => foe.play('once').chain([{ key: 'once', frameRate: 30 }, scene.anims.get('spin')])],
    ['before its delay is over', (foe) => foe.play({ key: 'spin', delay: 200, timeScale: 0.8 })],
    ['when paused', (foe) => foe.play('walk').anims.pause()],
    ['when about to stop', (foe) => foe.play('walk').stopAfterRepeat(1)],
    ['with frames of separate images', (foe) => foe.play('images')],
    ['with one of its own', (foe) => foe.play('own')],
  ])('%s', (_, begin) => {
    scene.anims.create({ key: 'once', frames: scene.anims.generateFrameNumbers('box', { end: 2 }), frameRate: 20 });
    const frames = ['box', 'other', 'box'].map((key) => ({ key, frame: '__BASE' }));
    scene.anims.create({ key: 'images', frames, frameRate: 12, repeat: -1 });
    kind('foe', [], () => {
      const foe = sprite();
      foe.anims.create({
        key: 'own',
        frames: [3, 1].map((frame) => ({ key: 'box', frame })),
        frameRate: 15,
        repeat: -1,
      });
      return foe;
    });
    const film = (foe) => {
      const shots = [];
      for (const event of ['start', 'repeat', 'complete', 'stop']) foe.on(`animation${event}`, () => shots.push(event));
      for (let i = 0; i < 50; i++) {
        if (i === 20) foe.anims.resume();
        step();
        shots.push(`${foe.texture.key} ${foe.frame.name}`);
      }
      return shots;
    };
    const foe = entities.spawn('foe');
    begin(foe);
    step(7);
    const [text, original] = [save(), film(foe)];
    entities.restore(text);
    expect([film([...entities][0]), new Set(original).size > 1]).toEqual([original, true]);
  });
});

test('a sleeping Matter body that is restored in place higher up falls', async () => {
  await start({ physics: 'matter', engines: { matter: { gravity: { x: 0, y: 1 }, enableSleeping: true } } });
  scene.matter.add.rectangle(0, 100, 200, 20, { isStatic: true });
  const crate = entities.add(scene.matter.add.image(0, 0, 'box', 0).setName('crate'));
  for (const text of [save(), { format: 1, entities: [{ object: { name: 'crate' }, components: [] }] }]) {
    step(200);
    expect(crate.body.isSleeping).toBe(true);
    entities.restore(text);
    step(10);
    expect([crate.y > 5, crate.y < 50]).toEqual([true, true]);
  }
});

test.each([8, 120])('a grid of %i by as many cells that list their neighbours loads', (size) => {
  const Board = Component.define('Board', { state: { cells: null } });
  const cells = Array.from({ length: size * size }, (_, n) => ({ n, near: [] }));
  for (const cell of cells) cell.near = [-1, 1, -size, size].flatMap((offset) => cells[cell.n + offset] ?? []);
  entities.add({ name: 'board' }, [Board]).getComponent(Board).cells = cells;
  entities.restore(save());
  const loaded = entities.find(Board).cells;
  const isWhole = loaded.every(
    (cell, n) => cell.n === n && cell.near.every((other, i) => other === loaded[cells[n].near[i].n]),
  );
  expect([loaded === cells, loaded.length, loaded[size + 1].near.length, isWhole]).toEqual([
    false,
    size * size,
    4,
    true,
  ]);
});

describe("what create sets, and the game has not changed, is today's", () => {
  test('so an edit of create reaches an old save', () => {
    kind('ball', [], () => sprite().setBounce(0.2).setDrag(1));
    entities.spawn('ball').setDrag(0);
    const text = save();
    restart();
    kind('ball', [], () => sprite().setBounce(0.9).setDrag(5));
    entities.restore(text);
    expect([...entities].map(({ body }) => [body.bounce.x, body.drag.x])).toEqual([[0.9, 0]]);
  });

  test('unless create gives each object another value', () => {
    let bounce = 0;
    inBothRuns(
      () => kind('ball', [], () => sprite().setBounce(++bounce)),
      () => [1, 2].forEach(() => entities.spawn('ball')),
      (all) => expect(all.map(({ body }) => body.bounce.x)).toEqual([1, 2]),
    );
  });
});

test('the settings of a body that onBind adds, and disabled input, come back', () =>
  inBothRuns(
    () =>
      kind('chest', [component('Solid', { onBind: (entity) => scene.physics.add.existing(entity) })], () =>
        image().setInteractive(),
      ),
    () => entities.spawn('chest').disableInteractive().body.setCircle(5).setVelocityX(9),
    ([chest]) => expect([chest.input.enabled, chest.body.radius, chest.body.velocity.x]).toEqual([false, 5, 9]),
  ));

test('an emitter that has stopped stays so', () =>
  inBothRuns(
    () => kind('smoke', [], () => scene.add.particles(0, 0, 'box', { frequency: 50 })),
    () => entities.spawn('smoke', 5, 6).setFrequency(70).stop(),
    ([smoke]) => expect([smoke.x, smoke.frequency, smoke.emitting]).toEqual([5, 70, false]),
  ));

describe('the place of an entity', () => {
  const tree = (list = scene.children) =>
    list.list.map((one) => (one.list ? { [one.name || one.type]: tree(one) } : one.name));
  const spawn = (key, name) => entities.spawn(key).setName(name);
  const keeps = (setUp, play) => {
    let before;
    inBothRuns(
      () => {
        kind('thing');
        kind('cart', [], () => scene.add.container(0, 0, [image().setName('wheel'), scene.add.container()]));
        kind('sheet', [], () => scene.add.layer());
        setUp();
      },
      () => (play(), (before = tree())),
      () => expect(tree()).toEqual(before),
    );
  };

  test('in a Container, among its own children', () =>
    keeps(
      () => entities.add(image().setName('hero')),
      () => {
        const [cart, a, b] = [spawn('cart', 'cart'), spawn('thing', 'a'), spawn('thing', 'b')];
        cart.list[1].add(scene.children.getByName('hero'));
        cart.add([a, b]).bringToTop(a).sendToBack(b);
      },
    ));

  test('in a Layer or Container that is saved, or that the scene makes', () =>
    keeps(
      () => {
        scene.add.layer();
        scene.add.layer([image().setName('floor'), scene.add.container().setName('hud'), image().setName('roof')]);
      },
      () => {
        const layer = scene.children.list[1];
        layer.addAt(spawn('thing', 'a'), 1);
        layer.getByName('hud').add(spawn('thing', 'b'));
        spawn('sheet', 'sheet').add([spawn('thing', 'c'), spawn('thing', 'd')].reverse());
        spawn('thing', 'hidden').removeFromDisplayList();
      },
    ));

  test('among entities that are not saved', () =>
    keeps(
      () => ['low', 'high'].forEach((name) => entities.add(image().setName(name), [], { save: false })),
      () => scene.children.moveDown(spawn('thing', 'a')),
    ));

  test('between the helpers that its scope holds and the scenery that its create makes', () => {
    const Bar = component('Bar', {
      onBind() {
        this.scope.add(image().setName('bar'));
      },
    });
    keeps(
      () =>
        kind('foe', [Bar], () => {
          const shadow = image().setName('shadow');
          return image().on('destroy', () => shadow.destroy());
        }),
      () => ['a', 'b'].forEach((name) => spawn('foe', name)),
    );
    image().setName('hud');
    const before = tree();
    entities.restore(save());
    expect([tree(), before.length]).toEqual([before, 7]);
  });

  test('in the Container that its own onBind makes, whatever their order', () => {
    const Boxed = component('Boxed', {
      onBind(entity) {
        this.scope.add((this.box = scene.add.container(0, 0, [entity])));
      },
    });
    kind('foe', [Boxed]);
    scene.children.bringToTop(['a', 'b'].map((name) => spawn('foe', name))[0].parentContainer);
    entities.restore(save());
    expect([...entities].map((foe) => foe.parentContainer === foe.getComponent(Boxed).box)).toEqual([true, true]);
  });

  test('in an unnamed Container, when others have gone or moved', () => {
    const setUp = () => {
      const boxes = [1, 2, 3].map((x) => scene.add.container(x));
      kind('thing', [], () => boxes[1].add(image()).last);
      return boxes;
    };
    const [splash, world] = setUp();
    entities.spawn('thing');
    const text = save();
    splash.destroy();
    scene.children.bringToTop(world);
    const load = () => (entities.restore(text), [...entities][0].parentContainer.x);
    expect(load()).toBe(2);
    restart();
    setUp()[0].destroy();
    expect([load(), load()]).toEqual([2, 2]);
  });

  test('out of the Layer that create puts it in', () =>
    keeps(
      () => {
        const layer = scene.add.layer();
        kind('member', [], () => image().addToDisplayList(layer));
      },
      () => [spawn('member', 'in'), spawn('member', 'out').addToDisplayList()],
    ));

  test('under a roof, in a new run that has not been sorted by depth yet', () => {
    const setUp = () => {
      kind('thing');
      for (const [name, depth] of Object.entries({ floor: 0, hud: 9, roof: 0 })) image().setName(name).setDepth(depth);
    };
    setUp();
    spawn('thing', 'bird');
    scene.children.depthSort();
    const text = save();
    restart();
    setUp();
    entities.restore(text);
    scene.children.depthSort();
    expect(tree()).toEqual(['floor', 'roof', 'bird', 'hud']);
  });

  test('in a Layer that the scene lacks gets a warning, and the entity is loaded', () => {
    const layer = scene.add.layer([spawn(kind('thing'), 'a')]).setName('sky');
    const text = save();
    layer.destroy();
    entities.restore(text);
    expect([tree(), warnings.splice(0)]).toEqual([['a'], [expect.stringContaining('"sky"')]]);
  });
});

test("a load from an animation's listener may stop that animation", () => {
  const hero = entities.add(sprite().setName('hero'));
  const text = save();
  hero.once('animationupdate', () => entities.restore(text)).play('spin');
  step(20);
  expect([hero.anims.isPlaying, hero.texture.key]).toEqual([false, 'box']);
});

test('a load leaves alone a field that was null, in format 1, and an object that onBind put in one', () => {
  const Label = component('Label', { onBind: (entity) => entity.getData('late') && (entity.text = image()) });
  kind('sign', [Label], () => Object.assign(image(), { state: null, text: null }));
  entities.restore({ format: 1, entities: [{ prefab: 'sign', object: {}, components: [] }] });
  expect([...entities][0].setData('late', true).state).toBe(null);
  entities.restore(save());
  expect([...entities][0].text.type).toBe('Image');
});

// This comes last, as Matter's count is for the whole page.
test("Matter's collision filter is saved, until the game draws numbers that differ from run to run", async () => {
  await start({ physics: 'matter' });
  const add = (category) =>
    entities.add(scene.matter.add.image(0, 0, 'box').setName('hero')).setCollisionCategory(category);
  const load = (text) => (entities.restore(text), [...entities][0].body.collisionFilter.category);
  const hero = add(64);
  const fixed = save();
  hero.setCollisionCategory(1);
  expect(load(fixed)).toBe(64);
  hero.setCollisionCategory(scene.matter.world.nextCategory());
  const counted = save();
  restart();
  const category = scene.matter.world.nextCategory();
  add(category);
  expect(load(counted)).toBe(category);
});
