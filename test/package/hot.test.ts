import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { launchChromium } from '../../scripts/chromium';
import { startDevServer } from '../support/dev-server';
import { run, TEN_MINUTES, useProjects } from '../support/projects';
import { samplesOf } from '../support/samples';

const { project, tarball } = useProjects();
const GAME = path.join(__dirname, 'hot-game');
const SOURCES = Object.fromEntries(
  readdirSync(GAME).map((name) => [`src/${name}`, readFileSync(path.join(GAME, name), 'utf8')]),
);
const [VITE_CONFIG, WEBPACK_CONFIG] = samplesOf('docs/hot-swap.md', 'js');
const ICON = '<link rel="icon" href="data:,">';
/** These are in the added code, and in messages of the run-time halves of the tools. */
const TOOL_CODE = /hotFile|Swapped in|swap needs|testScene|tiledTypes|prefabSchema/;

const BUNDLERS = {
  Vite: {
    files: {
      'vite.config.mjs': VITE_CONFIG,
      'index.html': `${ICON}<script type="module" src="/src/index.ts"></script>`,
    },
    installs: ['phaser@4', 'vite@8'],
    serve: ['vite'],
    build: ['vite', 'build'],
    output: 'dist/assets',
  },
  webpack: {
    files: {
      'webpack.config.cjs': WEBPACK_CONFIG,
      'tsconfig.json': samplesOf('docs/installing.md', 'jsonc')[0],
      'public/index.html': `${ICON}<script defer src="main.js"></script>`,
    },
    installs: ['phaser@3.90.0', 'webpack@5', 'webpack-cli@7', 'webpack-dev-server@5', 'ts-loader@9.6', 'typescript@6'],
    serve: ['webpack', 'serve'],
    build: ['webpack', '--mode', 'production', '--no-optimization-minimize'],
    output: 'dist',
  },
};

