import { type Trait, trait } from '../core/trait.js';
import { arcadeBodyOf, isDynamic } from '../prefabs/body.js';

/** A target that has a dynamic Arcade body. */
export const ArcadeBody: Trait<{ body: Phaser.Physics.Arcade.Body }> = trait('a dynamic Arcade body', (target) =>
  isDynamic(arcadeBodyOf(target)),
);
