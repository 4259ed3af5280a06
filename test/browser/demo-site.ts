import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { fileIn, ROOT } from '../support/browser';

export const demoFolder = (phaser) => path.join(ROOT, 'build', `demo-on-${phaser}`);

/** Builds the demo as `npm run build:demo` does, on this package of Phaser. */
export function buildDemo(phaser) {
  const args = ['run', 'build:demo', '--', '--env', `phaser=${phaser}`, '--output-path', demoFolder(phaser)];
  execFileSync('npm', args, { cwd: ROOT });
  return (name) => fileIn(demoFolder(phaser), name);
}