describe.each(Object.keys(BUNDLERS))('in a fresh %s project', (name) => {
  const { files, installs, serve, build, output } = BUNDLERS[name];
  const messages = [];
  let folder, server, browser, page;
  let loads = 0;

  const until = (condition, argument) => page.waitForFunction(condition, argument, { polling: 'raf' });
  const hasSaid = (part) => messages.some((text) => (part instanceof RegExp ? part.test(text) : text.includes(part)));
  async function expectMessage(part) {
    for (let i = 0; i < 1500 && !hasSaid(part); i++) await new Promise((resolve) => setTimeout(resolve, 20));
    expect(messages.join('\n')).toMatch(part);
  }
  /** Vite's watcher drops a change that follows another of the same file within 50 ms. */
  async function edit(file, from, to) {
    const full = path.join(folder, 'src', file);
    const text = readFileSync(full, 'utf8');
    expect(text).toMatch(from);
    await new Promise((resolve) => setTimeout(resolve, 120));
    messages.length = 0;
    writeFileSync(full, text.replace(from, to));
    return Date.now();
  }
  async function sayWord(word) {
    const saved = await edit('health.ts', /#word = '.*'/, `#word = '${word}'`);
    const seen = await until((wanted) => hero.getComponent(Health).describe() === wanted && Date.now(), word);
    return (await seen.jsonValue()) - saved;
  }
  async function expectGameIntact() {
    const stays = await page.evaluate(() => contacts.stay);
    await until((before) => contacts.stay > before, stays);
    const seen = await page.evaluate(() => {
      const { current } = scene.entities.find(Guard);
      const { enter, exit } = contacts;
      return {
        hp: hero.getComponent(Health).hp,
        x: hero.x,
        current,
        enter,
        exit,
        isSame: hero.getComponent(Health) === health,
      };
    });
    expect({ ...seen, loads }).toEqual({ hp: 17, x: 60, current: 'chase', enter: 1, exit: 0, isSame: true, loads: 1 });
  }

  beforeAll(async () => {
    folder = project(name, { ...SOURCES, ...files }, tarball, ...installs);
    server = await startDevServer(folder, 'npx', ...serve);
    browser = await launchChromium(['--js-flags=--expose-gc', '--enable-precise-memory-info']);
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on('console', (message) => messages.push(message.text()));
    page.on('pageerror', (error) => messages.push(`Uncaught ${error.message}`));
    page.on('load', () => loads++);
    await page.goto(server.url);
    await until(() => window.contacts?.stay > 0);
    await expectMessage(name === 'Vite' ? 'connected' : 'Hot Module Replacement enabled');
    await page.evaluate(() => {
      hero.setX(60).damage(3);
      window.health = hero.getComponent(Health);
    });
  }, TEN_MINUTES);
  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  test.each([
    [
      'a method',
      'health.ts',
      'return this.#word',
      'return `${this.#word}`.trim().replace("first", "edited")',
      () => health.describe() === 'edited',
    ],
    ['a default', 'health.ts', 'regen: 1', 'regen: 2', () => health.regen === 2],
    [
      'a new hook',
      'health.ts',
      '  describe(',
      '  postUpdate() { this.entity.setAlpha(0.5); }\n  describe(',
      () => hero.alpha === 0.5,
    ],
    ["a state's method", 'guard.ts', "'walk'", "'run'", () => scene.entities.find(Guard).gait === 'run'],
    ['a base class', 'creature.ts', 'growl', 'roar', () => scene.entities.find(Guard).cry() === 'roar'],
    ['a file of constants', 'tuning.ts', '100', '250', () => scene.entities.find(Guard).sight === 250],
    [
      'a file of helpers',
      'foe-maker.ts',
      'regen: 5',
      'regen: 6',
      () => scene.children.getByName('rat').getComponent(Health).regen === 6,
    ],
    [
      'a prefab file in JSON',
      'foes.json',
      '7',
      '8',
      () => scene.children.getByName('bat').getComponent(Health).regen === 8,
    ],
    ['a constant that onBind uses', 'lamp.ts', '0.25', '0.75', () => lamp.alpha === 0.75],
    ['an imported constant that onBind uses', 'tuning.ts', 'DEPTH = 3', 'DEPTH = 4', () => lamp.depth === 4],
    ['a prefab', 'prefabs.ts', 'max: 20', 'max: 30', () => health.max === 30],
  ])('an edit of %s shows with no reload', async (_, file, from, to, isShown) => {
    await edit(file, from, to);
    await until(isShown);
    await expectGameIntact();
    expect(messages.filter((message) => /Uncaught|failed/.test(message))).toEqual([]);
  });

  test('an exported object stays one object, whatever the game has put in it', async () => {
    await page.evaluate(() => lamp.press());
    await edit('lamp.ts', '+= 1', '+= 10');
    await expectMessage('Swapped in src/lamp.ts');
    expect(await page.evaluate(() => [lamp.press(), input.presses])).toEqual([11, 11]);
    await expectGameIntact();
  });

  test("a component that is written in a prefab's list keeps its state", async () => {
    await page.evaluate(() => {
      window.loot = scene.children.getByName('chest').getComponent('Loot');
      loot.gold = 1;
    });
    await edit('prefabs.ts', 'gold: 5', 'gold: 5, gems: 2');
    await expectMessage('Swapped in src/prefabs.ts');
    expect(await page.evaluate(() => [loot.entity?.name, loot.gold, loot.gems])).toEqual(['chest', 1, 2]);
  });

  if (name === 'Vite') {
    test('a file that is emptied just before it is written is swapped', async () => {
      const file = path.join(folder, 'src/lamp.ts');
      const text = readFileSync(file, 'utf8');
      await edit('lamp.ts', /[^]*/, '');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      writeFileSync(file, text.replace('0.75', '0.5'));
      await until(() => lamp.alpha === 0.5);
      await expectGameIntact();
    });
  }

  test("after an edit of a signal's file, old listeners hear old and new signals alike", async () => {
    await edit('signals.ts', /$/, "export const Healed = signal('Healed');\n");
    await expectMessage('Swapped in src/signals.ts');
    await edit('health.ts', /\{ Hurt \}([^]*)Hurt.emit/, '{ Healed, Hurt }$1Healed.emit(this.entity);\n Hurt.emit');
    await expectMessage('Swapped in src/health.ts');
    await edit(
      'guard.ts',
      /^([^]*)scope.tick/,
      "import { Healed } from './signals';\n$1scope.on(Healed, () => void this.sight++, this.entities);\n scope.tick",
    );
    await expectMessage('Swapped in src/guard.ts');
    expect(await page.evaluate(() => (hero.damage(0), [contacts.hurt, scene.entities.find(Guard).sight]))).toEqual([
      2, 251,
    ]);
    await expectGameIntact();
  });

  test.each([
    ['a syntax error', 'describe() {', 'describe() {{ ]', /health\.ts/],
    [
      'a throwing onBind',
      'this.hp = this.max;',
      "this.hp = -1; if (this.hp) throw new Error('boom');",
      /old code goes on.*Health.onBind threw.*boom/,
    ],
    ['a file that throws as it loads', 'Registry.add(Health);', "if (Registry) throw new Error('bang');", /health\.ts/],
  ])('%s leaves the game running, and the next good save takes', async (what, from, to, complaint) => {
    await sayWord(`before ${what}`);
    await edit('health.ts', from, to);
    await expectMessage(name === 'webpack' && what === 'a syntax error' ? 'Errors while compiling' : 'ailed');
    await expectMessage(complaint);
    await expectGameIntact();
    expect(await page.evaluate(() => health.describe())).toBe(`before ${what}`);
    await edit('health.ts', new RegExp(`before ${what}([^]*)${to.replace(/\W/g, '\\$&')}`), `mended$1${from}`);
    await until(() => health.describe() === 'mended');
    await expectGameIntact();
  });

  test('a prop is renamed in its component first, and in the prefab afterwards', async () => {
    await edit('health.ts', /\bmax\b/g, 'most');
    // ts-loader checks types, and so finds the mistake first.
    await expectMessage(name === 'Vite' ? 'The prefab "hero": Health has no prop "max"' : "'max' does not exist");
    await edit('prefabs.ts', 'max: 30', 'most: 40');
    await until(() => health.most === 40);
    await expectGameIntact();
  });

  test(
    'a hundred swaps leave listeners and heap flat',
    async () => {
      const measure = () =>
        page.evaluate(async () => {
          for (let i = 0; i < 3; i++) await new Promise((resolve) => (gc(), setTimeout(resolve, 50)));
          const emitters = [scene.events, scene.game.events, scene.physics.world, hero];
          const listeners = emitters.map((one) => one.eventNames().map((event) => one.listenerCount(event)));
          return { listeners, heap: performance.memory.usedJSHeapSize };
        });
      for (let i = 0; i < 10; i++) await sayWord(`warm ${i}`);
      const before = await measure();
      await page.evaluate(() => void (window.old = [health.scope, health.constructor].map((one) => new WeakRef(one))));
      const times = [];
      for (let i = 0; i < 100; i++) times.push(await sayWord(`word ${i}`));
      const after = await measure();
      const kept = (after.heap - before.heap) / 100;
      times.sort((a, b) => a - b);
      process.stderr.write(
        `${name}: from saving to seeing, median ${times[50]} ms, slowest ${times[99]} ms; ${Math.round(kept)} bytes kept per swap\n`,
      );
      expect(after.listeners).toEqual(before.listeners);
      // A browser never frees a module that Vite has served, and that holds the class.
      expect(await page.evaluate(() => old.map((one) => one.deref() !== undefined))).toEqual([false, name === 'Vite']);
      expect(kept).toBeLessThan(40_000);
      await expectGameIntact();
    },
    TEN_MINUTES,
  );

  test.each([
    ['signals.ts', 'VOLUME = 1', 'VOLUME = 2', 'its export VOLUME has changed'],
    ['lamp.ts', /const input = .*([^]*)input.presses/, 'let input = 0;$1input', 'its export input has changed'],
    ['lamp.ts', '+= 10', '+= 2', 'it assigns to its export input'],
    ['guard.ts', "define('Guard'", "define('Sentry'", 'Guard has another name or base class'],
    ['level.ts', '55, 50', '56, 50', 'it holds the scene Level'],
    ['index.ts', 'width: 200', 'width: 300', 'it starts the game'],
  ])(
    'an edit of %s that cannot be swapped reloads the page, and the console says why',
    async (file, from, to, reason) => {
      const before = loads;
      await edit(file, from, to);
      await expectMessage('The page has reloaded');
      await expectMessage(name === 'Vite' ? 'connected' : 'Hot Module Replacement enabled');
      await page.waitForLoadState();
      await until(() => window.contacts?.stay > 0);
      expect(messages.find((message) => message.includes('has reloaded'))).toContain(reason);
      expect([loads - before, await page.locator('canvas').count()]).toEqual([1, 1]);
    },
  );

  test(
    'a production build holds none of it',
    () => {
      run(folder, 'npx', ...build);
      const scripts = readdirSync(path.join(folder, output)).filter((file) => file.endsWith('.js'));
      const text = scripts.map((file) => readFileSync(path.join(folder, output, file), 'utf8')).join('\n');
      expect([text.includes('roar'), text.match(TOOL_CODE)?.[0]]).toEqual([true, undefined]);
    },
    TEN_MINUTES,
  );
});
