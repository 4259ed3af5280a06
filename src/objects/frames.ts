// Frames that are cut from a texture on demand. The name says where, so a save can cut one again in a new game.

export type Box = readonly [x: number, y: number, width: number, height: number];

export const nameOfCut = (box: Box): string => `cut:${box.join()}`;

/** Adds the frame of this name to the texture, if the name is that of a cut and the frame is not there yet. */
export function makeCut(texture: Phaser.Textures.Texture, name: unknown): void {
  if (typeof name !== 'string' || !/^cut:\d+(,\d+){3}$/.test(name) || texture.has(name)) return;
  const { firstFrame } = texture;
  texture.add(name, 0, ...(name.slice(4).split(',').map(Number) as unknown as Box));
  // Phaser makes the first frame that is added the default, which would change what the game's own images show.
  texture.firstFrame = firstFrame;
}
