// What the option `asDrawn` does: it makes game objects look as their Tiled objects do in the editor.
import { fail } from '../core/support/errors.js';
import { withFrameSize } from '../objects/body.js';
import { membersOf, parentOf, sortMembers } from '../objects/place.js';
import { TEXTURE } from '../objects/table/common.js';
import { classEntryOf } from '../objects/table/table.js';
import type { Drawing } from './object-reader.js';
import type { Point } from './projection.js';
import { frameOfTile } from './tile-image.js';

type Sprite = Phaser.GameObjects.Sprite;

/** An animation that is playing would replace the image in its next frame, so it is left to play. */
export function showTile(sprite: Sprite, { tile }: Drawing): void {
  if (!tile || !classEntryOf(sprite).properties.includes(TEXTURE[0]) || sprite.anims?.isPlaying) return;
  const { texture, name } = frameOfTile(sprite.scene.sys.textures, tile);
  withFrameSize(sprite, () => sprite.setTexture(texture.key, name));
}

export function showLayer(sprite: Sprite, opacity: number | undefined, { layer }: Drawing): void {
  if (opacity !== undefined && 'alpha' in sprite) sprite.alpha *= opacity;
  if (!('scrollFactorX' in sprite)) return;
  sprite.scrollFactorX *= layer.parallax.x;
  sprite.scrollFactorY *= layer.parallax.y;
}

/**
 * Tiled shows a layer unshifted when the middle of the view is at the map's parallax origin, and Phaser when the
 * camera has not scrolled. `shift` is the distance between those two, and is made up for here.
 */
export function shiftForParallax(sprite: Sprite, { layer }: Drawing, shift: Point): void {
  if (!('scrollFactorX' in sprite)) return;
  sprite.x += (1 - layer.parallax.x) * shift.x;
  sprite.y += (1 - layer.parallax.y) * shift.y;
}

/** Sorts a copy of a list that is in file order, lowest first. */
export function inDrawOrder<T extends { readonly drawing: Drawing }>(items: readonly T[]): T[] {
  return [...items].sort(({ drawing: a }, { drawing: b }) => {
    const { index, drawOrder, path } = a.layer;
    if (drawOrder !== 'topdown' && drawOrder !== 'index')
      fail('wrong-type', `The "draworder" of the layer "${path}" is "${drawOrder}". Use topdown or index.`);
    return index - b.layer.index || (drawOrder === 'topdown' ? a.anchorY - b.anchorY : 0);
  });
}

/**
 * Puts these sets of objects on top of the lists that draw them, in this order. The objects of one set keep their order.
 * No depth changes, so a prefab's own holds.
 */
export function stack(sets: readonly (readonly object[])[]): void {
  const ranks = new Map(sets.flatMap((set, i) => set.map((object) => [object, i])));
  for (const parent of new Set(sets.map(([first]) => parentOf(first)))) {
    if (parent) sortMembers(parent, (member) => ranks.get(member) ?? -1);
  }
}

/** Children are made after all of a map's own objects. This puts each one's just above it, where `spawn` has them. */
export function stackChildren(families: readonly (readonly [parent: object, children: readonly object[]])[]): void {
  for (const list of new Set(families.map(([parent]) => parentOf(parent)))) {
    if (!list) continue;
    const places = new Map<object, number>(membersOf(list).map((member, i) => [member, i]));
    for (const [parent, children] of families) {
      const place = places.get(parent);
      if (place !== undefined) for (const child of children) if (places.has(child)) places.set(child, place + 0.5);
    }
    sortMembers(list, (member) => places.get(member) as number);
  }
}
