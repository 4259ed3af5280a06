import { fail } from '../../core/support/errors.js';
import { findRunner, setRunner } from '../runner.js';
import { standInForCanvas } from './canvas.js';
import { standInForFonts } from './fonts.js';
import { standInForImages } from './images.js';
import type { Require } from './node.js';
import { ProjectFiles } from './project-files.js';
import { serveRequests } from './requests.js';

/** A runner's hooks. A script that is no test has none. */
export type Hooks = Partial<Record<'beforeEach' | 'afterEach' | 'afterAll', (action: () => void) => void>>;

/** Runs every clean-up, last first, and then throws the first failure. */
function runAll(cleanUps: (() => void)[]): void {
  const errors: unknown[] = [];
  for (const cleanUp of cleanUps.splice(0).reverse()) {
    try {
      cleanUp();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
}

function joinRunner(require: Require, hooks: Hooks): void {
  // This is taken now, before a test can put fake timers in its place.
  const { setTimeout } = require('node:timers');
  // A runner that does not isolate files runs the set-up for each, and loads the library only once.
  const beforeTest = findRunner()?.beforeTest ?? new Set();
  const ofFile: (() => void)[] = [];
  let cleanUps = ofFile;

  setRunner({
    beforeTest,
    atEnd: (cleanUp) => void cleanUps.push(cleanUp),
    pause: () => new Promise((resolve) => setTimeout(resolve, 1)),
  });
  hooks.beforeEach?.(() => {
    if (cleanUps === ofFile) cleanUps = [];
    for (const action of beforeTest) action();
  });
  hooks.afterEach?.(() => {
    const ofTest = cleanUps;
    cleanUps = ofFile;
    if (ofTest !== ofFile) runAll(ofTest);
  });
  hooks.afterAll?.(() => runAll(ofFile));
}

/** Readies the DOM for Phaser's import, and has the runner end what each test began. */
export function setUp(require: Require, hooks: Hooks): void {
  if (typeof document === 'undefined') {
    fail(
      'not-loaded',
      "Phaser needs a DOM, and this test has none. In Vitest, install jsdom and set environment: 'jsdom'. In Jest, install jest-environment-jsdom and set testEnvironment: 'jsdom'.",
    );
  }
  const files = new ProjectFiles(require);
  standInForCanvas();
  standInForFonts();
  standInForImages(files);
  serveRequests(files);
  joinRunner(require, hooks);
}
