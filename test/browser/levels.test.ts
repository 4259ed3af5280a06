// A hero with children walks between two Tiled levels, by real input.
import path from 'node:path';
import { fileIn, PHASERS, screenshot, siteWith, useChromium } from '../support/browser';

const open = useChromium();
const PAGE = `<body style="margin:0"><script src="phaser.js"></script><script src="entities.js"></script>
<script type="module" src="game.mjs"></script>`;

/** Runs in the page, and only reads. */
function look() {
  if (!window.scene) return {};
  const { entities, place, children } = window.scene;
  const hero = entities.find('Pilot').entity;
  return {
    level: place.to,
    x: hero.x,
    angle: hero.angle,
    hp: hero.getComponent('Health').hp,
    bar: entities.findInChildren(hero, 'Bar').entity.displayWidth,
    wear: entities.findInChildren(hero, 'Weapon').wear,
    chests: Array.from(entities.query('Chest'), (chest) => [chest.getComponent('Chest').isOpen, chest.texture.key]),
    counts: [entities.size, children.length],
  };
}

/** Runs in the page. In each frame that is drawn, it measures how far the children are from where they belong. */
function watchChildren() {
  const { entities, events } = window.scene;
  const hero = entities.find('Pilot').entity;
  const [sword, bar] = entities.getChildren(hero);
  window.drawn = [];
  events.on('render', () => {
    const hand = new Phaser.Math.Vector2(hero.flipX ? -12 : 12, 4).rotate(hero.rotation).add(hero);
    const gap = hand.distance(sword) + Math.hypot(bar.x - hero.x, bar.y - hero.y + 44);
    const { flipX, angle, body } = hero;
    window.drawn.push({ gap, flipX, isTurned: angle > 1, isRunning: body.velocity.x !== 0 });
  });
}

describe.each(Object.keys(PHASERS))('on Phaser %s', (version) => {
  async function play() {
    const site = siteWith(PHASERS[version], { 'index.html': PAGE });
    const find = (name) => site(name) ?? fileIn(path.join(__dirname, 'levels'), name);
    const { page } = await open(find, { viewport: { width: 480, height: 160 } });
    const until = (condition) => page.waitForFunction(`(${condition})((${look})())`);
    const hold = async (key, condition) => {
      await page.keyboard.down(key);
      await until(condition);
      await page.keyboard.up(key);
    };
    await until(({ level }) => level);
    return { page, until, hold };
  }

  test('the hero keeps his wounds and his sword, and an opened chest stays open, across a reload', async () => {
    const { page, until, hold } = await play();
    const [shut, opened] = [
      [false, 'chest'],
      [true, 'open chest'],
    ];
    // The page stops him at the chest, since a busy machine may let go of the key late.
    await page.evaluate(() => {
      const { entities, physics } = window.scene;
      const wall = physics.add.existing(window.scene.add.zone(280, 90, 20, 160), true);
      physics.add.collider(entities.find('Pilot').entity, (window.wall = wall));
    });
    await hold('ArrowRight', ({ x }) => x > 250);
    await hold('Space', ({ wear }) => wear === 1);
    const hero = { hp: 3, bar: 24, wear: 1 };
    expect(await page.evaluate(look)).toMatchObject({ ...hero, level: 'village', chests: [opened, shut] });
    await page.evaluate(() => window.wall.destroy());

    await hold('ArrowRight', ({ level }) => level === 'cave');
    await page.reload();
    await until(({ level, bar }) => level && bar < 40);
    expect(await page.evaluate(look)).toMatchObject({ ...hero, level: 'cave', chests: [shut], counts: [5, 6] });
    await screenshot(page, `levels-cave-${version}`);

    await hold('ArrowLeft', ({ level }) => level === 'village');
    await screenshot(page, `levels-back-${version}`);
    expect(await page.evaluate(look)).toMatchObject({ ...hero, chests: [opened, shut], counts: [7, 8] });
  });

  test('children are drawn in place while their parent runs, turns and flips', async () => {
    const { page } = await play();
    await page.evaluate(watchChildren);
    const shoot = async (key, condition, name) => {
      await page.keyboard.down(key);
      await page.waitForFunction(`(${condition})((${look})()) && window.scene.scene.pause()`);
      await screenshot(page, `children-${name}-${version}`);
      await page.evaluate(() => void window.scene.scene.resume());
      await page.waitForFunction(() => window.scene.sys.isActive());
      await page.keyboard.up(key);
    };
    await shoot('ArrowRight', ({ x }) => x > 210, 'runs');
    await shoot('ArrowDown', ({ angle }) => angle > 30, 'turns');
    await shoot('ArrowLeft', ({ x }) => x < 190, 'flips');

    const drawn = await page.evaluate(() => window.drawn);
    expect(drawn).toContainEqual(expect.objectContaining({ flipX: false, isTurned: false, isRunning: true }));
    expect(drawn).toContainEqual(expect.objectContaining({ flipX: true, isTurned: true, isRunning: true }));
    expect(Math.max(...drawn.map(({ gap }) => gap))).toBeLessThan(0.001);
  });
});
