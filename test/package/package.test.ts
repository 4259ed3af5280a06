import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { fileIn, PHASERS, ROOT, useChromium } from '../support/browser';
import { run, TEN_MINUTES, tool, useProjects } from '../support/projects';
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

  test('each mistake gets a message that a person can read', () => {
    const { stdout } = spawnSync('npx', ['tsc', 'mistakes.ts', ...FLAGS], { cwd: folder, encoding: 'utf8' });
    const wanted = String(fileIn(folder, 'mistakes.ts')).matchAll(/\/\/ says: (.*)/g);
    expect(stdout.split(/^mistakes\.ts/m).slice(1)).toEqual(
      Array.from(wanted, ([, words]) => expect.stringContaining(words)),
    );
  });
});
