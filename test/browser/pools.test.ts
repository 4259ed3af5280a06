// What a headless game hides from pools and saves: effects, filters, render textures, the cursor, and the pixels.
import { namesIn, PARTLY_KNOWN } from '../objects/left-out';
import { PHASERS, screenshot, siteWith, useChromium } from '../support/browser';

const open = useChromium();
const PAGE = '<body style="margin:0"><script src="phaser.js"></script><script src="entities.js"></script>';

/** Gives the page a WebGL game as `scene`, and the functions that the tests share. */
async function startGame() {
  const plugins = { scene: [{ key: 'E', plugin: PhaserEntities, mapping: 'entities' }] };
  const config = {
    type: Phaser.WEBGL,
    width: 480,
    height: 200,
    audio: { noAudio: true },
    dom: { createContainer: true },
  };
  const scene = await new Promise((resolve) => {
    const create = function () {
      resolve(this);
    };
    new Phaser.Game({ ...config, parent: document.body, plugins, scene: { create } });
  });
  const art = scene.add
    .graphics()
    .fillStyle(0xffffff)
    .fillRect(2, 2, 24, 28)
    .fillStyle(0x3366ff)
    .fillRect(4, 4, 14, 24);
  art.generateTexture('box', 32, 32).destroy();
  const warnings = [];
  console.warn = (message) => warnings.push(message);
  const frame = () => new Promise((resolve) => scene.game.events.once('postrender', resolve));
  const pixels = () => new Promise((resolve) => scene.renderer.snapshot((image) => resolve(image.src)));
  const pooled = (create) => PhaserEntities.prefab('thing', { create, pool: 1 });
  /** Spawns one, changes it and spawns again. Says whether the change showed, and whether the next life looks new. */
  const nextLife = async (create, change) => {
    const Thing = pooled(create);
    const first = scene.entities.spawn(Thing, 100, 100);
    // A pipeline of Phaser 3.90 sets itself up in its first frame.
    const before = await frame().then(pixels);
    change(first);
    const changed = await frame().then(pixels);
    scene.entities.remove(first);
    await frame();
    const second = scene.entities.spawn(Thing, 100, 100);
    const result = {
      showed: changed !== before,
      isReused: second === first,
      looksNew: (await frame().then(pixels)) === before,
    };
    second.destroy();
    return result;
  };
  Object.assign(window, { scene, warnings, frame, pixels, pooled, nextLife });
}

