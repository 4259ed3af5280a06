// Reads the tutorial's pages, and makes their changes as a reader does.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const ROOT = path.join(__dirname, '../..');

export const STARTER = path.join(ROOT, 'starter');
export const FINISHED = path.join(ROOT, 'demo/platformer');

/** The texts of a folder's files, by name. */
export const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), 'utf8')]));

/** Each part of a change must fit one place only, or a reader could not tell where it goes. */
export function applyChange(text, change) {
  for (const part of change.split(/^ \/\/ \.\.\.\n/m)) {
    const lines = part.slice(0, -1).split('\n');
    const without = (mark) => `\n${lines.flatMap((line) => (line[0] === mark ? [] : line.slice(1))).join('\n')}\n`;
    const pieces = `\n${text}`.split(without('+'));
    if (pieces.length !== 2) throw new Error(`This change fits ${pieces.length - 1} places:\n${part}`);
    text = pieces.join(without('-')).slice(1);
  }
  return text;
}

/** Each page's name and text, and the files of src/ once the reader has followed it. */
export function tutorialSteps() {
  const folder = path.join(ROOT, 'docs/tutorial');
  const pages = readdirSync(folder).filter((name) => /^\d.*\.md$/.test(name));
  let files = filesIn(path.join(STARTER, 'src'));
  return ['index.md', ...pages.sort()].map((page) => {
    const text = readFileSync(path.join(folder, page), 'utf8');
    files = { ...files };
    for (const [, language, block] of text.matchAll(/^```(ts|diff)\n(.*?)^```/gms)) {
      const [heading, name] = /^ ?\/\/ src\/(\S+)\n/.exec(block) ?? [];
      if (!name) throw new Error(`A block of ${page} names no file:\n${block}`);
      const code = block.slice(heading.length);
      files[name] = language === 'ts' ? code : applyChange(files[name], code);
    }
    return { page, text, files };
  });
}
