import { pluginsOf } from '../phaser.js';

type GameObject = Phaser.GameObjects.GameObject;

/** Makes an object take no input. Phaser would leave its hand cursor showing until the pointer left another object. */
export function stopInput(object: GameObject): void {
  const { input } = object;
  const plugin = pluginsOf(object.scene).input;
  if (!input || !plugin) return;
  plugin.disable(object);
  const hovered = Object.values((plugin as unknown as { _over: Record<number, GameObject[]> })._over).flat();
  if (input.cursor && !hovered.some((other) => other.input?.cursor)) {
    (plugin.manager as unknown as { resetCursor(input: object): void }).resetCursor(input);
  }
}
