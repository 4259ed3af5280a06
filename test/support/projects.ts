// Projects of a user's own, outside the checkout, with the packed library installed.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from './browser';

export const TEN_MINUTES = 600_000;

/** Runs a command and returns what it printed. Throws, with its output, if it fails. */
export function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed in ${cwd}:\n${stdout}${stderr}`);
  return stdout;
}

/** Runs one of the checkout's own tools. */
export const tool = (cwd, name, ...args) => run(cwd, path.join(ROOT, 'node_modules/.bin', name), ...args);

/** Writes files, given by their paths, into a folder. */
export function writeFiles(folder, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }
}

/**
 * Builds and packs the library before the tests of a file, and removes their projects afterwards. `tarball` is the
 * packed library's path. `project(name, files, ...installs)` makes a folder in `base`, and installs those packages there.
 */
export function useProjects() {
  const base = mkdtempSync(path.join(tmpdir(), 'phaser-entities-'));
  const { name, version } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  beforeAll(() => void run(ROOT, 'npm', 'pack', '--pack-destination', base), TEN_MINUTES);
  afterAll(() => rmSync(base, { recursive: true, force: true }));

  return {
    base,
    tarball: path.join(base, `${name}-${version}.tgz`),
    project(folderName, files, ...installs) {
      const folder = path.join(base, folderName);
      mkdirSync(path.join(folder, 'src'), { recursive: true });
      writeFiles(folder, { 'package.json': '{}', ...files });
      run(folder, 'npm', 'install', '--prefer-offline', ...installs);
      return folder;
    },
  };
}
