import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { fileIn, PHASERS, ROOT, siteWith, useChromium } from '../support/browser';
import { run, TEN_MINUTES, tool, useProjects, writeFiles } from '../support/projects';
import { RELEASED, RELEASED_FILES } from '../support/released';
import { samplesOf } from '../support/samples';

const open = useChromium();
const { base, tarball, project } = useProjects();
const [EXAMPLE] = samplesOf('README.md', 'ts');
const CORE_ONLY = `import { Component, EntityManager } from 'phaser-entities';
const Tag = Component.define('Tag');
console.log(new EntityManager().add({}, [Tag]).getComponent(Tag).getName());`;
/** These are in `field`, in its kinds and in its references. */
const FIELD_CODE = /field\.oneOf needs|Only a map can name|EntityReference/;

/** Opens a page that runs the README's example, and sees the star there and then gone. */
async function expectExampleToRun(find) {
  const { page } = await open(find);
  // Read back as Phaser finishes a frame, while WebGL still has it.
  const isStarShown = (wanted) =>
    page.waitForFunction((shown) => {
      const [canvas, pen] = [document.querySelector('canvas'), new OffscreenCanvas(1, 1).getContext('2d')];
      if (canvas) pen.drawImage(canvas, -400, -300);
      return pen.getImageData(0, 0, 1, 1).data.join() === (shown ? '255,204,0,255' : '0,0,0,255');
    }, wanted);
  await expect(isStarShown(true).then(() => isStarShown(false))).resolves.toBeDefined();
}

function expectSmallBundle(file) {
  expect(gzipSync(readFileSync(file), { level: 9 }).length).toBeLessThanOrEqual(23_000);
  // These are in messages of `signal`, `timer`, `wait` and `StateMachine`.
  expect(readFileSync(file, 'utf8')).not.toMatch(/signal needs|since it repeats|wait\.race|has no states/);
  expect(readFileSync(file, 'utf8')).not.toMatch(FIELD_CODE);
  expect(run(base, process.execPath, file)).toBe('Tag\n');
}

test('publint and attw pass', () => {
  expect(tool(base, 'publint', 'run', tarball, '--strict')).not.toMatch(/Errors|Warnings/);
  expect(tool(base, 'attw', tarball, '--exclude-entrypoints', 'dist/phaser-entities.min.js')).toContain(
    'No problems found',
  );
});

const linksIn = (folder) => JSON.parse(run(base, process.execPath, path.join(__dirname, 'dead-links.mjs'), folder));

test('the check of links finds each kind of dead one', () => {
  writeFiles(path.join(base, 'links'), {
    'a.md': `# It's \`a.b\`\n\n[a](#its-ab) [b](docs/b.md#b) [c](#c) [d](docs/b.md#d) [e](e.md) ![f](f.png) <img src="g.png">`,
    'docs/b.md': '# B\n\n[a](../a.md#its-ab) [out](../../links)',
  });
  expect(linksIn(path.join(base, 'links')).dead).toEqual([
    ...['#c', 'docs/b.md#d', 'e.md', 'f.png', 'g.png'].map((link) => `a.md: ${link}`),
    'docs/b.md: ../../links',
  ]);
});

