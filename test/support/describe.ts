// Everything about a game object that a game could notice, read by reflection and so apart from the library's table.
import * as Phaser from 'phaser';
import { isInWorld, listenerCounts } from './game';

/** Links back to the scene, drawing surfaces, ids, and what Phaser works out anew whenever it needs it. */
const SKIPPED = new Set([
  ...['scene', 'displayList', 'parentContainer', 'world', 'parent', 'gameObject', 'animationManager', 'textureManager'],
  ...['systems', '_events', '_eventsCount', '_sysEvents', 'renderer', 'sortChildrenFlag'],
  ...[
    'canvas',
    'context',
    'fillCanvas',
    'fillContext',
    'fillPattern',
    '_textureKey',
    'id',
    'fontData',
    'fromAtlas',
    '_displayTextureKey',
    'selfShadow',
  ],
  ...['dirty', '_dirty', '_tempLine', '_tempVec2', '_bounds', 'localTransform', 'tempTransformMatrix', 'fillPathCache'],
  ...['first', 'last', 'next', 'previous', '_sortKey'],
]);

function keysOf(value) {
  const keys = new Set();
  for (const key in value) keys.add(key);
  // Matter defines `x` and its kin on the object itself, where they are not listed.
  return [...keys, ...['x', 'y', 'rotation'].filter((key) => key in value)].sort();
}

function describeValue(value, path, skip) {
  if (typeof value === 'number')
    return Number.isFinite(value) ? Number(value.toPrecision(9).replace(/.*e-\d\d+/, 0)) + 0 : value;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (path.includes(value)) return 'a cycle';
  // Text and its kin draw a texture of their own, under a new key each time.
  if (value instanceof Phaser.Textures.Texture) return /^[a-z]+$/.test(value.key ?? '') ? value.key : 'its own';
  if (value instanceof Phaser.Textures.Frame) return [describeValue(value.texture, path, skip), value.name];
  if (value instanceof Phaser.Animations.Animation) return value.key;
  if (value instanceof Phaser.Animations.AnimationFrame) return value.index;
  if (value instanceof Phaser.Data.DataManager) {
    return value.count > 0 || value.freeze ? describeValue([value.getAll(), value.freeze], path, skip) : undefined;
  }
  const inner = [...path, value];
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return Array.from(value, (item) => describeValue(item, inner, skip));
  const fields = {};
  for (const key of keysOf(value)) {
    if (SKIPPED.has(key) || skip.includes(key) || (key.startsWith('debug') && 'body' in value)) continue;
    const isMethod = typeof value[key] === 'function' && !/callback$|^\d/i.test(key);
    if (isMethod || value[key] === undefined || value[key] === null) continue;
    fields[key] = describeValue(value[key], inner, skip);
  }
  return fields;
}

export function describeObject(object, skip = []) {
  const { scene, body } = object;
  // A BitmapText measures itself when it is asked for its size.
  void object.width;
  return {
    ...describeValue(object, [], skip),
    // A DataManager listens for `destroy`, and an empty one is as good as none.
    listeners: {
      ...listenerCounts(object)[0],
      destroy: object.listenerCount('destroy') - Number(Boolean(object.data)),
    },
    isListed: object.displayList === scene.children,
    isInWorld: Boolean(body) && body.enable !== false && isInWorld(scene, body),
  };
}

/** The paths at which two descriptions differ, with both values. */
export function differences(a, b, path = '') {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) {
    const isSame = Object.is(a, b) || (typeof a === 'number' && Math.abs(a - b) < 1e-6 * Math.max(1, Math.abs(a)));
    return isSame ? [] : [`${path}: ${JSON.stringify(a)} against ${JSON.stringify(b)}`];
  }
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].flatMap((key) =>
    differences(a[key], b[key], `${path}.${key}`),
  );
}
