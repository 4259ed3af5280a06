// Players keep their saves. Every release must pass these tests with no file of this folder edited.
import * as Phaser from 'phaser';
import { namesOf, placeOf, round, startGame } from './game';
import { Bag, Caster, Chanter, clock, Clocks, Fighter, Glow, Hum, Lamp, Life, log, Omen, Purse } from './hero';
import { registerHero, Stance, Stats, ticks } from './hero';
import { startLevel } from './level';
import { readSave } from './saves';

const LOADS = {
  async level() {
    const game = await startLevel();
    game.entities.restore(readSave('level'));
    return { ...game, hero: game.entities.find(Life).entity };
  },
  async hero() {
    const game = await startGame();
    registerHero(game.entities);
    return { ...game, hero: game.entities.restoreEntity(readSave('hero')) };
  },
};

describe.each(['level', 'hero'])('the hero of %s.json', (file) => {
  const isLevel = file === 'level';

  async function load() {
    const game = await LOADS[file]();
    const play = (ms) => {
      for (const end = clock.now + ms; clock.now < end;) {
        clock.now += 10;
        game.play(10);
      }
    };
    return { ...game, play, the: (name) => [...game.entities].find((one) => one.name === name) };
  }
  const heard = (pattern) => log.filter(([, what]) => pattern.test(what)).map((line) => line.join(' '));

  test('has his look, body and data, and what his create spawned', async () => {
    const { entities, hero, the } = await load();
    const { name, flipX, frame, anims, body, shadow, spark } = hero;
    expect([entities.getPrefab(hero), name, placeOf(hero), flipX, frame.name]).toEqual([
      'hero',
      'hero',
      [100, 50],
      true,
      1,
    ]);
    expect([anims.getName(), anims.currentFrame.index, anims.accumulator, anims.nextTick]).toEqual(['walk', 2, 20, 50]);
    expect([body.bounce.x, body.bounce.y]).toEqual([0.5, 0.25]);
    const { friend, ...data } = hero.data.getAll();
    expect([data, friend === the('pet')]).toEqual([{ gold: 12, list: [1, 2] }, true]);
    expect([entities.has(shadow), placeOf(shadow), entities.has(spark)]).toEqual([true, [101, 58], false]);
    // The game had given these two a value of an unusual type.
    expect([shadow.name, body.mass]).toEqual([7, '3']);
  });

  test('has the components that he had gained, and not those that he had lost', async () => {
    const { hero, play } = await load();
    const has = (names) => names.split(' ').filter((name) => hero.checkComponent(name));
    expect(has('Shell Cloak Tailor Purse Lamp Hum Omen')).toEqual(['Tailor', 'Purse', 'Lamp', 'Hum', 'Omen']);
    const { hp, wasRestored, enabled } = hero.getComponent(Life);
    expect([hp, wasRestored, enabled, hero.getComponent(Stance).enabled]).toEqual([4, true, true, false]);
    play(10);
    expect(ticks).toEqual(['Glow hero', 'Glow sword', ...(isLevel ? ['Keeper'] : []), 'Hum sword', 'Hum hero']);
  });

  test('has his props, and each kind of field', async () => {
    const { hero, the } = await load();
    const stats = hero.getComponent(Stats);
    const { title, armour, speed, mood, tint, route } = stats;
    expect([title, armour, speed, mood, tint, route.map(placeOf)]).toEqual([
      'knight',
      2,
      75,
      'wild',
      0x123456,
      [
        [1, 2],
        [3, 4],
      ],
    ]);
    expect([stats.weapon === the('sword'), stats.prey === the('imp')]).toEqual([true, true]);
    expect(stats.stranger === (isLevel ? the('keeper') : null)).toBe(true);
    the('imp').destroy();
    expect(stats.prey).toBe(null);
  });

  test('has each kind of value', async () => {
    const { hero, the } = await load();
    const { plain, special, unset } = hero.getComponent(Bag);
    expect(plain).toEqual({
      text: 'é"\n🐉',
      number: -1.5,
      yes: true,
      no: false,
      nothing: null,
      list: [1, ['two'], {}],
    });
    const { numbers, missing, vector, map, set, dollar, proto, gone, component } = special;
    expect([numbers, missing, 'missing' in special, unset, gone]).toEqual([
      [NaN, Infinity, -Infinity, -0],
      undefined,
      true,
      undefined,
      null,
    ]);
    expect([vector instanceof Phaser.Math.Vector2, vector.x, vector.y]).toEqual([true, 3, -Infinity]);
    expect([map instanceof Map, map.size, map.get('a'), map.get(the('sword')) === hero.getComponent(Life)]).toEqual([
      true,
      2,
      1,
      true,
    ]);
    expect([set instanceof Set, set.size, set.has(2), set.has(the('pet'))]).toEqual([true, 2, true, true]);
    expect([dollar, Object.entries(proto)]).toEqual([{ $entity: 1 }, [['__proto__', 5]]]);
    expect(component === the('sword').getComponent(Hum)).toBe(true);
  });

  test('has shared values once, and cycles', async () => {
    const { hero } = await load();
    const { lists, ring, vectors, maps, sets } = hero.getComponent(Bag).web;
    expect([lists[0], ring.name, placeOf(vectors[0]), [...sets[0]]]).toEqual([[1, 2], 'ring', [5, 6], ['s']]);
    expect(lists[1]).toBe(lists[0]);
    expect(hero.getData('list')).toBe(lists[0]);
    expect(ring.self).toBe(ring);
    expect(vectors[1]).toBe(vectors[0]);
    expect(maps[0].get('self')).toBe(maps[0]);
    expect(sets[1]).toBe(sets[0]);
  });

  test('has his old components migrated', async () => {
    const { hero } = await load();
    const { cents, from, payday } = hero.getComponent(Purse);
    const { current, previous, timeInState } = hero.getComponent(Lamp);
    expect([cents, from, payday.remaining, round(payday.progress)]).toEqual([700, 1, 620, 0.3111]);
    expect([current, previous, timeInState]).toEqual(['lit', 'dark', 280]);
  });

  test('has timers that go on from where they were', async () => {
    const { hero, play } = await load();
    const clocks = hero.getComponent(Clocks);
    const stateOf = (key) => [clocks[key].isRunning, clocks[key].remaining, round(clocks[key].progress)];
    expect(['shield', 'first', 'second', 'overdue', 'spent', 'stopped', 'unused'].map(stateOf)).toEqual([
      [true, 370, 0.4714],
      [true, 220, 0.56],
      [true, 220, 0.56],
      [true, 0, 1],
      [false, 0, 1],
      [false, 0, 0],
      [false, 0, 0],
    ]);
    play(400);
    expect(heard(/^timer/)).toEqual([
      '10 timer overdue',
      '20 timer pulse',
      '170 timer pulse',
      '220 timer first',
      '220 timer second',
      '320 timer pulse',
      '370 timer shield',
    ]);
    const again = ['overdue', 'spent', 'stopped'].map((key) => (clocks[key].start(), clocks[key].remaining));
    expect(again).toEqual([6, 30, 80]);
  });

  test('has machines in their states, entered again in the old order and to no second effect', async () => {
    const { entities, hero, the } = await load();
    const stateOf = (cls) => ['current', 'previous', 'timeInState'].map((key) => hero.getComponent(cls)[key]);
    expect([Fighter, Caster, Chanter, Stance, Omen].map(stateOf)).toEqual([
      ['fight', 'idle', 280],
      ['cast', 'idle', 280],
      ['chant', undefined, 320],
      ['stand', undefined, 40],
      ['ill', undefined, 0],
    ]);
    expect(heard(/./)).toEqual(['0 enter cast, reentered true', '0 enter fight, reentered true']);
    const { bouts, minions } = hero.getComponent(Fighter);
    expect([bouts, entities.has(minions[0]), minions[1] === the('imp')]).toEqual([1, false, true]);
    expect(namesOf(entities).filter((name) => name === 'imp')).toEqual(['imp']);
  });

  test('has states whose timers and first waits go on', async () => {
    const { hero, play } = await load();
    play(600);
    expect(heard(/^(fight|cast|chant|omen|timer first)/)).toEqual([
      '10 omen ill, reentered false',
      '50 chant verse',
      '80 fight swing',
      '200 fight swing',
      '220 cast done',
      '220 fight over',
      '220 timer first',
    ]);
    expect(hero.getComponent(Fighter).current).toBe('rest');
  });

  test('makes the changes of state that were waiting', async () => {
    const { hero, play } = await load();
    play(20);
    hero.getComponent(Stance).enabled = true;
    expect(heard(/stand|kneel/)).toEqual(['20 enter stand', '20 enter kneel']);
  });

  test('has his children in their order, and not those that he had lost', async () => {
    const { entities, hero, the, play } = await load();
    // He does not own the pot, so it does not travel with him.
    const pot = isLevel ? ['pot'] : [];
    const children = entities.getChildren(hero);
    expect(namesOf(children)).toEqual(['sword', 'bar', 'pet', 'pack', 'coin', 'ghost', 'quest', ...pot, 'imp']);
    expect([entities.getChildren(the('sword')), namesOf(entities.getChildren(the('pack')))]).toEqual([[], ['map']]);
    expect({ ...entities.getLink(the('sword')) }).toEqual({ x: 20, y: -4, angle: 30, scale: 2 });

    hero.setPosition(200, 150).setFlipX(false);
    play(10);
    const places = ['sword', 'bar', 'pet', 'pack', 'map', 'coin', 'ghost', 'imp'].map((name) => placeOf(the(name)));
    expect(places).toEqual([
      [220, 146],
      [200, 126],
      [70, 80],
      [200, 150],
      [3, 4],
      [1, 2],
      [200, 159],
      [191, 150],
    ]);
    const { angle, scaleX, scaleY, flipX } = the('sword');
    expect([round(angle), scaleX, scaleY, flipX, the('quest').x]).toEqual([30, 2, 2, false, undefined]);

    hero.destroy();
    const left = children.filter((child) => entities.has(child));
    expect([namesOf(left), left.map(placeOf)]).toEqual([pot, isLevel ? [[200, 134]] : []]);
  });

  test('has a pet that sleeps until it is woken', async () => {
    const { entities, the, play } = await load();
    expect(namesOf([...entities].filter((one) => entities.isAsleep(one)))).toEqual(['pet']);
    entities.wake(the('pet'));
    play(10);
    expect([ticks.slice(0, 3), the('pet').getComponent(Glow).enabled]).toEqual([
      ['Glow hero', 'Glow pet', 'Glow sword'],
      true,
    ]);
  });

  test('has children whose own update is called as add had said', async () => {
    const { the, play } = await load();
    play(30);
    expect([the('ghost').updates, the('quest').updates]).toEqual([3, 0]);
  });

  test('has things in his pack, in their order, and a ghost on no list', async () => {
    const { the } = await load();
    const { list, pockets } = the('pack');
    expect([namesOf(list), pockets.map((pocket) => namesOf(pocket.list))]).toEqual([
      ['strap', 'map', 'tag', 'lining'],
      [[], ['coin']],
    ]);
    expect(the('ghost').displayList).toBe(null);
  });
});

test('the hero of hero.json can arrive elsewhere, with his machines and timers begun anew', async () => {
  const { entities, play } = await startGame();
  registerHero(entities);
  const hero = entities.restoreEntity(JSON.parse(readSave('hero')), { x: 300, y: 200, resume: false });
  expect(namesOf(entities).sort()).toEqual([7, ...'bar coin ghost hero imp map pack pet quest sword tag'.split(' ')]);
  expect([placeOf(hero), placeOf(hero.getComponent(Stats).weapon)]).toEqual([
    [300, 200],
    [280, 196],
  ]);
  play(10);
  const { bouts, current } = hero.getComponent(Fighter);
  expect([bouts, current, hero.getComponent(Clocks).shield.remaining]).toEqual([1, 'idle', 690]);
});
