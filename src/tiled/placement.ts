// Gives a game object the name, size and place of its Tiled object.
import type { Fields } from '../core/support/values.js';
import { resize, withFrameSize } from '../objects/body.js';
import { rotate } from './projection.js';
import type { TiledObject } from './types.js';

type Sprite = Phaser.GameObjects.Sprite;

/** `resizes` is the option `resize`. */
export function placeObject(target: Fields, object: TiledObject, resizes: boolean | undefined): void {
  const { name, x, y, width, height, angle, flipX, flipY, visible } = object;
  const sprite = target as unknown as Sprite;
  if (name) target.name = name;
  if (resizes === undefined) sizeByDefault(sprite, object);
  else if (resizes && width > 0 && height > 0) size(sprite, width, height);
  for (const [key, value] of Object.entries({ angle, flipX, flipY, visible })) if (key in target) target[key] = value;

  const { originX = 0.5, originY = 0.5, displayWidth = 0, displayHeight = 0 } = sprite;
  const origin = rotate({ x: (originX - 0.5) * displayWidth, y: (originY - 0.5) * displayHeight }, angle);
  target.x = x + origin.x;
  target.y = y + origin.y;
}

function sizeByDefault(sprite: Sprite, { width, height, tile }: TiledObject): void {
  if (sprite.type === 'Zone' && width > 0 && height > 0) resize(sprite, width, height);
  else if (tile && sprite.width > 0 && sprite.height > 0) sprite.setDisplaySize?.(width, height);
}

/** What is made to fill any area takes the size itself. A picture is stretched. */
function size(sprite: Sprite, width: number, height: number): void {
  const hasSize = sprite.width > 0 && sprite.height > 0;
  if (!sprite.setDisplaySize) {
    if ('width' in sprite && 'height' in sprite) Object.assign(sprite, { width, height });
  } else if (sprite.type === 'Zone') {
    resize(sprite, width, height);
  } else if (
    ['TileSprite', 'NineSlice', 'Rectangle'].includes(sprite.type) ||
    (sprite.type === 'Container' && !hasSize)
  ) {
    withFrameSize(sprite, () =>
      resize(sprite, width / Math.abs(sprite.scaleX || 1), height / Math.abs(sprite.scaleY || 1)),
    );
  } else if (hasSize) {
    sprite.setDisplaySize(width, height);
  }
}
