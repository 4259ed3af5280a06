// A game and the library can each get a Phaser of their own, whose classes then fail each other's `instanceof`.
import { warn } from '../core/support/errors.js';
import { Phaser } from '../phaser.js';

const MARK = 'from a second copy of Phaser';
const MEND =
  'The game and phaser-entities must import the same Phaser. In tests, list \'phaser-entities/testing/setup\' among the set-up files. In a bundle, point "phaser" at one file with an alias, and see that "npm ls phaser" shows one version.';

/** The classes that the library tells objects by, each with methods that only that class and its subclasses have. */
function families(): [cls: unknown, ...methods: string[]][] {
  const { GameObject, Group, Layer } = Phaser.GameObjects;
  return [
    [Layer, 'addChildCallback', 'willRender'],
    [GameObject, 'addToUpdateList', 'willRender'],
    [Group, 'getFirstDead', 'createFromConfig'],
    [Phaser.Game, 'headlessStep'],
    [Phaser.Math.Vector2, 'normalizeRightHand', 'setToPolar'],
    [Phaser.Tilemaps.Tilemap, 'createBlankLayer'],
    [Phaser.Tweens.BaseTween, 'completeAfterLoop'],
    [Phaser.Cameras.Scene2D.BaseCamera, 'centerOnX', 'getWorldPoint'],
  ];
}

/** Phaser's `Scene` has only an `update` method, so it is told by its name too. */
function isScene(prototype: object): boolean {
  const base: object | null = Object.getPrototypeOf(prototype);
  if (base && Object.getPrototypeOf(base)) return isScene(base);
  return (
    prototype.constructor?.name === 'Scene' &&
    Object.getOwnPropertyNames(prototype).sort().join() === 'constructor,update'
  );
}

/** Whether this is a class of another Phaser, or extends one. */
export function isFromSecondCopy(cls: unknown): boolean {
  const prototype: object | undefined = typeof cls === 'function' ? cls.prototype : undefined;
  if (!prototype) return false;
  const own = isScene(prototype)
    ? Phaser.Scene
    : families().find(([, ...methods]) => methods.every((name) => name in prototype))?.[0];
  return typeof own === 'function' && cls !== own && !(prototype instanceof own);
}

/** The words that follow the name of such a class in a message. */
export function originOf(cls: unknown): string {
  return isFromSecondCopy(cls) ? ` ${MARK}` : '';
}

/** Adds the mend to a message that names such a class. */
export function withSecondCopyMend(message: string): string {
  return message.includes(MARK) && !message.includes(MEND) ? `${message} ${MEND}` : message;
}

const warned = new WeakSet<object>();

/** Much would go wrong with no error in such a game, such as pools and saves. It is not refused, as some of it works. */
export function warnOfSecondCopy(game: object): void {
  if (game instanceof Phaser.Game || warned.has(game)) return;
  warned.add(game);
  warn(`This game is ${MARK}, so rules, pools and saves do not know its objects. ${MEND}`);
}