describe.each(Object.keys(PHASERS))('on Phaser %s', (version) => {
  let page;
  beforeEach(async () => {
    ({ page } = await open(siteWith(PHASERS[version], { 'index.html': PAGE }), {
      viewport: { width: 480, height: 200 },
    }));
    await page.evaluate(startGame);
  });
  const REUSED = { showed: true, isReused: true, looksNew: true };
  const REPLACED = { showed: true, isReused: false, looksNew: true };

  test("an effect's settings are put back, and an object that gained or lost one is not reused", async () => {
    const results = await page.evaluate(async () => {
      const results = {};
      for (const list of Phaser.VERSION < '4' ? ['preFX', 'postFX'] : ['internal', 'external']) {
        const effects = (object) => object[list] ?? object.enableFilters().filters[list];
        const image = () => scene.add.image(0, 0, 'box');
        const withEffect =
          (method, ...args) =>
          () => {
            const object = image();
            return Object.assign(object, { effect: effects(object)[method](...args) });
          };
        const glowing = withEffect('addGlow', 0xff0000, 2);
        const matrixOf = ({ effect }) => effect.colorMatrix ?? effect;
        results[list] = [
          await nextLife(glowing, ({ effect }) => Object.assign(effect, { outerStrength: 9, color: 0xff00 })),
          await nextLife(glowing, ({ effect }) => Object.assign(effect, { outerStrength: 0 }).setActive(false)),
          await nextLife(withEffect('addColorMatrix'), (object) => matrixOf(object).negative()),
          await nextLife(image, (object) => effects(object).addGlow(0xff0000, 9)),
          await nextLife(glowing, (object) => effects(object).clear()),
        ];
      }
      return Object.values(results);
    });
    expect(results).toEqual(Array(2).fill([REUSED, REUSED, REUSED, REPLACED, REPLACED]));
  });

  test('so are its pipeline, its lighting and its mask', async () => {
    const results = await page.evaluate(async () => {
      const image = () => scene.add.image(0, 0, 'box');
      scene.lights.enable().setAmbientColor(0x404040);
      if (Phaser.VERSION < '4') {
        const mask = scene.make.graphics().fillRect(0, 0, 100, 100).createGeometryMask();
        return [
          await nextLife(image, (object) => object.setPipeline('Light2D')),
          await nextLife(image, (object) => object.setMask(mask)),
          await nextLife(image, (object) => object.setPostPipeline(String(Phaser.FX.GLOW))),
        ];
      }
      const glowing = () => {
        const object = image().enableFilters();
        object.filters.external.addGlow(0xff0000, 9);
        return object;
      };
      return [
        await nextLife(image, (object) => object.setLighting(true).setRenderNodeRole('Submitter', 'SubmitterQuad')),
        await nextLife(glowing, (object) => object.setRenderFilters(false).setFilterSize(8, 8)),
        await nextLife(image, (object) => object.enableFilters().filters.internal.addPixelate(9)),
      ];
    });
    expect(results).toEqual([REUSED, REUSED, REPLACED]);
  });

  test('a RenderTexture is never reused, so its next life is blank', async () => {
    const [result, warned] = await page.evaluate(async () => [
      await nextLife(
        () => scene.add.renderTexture(0, 0, 40, 40),
        (object) => object.fill(0xff0000).render?.(),
      ),
      warnings,
    ]);
    expect([result, warned]).toEqual([REPLACED, [expect.stringContaining('no RenderTexture can be made as new')]]);
  });

  test('each class that is known in part is saved in part, and never reused', async () => {
    const results = await page.evaluate(async (names) => {
      const { entities } = scene;
      const shader = 'precision mediump float; void main() { gl_FragColor = vec4(1.0); }';
      const argumentsOf = {
        blitter: [0, 0, 'box'],
        dom: [0, 0, 'div'],
        mesh: [0, 0, 'box'],
        mesh2d: [0, 0, 'box', [], []],
        particles: [0, 0, 'box'],
        plane: [0, 0, 'box'],
        rope: [0, 0, 'box', undefined, 3],
        shader: [
          Phaser.VERSION < '4'
            ? new Phaser.Display.BaseShader('plain', shader)
            : { name: 'plain', fragmentSource: shader },
        ],
        spriteGPULayer: ['box', 1],
        get captureFrame() {
          return [Phaser.Utils.String.UUID()];
        },
      };
      const results = {};
      for (const name of names.filter((name) => scene.add[name])) {
        const create = () =>
          scene.add[name](...(name === 'stencilreference' ? [scene.add.stencil()] : (argumentsOf[name] ?? [])));
        const Thing = PhaserEntities.prefab(name, { create, pool: 1 });
        entities.prefabs.add(Thing);
        const first = entities.spawn(Thing).setName('it').setData('n', 1).setDepth(4);
        entities.restore(JSON.stringify(entities.snapshot()));
        const [second] = entities;
        const loaded = [second.name, second.getData('n'), second.depth];
        entities.remove(second);
        results[name] = [
          loaded,
          Boolean(first.scene || second.scene),
          warnings.splice(0).filter((text) => /its pool/.test(text)).length,
        ];
      }
      return results;
    }, namesIn(PARTLY_KNOWN));
    expect(Object.keys(results).length).toBeGreaterThan(9);
    expect(results).toEqual(Object.fromEntries(Object.keys(results).map((name) => [name, [['it', 1, 4], false, 1]])));
  });

  test('the hand cursor goes with the object under the pointer, and not with another', async () => {
    await page.evaluate(() => {
      const Button = PhaserEntities.prefab('button', {
        create: () => scene.add.image(0, 0, 'box').setInteractive({ useHandCursor: true }),
        pool: 2,
      });
      window.buttons = [200, 100].map((x) => scene.entities.spawn(Button, x, 100));
      return frame().then(frame);
    });
    await page.mouse.move(100, 100);
    await page.waitForFunction(() => scene.game.canvas.style.cursor === 'pointer');
    const cursors = await page.evaluate(() =>
      buttons.map((button) => (scene.entities.remove(button), scene.game.canvas.style.cursor)),
    );
    expect(cursors).toEqual(['pointer', '']);
  });

  test('a loaded scene has the pixels of the saved one, and a reused one those of a new one', async () => {
    const same = await page.evaluate(async () => {
      const { add, entities } = scene;
      const font = { image: 'box', width: 8, height: 16, chars: 'abcd', charsPerRow: 4 };
      scene.cache.bitmapFont.add('font', Phaser.GameObjects.RetroFont.Parse(scene, font));
      const kinds = [
        [
          () => add.sprite(0, 0, 'box'),
          (o) => o.setCrop(0, 0, 20, 20).setAlpha(1, 0.2, 1, 1).setFlipX(true).setAngle(20),
        ],
        [
          () => add.text(0, 0, 'a\nb'),
          (o) =>
            o
              .setFontFamily('serif')
              .setFontSize(24)
              .setLineSpacing(9)
              .setStroke('#f00', 3)
              .setPadding(4)
              .setBackgroundColor('#030'),
        ],
        [
          () => add.bitmapText(0, 0, 'font', 'abc'),
          (o) => o.setFontSize(14).setLetterSpacing(2).setCharacterTint(1, 1, false, 0xff0000),
        ],
        [
          () => add.nineslice(0, 0, 'box', undefined, 40, 40, 4, 4, 4, 4),
          (o) => o.setSlices(50, 70, 9, 9, 2, 2).setTint(0xffcc00),
        ],
        [() => add.tileSprite(0, 0, 40, 40, 'box'), (o) => o.setTileScale(0.5).setTilePosition(5, 9).setSize(50, 60)],
        [() => add.arc(0, 0, 12, 0, 360, false, 0xffffff), (o) => o.setStartAngle(40).setEndAngle(300).setRadius(22)],
        [() => add.line(0, 0, 0, 0, 20, 0, 0xffffff), (o) => o.setTo(0, -20, 20, 30).setLineWidth(1, 5)],
        [() => add.star(0, 0, 5, 8, 16, 0xffffff), (o) => o.setPoints(7).setOuterRadius(22).setStrokeStyle(2, 0xff00)],
      ];
      const prefabs = kinds.map(([create], i) => PhaserEntities.prefab(`kind ${i}`, { create, pool: 1 }));
      entities.prefabs.add(...prefabs);
      const spawnAll = () => prefabs.map((kind, i) => entities.spawn(kind, 30 + 58 * i, 90));
      const first = spawnAll();
      const fresh = await pixels();
      first.forEach((object, i) => kinds[i][1](object));
      const [changed, save] = [await pixels(), JSON.stringify(entities.snapshot())];
      entities.clear();
      await frame();
      const isReused = spawnAll().every((object, i) => object === first[i]);
      const reused = await pixels();
      entities.restore(save);
      return { isReused, changed: changed === fresh, reused: reused === fresh, loaded: (await pixels()) === changed };
    });
    await screenshot(page, `loaded-${version}`);
    expect(same).toEqual({ isReused: true, changed: false, reused: true, loaded: true });
  });
});
