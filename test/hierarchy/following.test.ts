import { Component } from '../../src';
import { isDrawn, names, placeOf, round, startCastle, withBody } from '../support/family';

const poseOf = ({ x, y, angle, scaleX, scaleY, flipX, flipY }) => [...round(x, y, angle, scaleX, scaleY), flipX, flipY];
const boxOf = ({ body }) => round(body.left, body.top, body.right, body.bottom);

test('each kind of following takes its own part of the pose', async () => {
  const { entities, sprite, step } = await startCastle();
  const hero = sprite('hero', 100, 100);
  const children = ['position', 'all', 'none'].map((follow) => {
    const child = sprite(follow);
    entities.attach(child, hero, { x: 10, y: 2, angle: 20, scale: 0.5, follow });
    return child;
  });
  hero.setPosition(200, 100).setAngle(90).setScale(2);
  step();
  expect(children.map(poseOf)).toEqual([
    [210, 102, 0, 1, 1, false, false],
    [196, 120, 110, 1, 1, false, false],
    [110, 102, 0, 1, 1, false, false],
  ]);
});

test.each([
  ['flipX', (hero) => hero.setFlipX(true), [90, 102, -20, 1, 1, true, false], 86.241],
  ['a negative scale', (hero) => hero.setScale(-1, 1), [90, 102, -20, 1, 1, true, false], 86.241],
  ['flipY', (hero) => hero.setFlipY(true), [110, 98, -20, 1, 1, false, true], 113.759],
  ['both flips', (hero) => hero.setFlip(true, true), [90, 98, 20, 1, 1, true, true], 86.241],
  [
    'a flip about another origin',
    (hero) => hero.setOrigin(0, 0).setFlipX(true),
    [106, 102, -20, 1, 1, true, false],
    102.241,
  ],
])('%s mirrors a child and its own child', async (_, flip, pose, gemX) => {
  const { entities, sprite, step } = await startCastle();
  const [hero, sword, gem] = [sprite('hero', 100, 100), sprite('sword').setOrigin(0.25, 0.5), sprite('gem')];
  entities.attach(gem, sword, { x: 4, follow: 'all' });
  entities.attach(sword, hero, { x: 10, y: 2, angle: 20, follow: 'all' });
  flip(hero);
  step(2);
  expect([poseOf(sword), round(gem.x), sword.originX]).toEqual([pose, [gemX], pose[5] ? 0.75 : 0.25]);
});

test('a mirrored child has its own origin again when it turns back or is detached, and its picture stays', async () => {
  const { entities, sprite, step } = await startCastle();
  const [hero, sword] = [sprite('hero', 100, 100).setFlipX(true), sprite('sword').setOrigin(0, 0.5)];
  entities.attach(sword, hero, { x: 10, follow: 'all' });
  expect(round(sword.getBounds().left, sword.getBounds().right)).toEqual([74, 90]);
  sword.setOrigin(0.25, 0.5);
  step();
  hero.flipX = false;
  step();
  expect(sword.originX).toBe(0.25);
  hero.flipX = true;
  step();
  entities.detach(sword);
  expect([sword.originX, sword.flipX, round(sword.getBounds().left)]).toEqual([0.25, true, [78]]);
});

test('a child that cannot flip is mirrored by its scale', async () => {
  const { scene, entities, sprite } = await startCastle();
  const arrow = entities.add(scene.add.graphics());
  entities.attach(arrow, sprite('hero', 100, 0).setFlipX(true), { x: 10, follow: 'all' });
  expect([arrow.x, arrow.scaleX, arrow.scaleY]).toEqual([90, -1, 1]);
});

test('a link can be tweened, and postUpdate finds the child in place', async () => {
  const { scene, entities, sprite, step } = await startCastle();
  const seen = [];
  class Eye extends Component.define('Eye') {
    postUpdate() {
      seen.push(round(this.entity.x - hero.x - link.x)[0]);
    }
  }
  const [hero, sword] = [sprite('hero'), entities.add(sprite('sword'), [Eye])];
  scene.physics.add.existing(hero).body.setVelocityX(120);
  const link = entities.attach(sword, hero, { x: 0, follow: 'all' });
  scene.tweens.add({ targets: link, x: 30, angle: 90, scale: 2, duration: 100 });
  step(12);
  expect([new Set(seen), round(sword.angle, sword.scale, sword.x - hero.x), hero.x > 15]).toEqual([
    new Set([0]),
    [90, 2, 30],
    true,
  ]);
});

test('a follower is hidden with its parent, and keeps its own visible', async () => {
  const { scene, entities, sprite, step } = await startCastle();
  const [hero, a, b, c] = ['hero', 'a', 'b', 'c'].map((name) => sprite(name));
  entities.attach(a, hero);
  entities.attach(b, a);
  entities.attach(c, hero, { follow: 'none' });
  const look = () => (step(), [a, b, c].map(isDrawn));
  hero.visible = false;
  expect([look(), a.visible, b.visible]).toEqual([[false, false, true], true, true]);
  b.visible = false;
  hero.visible = true;
  expect(look()).toEqual([true, false, true]);
  scene.add.container(0, 0, [hero]).visible = false;
  expect(look()).toEqual([false, false, true]);
});

