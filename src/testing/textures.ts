import { at, expectArgument } from '../core/support/errors.js';
import { checkKeys } from '../core/support/spelling.js';
import { isObject } from '../core/support/values.js';
import type { TestTexture } from './types.js';

const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) > 0;
const isNames = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && value.every((name) => typeof name === 'string');

export function checkTextures(textures: unknown): void {
  expectArgument(isObject(textures), '"textures" must be an object of sizes by key', textures);
  for (const [key, texture] of Object.entries(textures)) {
    at(`textures / ${key}`, () => {
      expectArgument(isObject(texture), 'A texture must be { width, height, frames? }', texture);
      checkKeys('A texture', texture, ['width', 'height', 'frames']);
      for (const side of ['width', 'height'])
        expectArgument(isCount(texture[side]), `"${side}" must be a whole number above 0`, texture[side]);
      const { frames = 1 } = texture;
      expectArgument(isCount(frames) || isNames(frames), '"frames" must be a count above 0 or a list of names', frames);
    });
  }
}

/** Adds blank textures, each with its frames in one row. */
export function addTextures(game: Phaser.Game, textures: Readonly<Record<string, TestTexture>>): void {
  for (const [key, { width, height, frames = [] }] of Object.entries(textures)) {
    const names = typeof frames === 'number' ? Array.from({ length: frames }, (_, index) => index) : frames;
    const size = { width: width * Math.max(1, names.length), height };
    const texture = game.textures.addCanvas(key, Object.assign(document.createElement('canvas'), size));
    names.forEach((name, index) => texture?.add(name, 0, width * index, 0, width, height));
  }
}
