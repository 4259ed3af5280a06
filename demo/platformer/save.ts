import * as Phaser from 'phaser';
import { addLabel } from './label';
import { Brief } from './puff';

const KEY = 'knight-save';
const MAPS = ['meadow', 'cave'];

export function saveGame(scene: Phaser.Scene, map: string) {
  attempt(scene, 'The game could not be saved', () => {
    localStorage.setItem(KEY, JSON.stringify({ map, snapshot: scene.entities.snapshot() }));
    tell(scene, 'Game saved');
  });
}

export function loadGame(scene: Phaser.Scene, map: string) {
  attempt(scene, 'The saved game could not be loaded', () => {
    const save = readSave();
    if (save?.map === map) scene.entities.restore(save.snapshot);
  });
}

export function forgetGame(scene: Phaser.Scene) {
  attempt(scene, 'The saved game could not be deleted', () => localStorage.removeItem(KEY));
}

export function savedMap() {
  try {
    return MAPS.find((map) => map === readSave()?.map);
  } catch {
    return undefined; // loadGame tells the player.
  }
}

function readSave() {
  return JSON.parse(localStorage.getItem(KEY) ?? 'null');
}

/** Storage can be full or switched off, and a save can be damaged. */
function attempt(scene: Phaser.Scene, failure: string, action: () => void) {
  try {
    action();
  } catch (error) {
    console.warn(error);
    tell(scene, failure);
  }
}

function tell(scene: Phaser.Scene, message: string) {
  scene.entities.add(addLabel(scene, 448, 90, message).setDepth(1), [Brief.with({ ms: 2500 })]);
}
