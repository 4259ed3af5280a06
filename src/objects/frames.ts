// Frames that are cut from a texture on demand. The name says where, so a save can cut one again in a new game.

export type Box = readonly [x: number, y: number, width: number, height: number];

export const nameOfCut = (box: Box): string => `cut:${box.join()}`;

/** Adds the frame of this name to the texture, if the name is that of a cut and the frame is not there yet. */
export function makeCut(texture: Phaser.Textures.Texture, name: unknown): void {
  if (typeof name !== 'string' || !/^cut:\d+(,\d+){3}$/.test(name) || texture.has(name)) return;
  const { firstFrame, frameTotal } = texture;
  texture.add(name, 0, ...(name.slice(4).split(',').map(Number) as unknown as Box));
  // It must not become the texture's default frame, nor be among those that animations are generated from.
  Object.assign(texture, { firstFrame, frameTotal });
  Object.defineProperty(texture.frames, name, { enumerable: false });
}
