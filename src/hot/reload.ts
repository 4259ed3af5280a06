import { warn } from '../core/support/errors.js';

const KEY = 'phaser-entities:reload';

/** A reload of the page, whose reason is logged again afterwards, since a reload clears the console. */
export const reload = {
  isUnderWay: false,

  start(reason: string): void {
    if (this.isUnderWay) return;
    this.isUnderWay = true;
    warn(`The page reloads, since ${reason}.`);
    withStorage((storage) => storage.setItem(KEY, reason));
    location.reload();
  },

  explainLast(): void {
    withStorage((storage) => {
      const reason = storage.getItem(KEY);
      storage.removeItem(KEY);
      if (reason) warn(`The page has reloaded, since ${reason}.`);
    });
  },
};

/** A page may be denied its storage, and the game must run all the same. */
function withStorage(action: (storage: Storage) => void): void {
  try {
    action(sessionStorage);
  } catch {
    return;
  }
}
