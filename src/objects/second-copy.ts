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

function isFromSecondCopy(cls: object): boolean {
  const prototype: object = Reflect.get(cls, 'prototype') ?? {};
  const [own] = families().find(([, ...methods]) => methods.every((name) => name in prototype)) ?? [];
  return typeof own === 'function' && cls !== own && !(prototype instanceof own);
}

/** A class's name for a message, which says so if the class comes from another Phaser. */
export function markSecondCopy(cls: object, name: string): string {
  return isFromSecondCopy(cls) ? `${name} ${MARK}` : name;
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