test('a follower is drawn above its parent, whatever the game does to depths and order', async () => {
  const { scene, entities, sprite, step } = await startCastle();
  const [gem, sword, hero, tree] = ['gem', 'sword', 'hero', 'tree'].map((name) => sprite(name));
  entities.attach(gem, sword);
  entities.attach(sword, hero);
  const order = () => (step(), scene.children.depthSort(), names(scene.children.list).join(' '));
  expect(order()).toBe('hero sword gem tree');
  scene.children.bringToTop(hero);
  expect(order()).toBe('tree hero sword gem');
  tree.depth = 5;
  hero.depth = 9;
  expect(order()).toBe('tree hero sword gem');
  hero.depth = 1;
  expect(order()).toBe('hero sword gem tree');
  gem.depth = 7;
  expect(order()).toBe('hero sword tree gem');

  // A depth that is set after the frame, or while the scene is paused, counts when it is drawn.
  hero.depth = 20;
  scene.children.depthSort();
  scene.events.emit('prerender');
  expect(names(scene.children.list).join(' ')).toBe('tree hero sword gem');
  entities.detach(sword);
  step(2);
  expect([sword.depth, gem.depth]).toEqual([0, 7]);
});

test('a Container takes its child in, and a detach leaves that where it is in the world', async () => {
  const { scene, entities, sprite, step } = await startCastle();
  const cart = entities.add(scene.add.container(100, 100).setAngle(90).setScale(2));
  const [crate, rider, flag] = [sprite('crate'), sprite('rider', 100, 140), sprite('flag')];
  entities.attach(crate, cart, { x: 10 });
  entities.attach(rider, cart);
  entities.attach(flag, crate, { x: 5, follow: 'all' });
  cart.x = 200;
  step();
  expect([names(cart.list), placeOf(crate), placeOf(rider)]).toEqual([
    ['crate', 'rider'],
    [10, 0],
    [20, 0],
  ]);
  expect([flag.parentContainer, poseOf(flag)]).toEqual([null, [200, 130, 90, 2, 2, false, false]]);
  entities.detach(crate);
  expect([crate.displayList === scene.children, poseOf(crate)]).toEqual([true, [200, 120, 90, 2, 2, false, false]]);
  entities.attach(rider, cart, { owned: false });
  cart.destroy();
  expect([entities.has(rider), placeOf(rider)]).toEqual([true, [200, 140]]);
});

test('a plain entity can lead and follow, and a parent with no position only links', async () => {
  const { entities, sprite, step } = await startCastle();
  const [room, point, lamp] = [entities.add({}), entities.add({ x: 5, y: 5 }), sprite('lamp', 1, 1)];
  entities.attach(point, room, { x: 9 });
  entities.attach(lamp, point, { x: 1, follow: 'all' });
  point.x = 20;
  step();
  expect([placeOf(point), placeOf(lamp)]).toEqual([
    [20, 5],
    [21, 5],
  ]);
});

describe('a hit box on Arcade', () => {
  test.each([60, 240])(
    'has no motion of its own, and is in place when rules are tested at %i steps a second',
    async (fps) => {
      const { scene, entities, sprite, step } = await startCastle({
        engines: { arcade: { fps, gravity: { y: 900 } } },
      });
      const hero = withBody(scene, sprite('hero', 0, 100));
      const arm = sprite('arm');
      const box = withBody(scene, entities.add(scene.add.zone(0, 0, 10, 10)));
      const wall = scene.physics.add.existing(scene.add.zone(400, 300, 2000, 2000), true);
      entities.attach(arm, hero, { x: 20 });
      entities.attach(box, arm, { x: 10 });
      hero.body.setVelocityX(600);
      box.body.setVelocity(-500, 0);
      const gaps = [];
      const note = () =>
        void gaps.push(round(box.body.center.x - hero.body.center.x, box.body.center.y - hero.body.center.y).join());
      scene.physics.add.overlap(box, wall, note);
      entities.overlap(box, wall, { stay: note });
      step(10);
      expect([gaps.length > 15, new Set(gaps)]).toEqual([true, new Set(['30,0'])]);
      expect([round(box.x - hero.x, box.y - hero.y), box.body.velocity.length(), hero.y > 105]).toEqual([
        [30, 0],
        0,
        true,
      ]);
    },
  );

  test('is found at its new place in the same step, though its parent has no body', async () => {
    const { scene, entities, sprite, step } = await startCastle();
    const [hero, foe, box] = [sprite('hero'), withBody(scene, sprite('foe', 500)), withBody(scene, sprite('box'))];
    const hits = [];
    entities.attach(box, hero, { x: 20 });
    entities.overlap(foe, box, () => hits.push('hit'));
    step(2);
    hero.x = 480;
    step(1, 17);
    expect(hits).toEqual(['hit']);
  });

  test.each([
    ['a sprite', (scene) => withBody(scene, scene.add.sprite(0, 0, 'box', 0))],
    ['a sprite held by its edge', (scene) => withBody(scene, scene.add.sprite(0, 0, 'box', 0).setOrigin(0, 0.5))],
    ['a zone', (scene) => withBody(scene, scene.add.zone(0, 0, 16, 16).setOrigin(0, 0.5))],
    ['a Container', (scene) => withBody(scene, scene.add.container().setSize(16, 16))],
    ['a static sprite', (scene) => scene.physics.add.staticSprite(0, 0, 'box', 0).setOrigin(0, 0.5).refreshBody()],
  ])('mirrors with a flip, as %s', async (_, make) => {
    const { scene, entities, sprite, step } = await startCastle();
    const [hero, box] = [sprite('hero', 0, 0), entities.add(make(scene))];
    box.body.setSize(4, 6, false).setOffset(11, 2);
    entities.attach(box, hero, { x: 20, follow: 'all' });
    step();
    const [left, top, right, bottom] = boxOf(box);
    hero.flipX = true;
    step(2);
    expect(boxOf(box)).toEqual([-right, top, -left, bottom]);
    hero.flipX = false;
    step(2);
    expect([boxOf(box), box.body.offset.x]).toEqual([[left, top, right, bottom], 11]);
  });
});

