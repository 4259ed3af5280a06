// The arena's one save. Each function returns what went wrong, in words for the player, or nothing if all went well.
import { EntitiesError, type Snapshot } from 'phaser-entities';

const KEY = 'phaser-entities-demo';
const BLOCKED = 'This browser does not let the page keep a saved game. Allow site data, and try again.';
const DAMAGED = 'The saved game is damaged, and cannot be loaded. Saving again will replace it.';

export function saveGame({ entities }: Phaser.Scene): string | undefined {
  try {
    localStorage.setItem(KEY, JSON.stringify(entities.snapshot()));
    return undefined;
  } catch (error) {
    console.warn('The game was not saved.', error);
    if (!(error instanceof DOMException)) return 'The game cannot be saved as it is now.';
    if (error.name !== 'QuotaExceededError') return BLOCKED;
    return "The game was not saved, because this browser's storage is full. Free some space, and try again.";
  }
}

export function loadGame({ entities }: Phaser.Scene): string | undefined {
  try {
    const text = localStorage.getItem(KEY);
    if (text === null) return 'There is no saved game yet. Pause to save one.';
    const save: Snapshot = JSON.parse(text);
    // A save without a hero would load, and leave nothing to play.
    if (!save.entities.some(({ prefab }) => prefab === 'hero')) return DAMAGED;
    entities.restore(save);
    return undefined;
  } catch (error) {
    console.warn('The game was not loaded.', error);
    if (error instanceof DOMException) return BLOCKED;
    const isNewer = error instanceof EntitiesError && error.code === 'newer-format';
    return isNewer ? 'The saved game is from a newer version of this demo, and cannot be loaded.' : DAMAGED;
  }
}
