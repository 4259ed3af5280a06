import { existsSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { PARTLY_KNOWN, SETTERS } from '../objects/left-out';
import { RELEASED, RELEASED_FILES } from '../support/released';
import { PAGES, samplesOf, textOf } from '../support/samples';
import { tutorialSteps } from '../support/tutorial';

const ROOT = path.join(__dirname, '../..');
const PRELUDE = `import * as Phaser from 'phaser';
import { ArcadeBody, Component, EntitiesError, EntitiesPlugin, type Entity, field, Positioned, prefab, Prefabs, Registry, type Routine, type Scope, signal, StateMachine, timer, wait } from 'phaser-entities';
import { Dead, Grunt, Health, Hurts, Mover, Poison, sprite, walls, water } from './cast';`;

/** The compiler's complaints about these files and these texts, which count as files of this folder. */
function compile(files, texts = {}) {
  const entry = (name) => [path.join(ROOT, `src/${name}.ts`)];
  const paths = {
    'phaser-entities': entry('index'),
    'phaser-entities/core': entry('core'),
    'phaser-entities/inspector': entry('inspector/index'),
    'phaser-entities/testing': entry('testing/index'),
    'phaser-entities/schema': entry('schema/index'),
    'phaser-entities/hot': entry('hot/index'),
    'phaser-entities/vite': entry('bundlers/vite'),
    'phaser-entities/webpack': entry('bundlers/webpack'),
    // The package tests run the samples on Vitest itself. What they use of it has the same types in Jest.
    vitest: [path.join(ROOT, 'node_modules/@jest/globals')],
  };
  const { options } = ts.convertCompilerOptionsFromJson(
    {
      strict: true,
      skipLibCheck: true,
      target: 'es2022',
      module: 'esnext',
      moduleResolution: 'bundler',
      types: [],
      paths,
    },
    ROOT,
  );
  const virtual = new Map(Object.entries(texts).map(([name, text]) => [path.join(__dirname, name), text]));
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => virtual.get(path.normalize(name)) ?? readFile(name);
  const program = ts.createProgram([...files, ...virtual.keys()], options, host);
  const own = program
    .getSourceFiles()
    .filter(({ fileName }) => !/\/(src|node_modules)\//.test(fileName.slice(ROOT.length)));
  const problems = own.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  return problems.map((problem) => ts.formatDiagnostic(problem, host));
}

/** A sample with imports of its own is a whole module, unless it goes on as a fragment that uses `this`. */
function asModule(text) {
  const [imports] = /^(import .*\n)*/.exec(text);
  if (imports && !/^this\./m.test(text)) return text;
  return `${imports || PRELUDE}\nexport async function sample(this: Phaser.Scene) {\n${text.slice(imports.length)}}`;
}

test('the TypeScript samples compile, a fragment as the body of a method of a scene', () => {
  const samples = PAGES.flatMap((page) =>
    samplesOf(page, 'ts').map((text, i) => [`${path.basename(page)}-${i}.ts`, asModule(text)]),
  );
  expect(samples.length).toBeGreaterThan(15);
  const wrong = `${PRELUDE}\nHealth.with({ mxa: 1 });`;
  expect(compile([], { ...Object.fromEntries(samples), 'wrong.ts': wrong })).toEqual([
    expect.stringContaining('wrong.ts'),
  ]);
});

test('the demo and the type tests compile', () => {
  expect(
    compile(
      [
        'demo/main.ts',
        'demo/arena/on-demand/nova.ts',
        'test/package/types.ts',
        'test/package/behaviour-types.ts',
        'test/package/field-types.ts',
        'test/package/collision-types.ts',
      ].map((name) => path.join(ROOT, name)),
    ),
  ).toEqual([]);
});

test('the released programs and type tests compile', () => {
  const files = RELEASED_FILES.filter((name) => name.endsWith('.ts')).map((name) => path.join(RELEASED, name));
  expect([files.length, compile(files)]).toEqual([5, []]);
});

test('the JavaScript and JSON samples parse', () => {
  const parse = (text, fileName) => ts.transpileModule(text, { fileName, reportDiagnostics: true }).diagnostics;
  expect(PAGES.flatMap((page) => samplesOf(page, 'js')).flatMap((text) => parse(text, 'sample.js'))).toEqual([]);
  const kinds = PAGES.flatMap((page) => samplesOf(page, 'json')).map((text) => typeof JSON.parse(text));
  expect(new Set(kinds)).toEqual(new Set(['object']));
});

test('every error code is listed, and no other', () => {
  const codes = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
  const listed = codes(textOf('docs/errors.md'), /^\| `([a-z-]+)`/gm);
  expect(listed).toEqual(codes(textOf('src/core/support/errors.ts'), /^ {2}\| '([a-z-]+)'/gm));
  expect(listed).toContain('unknown-prop');
});

test('links lead to files, and the README links to every page', () => {
  const linksOf = (page) =>
    Array.from(textOf(page).matchAll(/\]\((?!http)([^)#]+)/g), (match) =>
      path.posix.join(path.posix.dirname(page), match[1]),
    );
  const pages = [...PAGES, ...tutorialSteps().map(({ page }) => `docs/tutorial/${page}`)];
  expect(pages.flatMap(linksOf).filter((target) => !existsSync(path.join(ROOT, target)))).toEqual([]);
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test('the manual repeats what pools and saves leave out, and no more', () => {
  const rows = Array.from(
    textOf('docs/game-objects.md').matchAll(/^\| (`[^|]+)\|([^|]+)\|/gm),
    ([, names, reason]) => ({
      names: names.replace(/[`,]/g, '').trim(),
      reason: reason.trim(),
    }),
  );
  expect(rows).toEqual([...PARTLY_KNOWN, ...SETTERS].map(({ names, reason }) => ({ names, reason })));
});