describe('a hit box on Matter', () => {
  test('does not fall, does not push its parent, and meets others where its parent has come to', async () => {
    const { scene, entities, sprite, step } = await startCastle({ physics: 'matter' });
    scene.matter.world.setGravity(0, 1);
    const hero = withBody(scene, sprite('hero', 0, 100)).setFrictionAir(0);
    // He is held up by a force, since `setIgnoreGravity` does nothing on Phaser 3.60.
    scene.matter.world.on('beforeupdate', () => void (hero.body.force.y = -hero.body.mass / 1000));
    const box = withBody(scene, sprite('box'));
    const wall = scene.matter.add.gameObject(scene.add.zone(400, 300, 2000, 2000), { isSensor: true, isStatic: true });
    entities.attach(box, hero, { x: 6 });
    hero.setVelocityX(5);
    const gaps = [];
    entities.overlap(box, wall, { stay: () => void gaps.push(Math.hypot(box.x - hero.x - 6, box.y - hero.y)) });
    step(20);
    expect([gaps.length > 10, Math.max(...gaps) < 0.1]).toEqual([true, true]);
    expect(round(hero.y, hero.body.velocity.x, hero.angle, box.x - hero.x, box.y, box.body.speed)).toEqual([
      100, 5, 0, 6, 100, 0,
    ]);

    // Once it is free, it is a body like any other.
    entities.detach(box);
    step(20);
    expect([box.y > 110, hero.body.velocity.x < 5]).toEqual([true, true]);
  });

  test.each(['update', 'collision'])('keeps none of its parent’s speed when it is dropped in the %s', async (when) => {
    const { scene, entities, sprite, step } = await startCastle({ physics: 'matter' });
    const [hero, pot, stone] = ['hero', 'pot', 'stone'].map((name) => withBody(scene, sprite(name, 100, 100)));
    entities.attach(pot, hero, { y: -30 });
    entities.attach(stone, hero, { y: -60 });
    hero.setFrictionAir(0).setVelocityX(5);
    step(5);
    let dropped;
    const drop = () => {
      if (!entities.detach(pot)) return;
      entities.detach(stone);
      stone.setVelocityY(-3);
      dropped = placeOf(pot);
    };
    if (when === 'update') scene.events.once('update', drop);
    else hero.setOnCollideWith(scene.matter.add.rectangle(160, 100, 9, 9, { isSensor: true, isStatic: true }), drop);
    step(30);
    expect([placeOf(pot), stone.y < 0]).toEqual([dropped, true]);
  });

  test('turns, scales and mirrors, also through a scale of 0', async () => {
    const { scene, entities, sprite, step } = await startCastle({ physics: 'matter' });
    const [hero, box] = [sprite('hero', 100, 100).setFlipX(true).setAngle(90), withBody(scene, sprite('box'))];
    const link = entities.attach(box, hero, { x: 20, scale: 0, follow: 'all' });
    step();
    link.scale = 2;
    step();
    const { position, angle, area } = box.body;
    expect(round(position.x, position.y, angle, area)).toEqual([100, 80, 1.571, 1024]);
  });
});

test.each(['arcade', 'matter'])('following works in each run of a scene, on %s', async (physics) => {
  const { entities, Knight, step, restart } = await startCastle({ physics });
  for (let run = 0; run < 2; run++) {
    const knight = entities.spawn(Knight, 50, 50);
    const [sword] = entities.getChildren(knight);
    const gaps = [];
    if (physics === 'matter') knight.setVelocityX(2);
    else knight.body.setVelocityX(120);
    const world = knight.scene.matter?.world ?? knight.scene.physics.world;
    world.on(physics === 'matter' ? 'afterupdate' : 'worldstep', () =>
      gaps.push(sword.body.position.x - knight.body.position.x),
    );
    step(6);
    expect(new Set(gaps.map((gap) => Math.round(gap)))).toEqual(new Set([18]));
    restart();
  }
});
