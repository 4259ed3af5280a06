// Players keep their saves. Every release must pass these tests with no file of this folder edited.
// The JSON files are what `snapshot` and `snapshotEntity` wrote in the first release of format 2. They ran on Phaser
// 3.90, but for `objects-phaser-4.json`. What a later release adds to saves gets files of its own.
import { readFileSync } from 'node:fs';

export const readSave = (name) => readFileSync(`${__dirname}/${name}.json`, 'utf8');
