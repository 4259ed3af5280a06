import { isPlain } from '../core/support/values.js';
import { Phaser } from '../phaser.js';
import { originOf } from './second-copy.js';

/** Whether Phaser updates and ends this object by itself, though it is no game object. */
export function drives(target: object): boolean {
  return [Phaser.Scene, Phaser.Cameras.Scene2D.BaseCamera, Phaser.Tweens.BaseTween, Phaser.Time.Timeline].some(
    (cls) => target instanceof cls,
  );
}

/** In `phaser.min.js` nearly every class is called `initialize`, so this looks for the class in Phaser's namespaces. */
export function nameOfClass(cls: { name: string }): string {
  const namespaces = new Map<object, string[]>([[Phaser, []]]);
  for (const [namespace, path] of namespaces) {
    for (const [key, member] of Object.entries(namespace)) {
      // `Physics.Arcade.Sprite` becomes `Arcade.Sprite`, and `GameObjects.Sprite` just `Sprite`.
      if (member === cls) return cls.name?.endsWith(key) ? cls.name : [...path.slice(1), key].join('.');
      if (/^[A-Z]/.test(key) && isPlain(member) && !namespaces.has(member)) namespaces.set(member, [...path, key]);
    }
  }
  return cls.name && cls.name + originOf(cls);
}
