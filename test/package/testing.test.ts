// The manual's page on testing, followed in fresh projects.
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/browser';
import { TEN_MINUTES, useProjects, writeFiles } from '../support/projects';
import { samplesOf } from '../support/samples';

const { tarball, project } = useProjects();
const [VITEST_CONFIG, JEST_CONFIG] = samplesOf('docs/testing.md', 'js');
const [COIN, LEVEL] = samplesOf('docs/testing.md', 'ts');
const [SCHEMAS] = samplesOf('docs/schemas.md', 'js');

/** What only a runner's own hooks, timers and modules can show. */
const RUNNER = `import Phaser from 'phaser';
import { Component, Registry } from 'phaser-entities';
import { testScene } from 'phaser-entities/testing';
import { expect, test, vi } from 'vitest';

Registry.add(Component.define('Kept'));

test.each([1, 2])('under fake timers, files load, tweens move and each test begins clean (%d)', async () => {
  vi.useFakeTimers();
  expect([Registry.names(), document.querySelector('canvas')]).toEqual([['Kept'], null]);
  Registry.add(Component.define('Passing'));
  class Level extends Phaser.Scene {
    preload() {
      this.load.svg('tiles', 'assets/tiles.svg').binary('bytes', 'assets/grunt.png');
    }
  }
  const { scene, step } = await testScene({ scene: Level });
  const image = scene.add.image(0, 0, 'tiles');
  scene.tweens.add({ targets: image, x: 100, duration: 100 });
  step(10);
  expect([image.width, image.x]).toEqual([312, 100]);
});
`;

const UNSEEN_ERROR = `import { signal } from 'phaser-entities';
import { testScene } from 'phaser-entities/testing';
import { test } from 'vitest';

test('ends with no step', async () => {
  const { entities } = await testScene();
  const Hit = signal('Hit');
  entities.scope.on(Hit, () => JSON.parse('nobody saw this'));
  Hit.emit(entities.add({}));
});
`;

const forJest = (text) => text.replace(/^import .* from 'vitest';\n/m, '').replaceAll('vi.', 'jest.');
const inDemo = (name) => readFileSync(path.join(ROOT, 'demo/public', name));
const FILES = {
  'vitest.config.mjs': VITEST_CONFIG,
  'jest.config.cjs': JEST_CONFIG,
  'tsconfig.json': samplesOf('docs/testing.md', 'jsonc')[0],
  'public/assets/grunt.png': inDemo('levels/tiles.png'),
  'public/assets/tiles.svg': inDemo('levels/tiles.svg'),
  'public/assets/prefabs.json': '{ "grunt": { "object": { "type": "sprite", "key": "grunt" } } }',
};
for (const [name, text] of Object.entries({
  'good/coin': COIN,
  'good/level': LEVEL,
  'good/runner': RUNNER,
  'good/schemas': SCHEMAS,
  'bad/unseen': UNSEEN_ERROR,
})) {
  FILES[`by-vitest/${name}.test.ts`] = text;
  FILES[`by-jest/${name}.test.ts`] = forJest(text);
}
for (const runner of ['vitest', 'jest']) {
  FILES[`by-${runner}/good/level.ts`] = `import * as Phaser from 'phaser';
export class Level extends Phaser.Scene {
  create() {
    this.entities.prefabs.addJSON({ grunt: {} });
  }
}`;
}

// Vitest 5 and jsdom 30 need Node 22, and the library supports Node 20.
const VITEST = ['vitest@4', 'jsdom@29'];
const JEST = ['jest@30', 'jest-environment-jsdom@30', 'ts-jest@29', '@types/jest@30', 'typescript@6'];
const COMMANDS = { vitest: ['vitest', 'run', '--no-color'], jest: ['jest', '--runInBand', '--no-colors'] };

describe.each(['3.90.0', '4'])('with Phaser %s', (phaser) => {
  let folder;
  beforeAll(() => {
    folder = project(`phaser-${phaser}`, FILES, tarball, `phaser@${phaser}`, ...VITEST, ...JEST);
  }, TEN_MINUTES);

  /** Whether the runner passed, and all that it printed. */
  function outcome(runner, tests, ...flags) {
    const args = [...COMMANDS[runner], `by-${runner}/${tests}`, ...flags];
    const { status, stdout, stderr } = spawnSync('npx', args, { cwd: folder, encoding: 'utf8' });
    return `${status === 0 ? 'PASSED' : 'FAILED'}\n${stdout}${stderr}`;
  }

  describe.each(['vitest', 'jest'])('in %s', (runner) => {
    test("the manual's tests pass with its set-up and no warning, and an error that no step threw fails its test", () => {
      const output = outcome(runner, '');
      expect(output).toMatch(/Tests:? +1 failed\W+5 passed/);
      expect(output).toMatch(/FAIL +by-\w+\/bad\/unseen.*nobody saw this/s);
      expect(output).not.toMatch(/console\.|stderr \||stdout \||Unhandled|WARN/);
      const types = path.join(folder, 'propertytypes.json');
      expect(JSON.parse(readFileSync(types, 'utf8'))).toMatchObject([{ name: 'grunt' }]);
      rmSync(types);
    });

    if (phaser !== '4') return;
    test('a missing DOM or set-up is named', () => {
      expect(outcome(runner, 'good/coin', runner === 'jest' ? '--env=node' : '--environment=node')).toMatch(
        /^FAILED.*Phaser needs a DOM/s,
      );
      const extension = runner === 'jest' ? 'cjs' : 'mjs';
      writeFiles(folder, {
        [`bare.${extension}`]: FILES[`${runner}.config.${extension}`].replace("'phaser-entities/testing/setup'", ''),
        [`by-${runner}/bare.test.ts`]: "import 'phaser-entities/testing';",
      });
      expect(outcome(runner, 'bare', `--config=bare.${extension}`)).toMatch(/^FAILED.*needs its set-up to run first/s);
    });
  });

  test('in Vitest, an alias for Phaser still leaves one copy of it', () => {
    const other = `${folder}/node_modules/phaser/dist/phaser.min.js`;
    const alias = `export default { resolve: { alias: { phaser: ${JSON.stringify(other)} } },`;
    writeFiles(folder, { 'alias.mjs': VITEST_CONFIG.replace('export default {', alias) });
    expect(outcome('vitest', 'good/coin', '--config=alias.mjs')).toMatch(/^PASSED/);
  });
});