describe.each([
  ['tarball', '3.90.0', () => tarball],
  ['git URL', '4', () => `git+file://${ROOT}`],
])('installed from the %s, with Phaser %s', (name, phaser, source) => {
  let folder;
  beforeAll(() => {
    const files = {
      'src/index.ts': EXAMPLE,
      'tsconfig.json': samplesOf('docs/installing.md', 'jsonc')[0],
      'webpack.config.cjs': samplesOf('docs/installing.md', 'js')[0],
      'index.html': '<script defer src="dist/main.js"></script>',
    };
    folder = project(
      name.replace(' ', '-'),
      files,
      source(),
      `phaser@${phaser}`,
      'webpack@5',
      'webpack-cli@7',
      'ts-loader@9.6',
      'typescript@6',
    );
  }, TEN_MINUTES);

  test('every link, picture and anchor of the README and the manual is in the package', () => {
    const { pages, dead } = linksIn(path.join(folder, 'node_modules/phaser-entities'));
    expect(pages).toEqual(expect.arrayContaining(['README.md', 'docs/installing.md', 'docs/tutorial/index.md']));
    expect(dead).toEqual([]);
  });

  describe('the types of the global PhaserEntities', () => {
    const SCRIPT = samplesOf('docs/installing.md', 'js')[1];
    const JSCONFIG = samplesOf('docs/installing.md', 'jsonc')[1];

    /** The compiler's complaints about a project of these files, whose config is the first. */
    function check(title, files) {
      // Outside `folder`, where webpack's type check would meet the mistakes.
      const cwd = `${folder}-global-${title}`;
      writeFiles(cwd, files);
      symlinkSync(path.join(folder, 'node_modules'), path.join(cwd, 'node_modules'));
      const { stdout } = spawnSync('npx', ['tsc', '-p', path.join(cwd, Object.keys(files)[0])], {
        cwd,
        encoding: 'utf8',
      });
      return stdout.split('\n').filter((line) => /error TS/.test(line));
    }
    const tsconfig = (options) =>
      JSON.stringify({ compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, ...options } });

    test('reach plain JavaScript through a reference line, and find its mistakes', () => {
      const wrong = `// @ts-check
        Health.with({ mxa: 1 });
        PhaserEntities.signl('Hurt');
        new Level().entities.spwan('grunt');`;
      const files = {
        'tsconfig.json': tsconfig({ allowJs: true, strict: false }),
        'game.js': SCRIPT,
        'wrong.js': wrong,
      };
      expect(check('reference', files)).toEqual(
        ['mxa', 'signl', 'spwan'].map((word) => expect.stringMatching(`^wrong\\.js.*'${word}'`)),
      );
    });

    test("reach plain JavaScript through the manual's jsconfig.json", () => {
      const files = {
        'jsconfig.json': JSCONFIG,
        'game.js': SCRIPT.replace(/^\/\/.*\n/gm, ''),
        'wrong.js': 'Health.with({ mxa: 1 });',
      };
      expect(check('jsconfig', files)).toEqual([expect.stringMatching(/^wrong\.js.*'mxa'/)]);
    });

    test('reach TypeScript with no imports, and name what the script-tag build holds', async () => {
      const { page } = await open(
        siteWith('phaser', { 'index.html': '<script src="phaser.js"></script><script src="entities.js"></script>' }),
      );
      const statics = await page.evaluate(() => Object.keys(PhaserEntities));
      const files = {
        'tsconfig.json': tsconfig({ types: ['phaser-entities/global'] }),
        'game.ts': fileIn(__dirname, 'global-types.ts'),
        'statics.ts': `const statics: Record<Exclude<keyof typeof PhaserEntities, 'prototype'>, 1> = {
          ${statics.map((key) => `${key}: 1`)} };`,
        'wrong.ts': 'hit(new Level().entities.add(new Level().add.sprite(0, 0, "rock"), []));',
      };
      expect(check('typescript', files)).toEqual([expect.stringMatching(/^wrong\.ts.*not assignable/)]);
    });

    test('are not seen by a project that imports the library', () => {
      const files = { 'tsconfig.json': tsconfig({}), 'game.ts': `${EXAMPLE}\nPhaserEntities.signal('Hurt');` };
      expect(check('module', files)).toEqual([expect.stringContaining("Cannot find name 'PhaserEntities'")]);
    });
  });

  test("the README's example compiles under strict TypeScript and runs, by webpack", async () => {
    run(folder, 'npx', 'webpack');
    await expectExampleToRun((file) => fileIn(folder, file));
  });

  test('a bundle of Component and EntityManager from the main entry runs with no Phaser, and is at most 23 kB', () => {
    writeFileSync(path.join(folder, 'small.mjs'), CORE_ONLY);
    writeFileSync(
      path.join(folder, 'small.cjs'),
      "module.exports = { mode: 'production', entry: './small.mjs', output: { filename: 'small.js' } };",
    );
    run(folder, 'npx', 'webpack', '--config', 'small.cjs');
    expectSmallBundle(path.join(folder, 'dist/small.js'));
  });

  test("the README's example runs on a plain page", async () => {
    const script = EXAMPLE.replace(/^import .*\n/gm, '').replaceAll(': number', '');
    const page = samplesOf('docs/installing.md', 'html')[0].replace(/\/\/ The README's.*/, () => script);
    await expectExampleToRun((file) => (file === 'index.html' ? page : fileIn(folder, file)));
  });

  test('/core compiles and runs in bare Node without Phaser, as an ES module and as CommonJS', () => {
    const server = path.join(folder, '../', `${path.basename(folder)}-server`);
    mkdirSync(path.join(server, 'node_modules'), { recursive: true });
    run(server, 'cp', '-r', path.join(folder, 'node_modules/phaser-entities'), 'node_modules');
    for (const file of ['a.mts', 'b.cts'])
      writeFileSync(path.join(server, file), samplesOf('docs/without-phaser.md', 'ts')[0]);
    tool(server, 'tsc', 'a.mts', 'b.cts', '--strict', '--module', 'node16', '--target', 'es2022');
    expect(existsSync(path.join(server, 'node_modules/phaser'))).toBe(false);
    expect(['a.mjs', 'b.cjs'].map((file) => run(server, process.execPath, file))).toEqual(['10\n', '10\n']);
  });

  test.each(Object.keys(PHASERS))('the type tests hold on Phaser %s, for a bundler and for Node', (version) => {
    const typed = path.join(folder, '../', `${path.basename(folder)}-types-${version}`);
    mkdirSync(path.join(typed, 'node_modules'), { recursive: true });
    run(typed, 'cp', '-r', path.join(folder, 'node_modules/phaser-entities'), 'node_modules');
    symlinkSync(path.join(ROOT, 'node_modules', PHASERS[version]), path.join(typed, 'node_modules/phaser'));
    for (const [file, module] of [
      ['a.ts', 'preserve'],
      ['b.mts', 'node16'],
      ['c.cts', 'node16'],
    ]) {
      copyFileSync(path.join(__dirname, 'types.ts'), path.join(typed, file));
      expect(
        tool(
          typed,
          'tsc',
          file,
          '--strict',
          '--skipLibCheck',
          '--declaration',
          '--module',
          module,
          '--target',
          'es2022',
        ),
      ).toBe('');
    }
  });
});

