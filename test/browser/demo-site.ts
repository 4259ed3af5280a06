import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileIn, ROOT } from '../support/browser';

export const demoFolder = (phaser) => path.join(ROOT, 'build', `demo-on-${phaser}`);

/** Builds the demo as `npm run build:demo` does, on this package of Phaser, once in each run of Jest. */
export function buildDemo(phaser) {
  const args = ['run', 'build:demo', '--', '--env', `phaser=${phaser}`, '--output-path', demoFolder(phaser)];
  const run = `${process.pid} ${performance.timeOrigin}`;
  if (String(fileIn(demoFolder(phaser), 'run.txt')) !== run) {
    execFileSync('npm', args, { cwd: ROOT });
    writeFileSync(path.join(demoFolder(phaser), 'run.txt'), run);
  }
  return (name) => fileIn(demoFolder(phaser), name);
}