test.each(['3.90.0', '4'])(
  "the README's example runs by Vite with Phaser %s, and a bundle without the plugin stays small",
  async (phaser) => {
    const files = { 'src/main.ts': EXAMPLE, 'index.html': '<script type="module" src="/src/main.ts"></script>' };
    const folder = project(`vite-${phaser}`, files, tarball, `phaser@${phaser}`, 'vite@8');
    run(folder, 'npx', 'vite', 'build');
    await expectExampleToRun((file) => fileIn(path.join(folder, 'dist'), file));
    const assets = path.join(folder, 'dist/assets');
    expect(String(fileIn(assets, readdirSync(assets)[0])).match(FIELD_CODE)?.[0]).toBeUndefined();

    writeFileSync(path.join(folder, 'src/main.ts'), CORE_ONLY);
    writeFileSync(path.join(folder, 'vite.config.mjs'), 'export default { build: { modulePreload: false } };');
    run(folder, 'npx', 'vite', 'build');
    expectSmallBundle(path.join(assets, readdirSync(assets)[0]));
  },
  TEN_MINUTES,
);

describe.each(['5.4', '6', 'latest'])('on TypeScript %s', (version) => {
  const FLAGS = ['--strict', '--skipLibCheck', '--declaration', '--module', 'preserve', '--target', 'es2022'];
  const typeTests = ['types.ts', 'behaviour-types.ts', 'field-types.ts', 'collision-types.ts'];
  const released = RELEASED_FILES.filter((name) => name.endsWith('.ts'));
  let folder;
  beforeAll(() => {
    folder = project(`typescript-${version}`, {}, tarball, 'phaser@3.90.0', `typescript@${version}`);
    for (const name of [...typeTests, 'mistakes.ts']) copyFileSync(path.join(__dirname, name), path.join(folder, name));
    for (const name of released) copyFileSync(path.join(RELEASED, name), path.join(folder, 'src', name));
  }, TEN_MINUTES);

  test('the type tests hold, and the released programs compile', () => {
    expect(run(folder, 'npx', 'tsc', ...typeTests, ...released.map((name) => `src/${name}`), ...FLAGS)).toBe('');
  });

  test('the global PhaserEntities has its types', () => {
    copyFileSync(path.join(__dirname, 'global-types.ts'), path.join(folder, 'global-types.ts'));
    expect(run(folder, 'npx', 'tsc', 'global-types.ts', '--types', 'phaser-entities/global', ...FLAGS)).toBe('');
  });

  test('each mistake gets a message that a person can read', () => {
    const { stdout } = spawnSync('npx', ['tsc', 'mistakes.ts', ...FLAGS], { cwd: folder, encoding: 'utf8' });
    const wanted = String(fileIn(folder, 'mistakes.ts')).matchAll(/\/\/ says: (.*)/g);
    expect(stdout.split(/^mistakes\.ts/m).slice(1)).toEqual(
      Array.from(wanted, ([, words]) => expect.stringContaining(words)),
    );
  });
});
