import { type Trait, trait } from '../core/internal.js';
import { arcadeBodyOf, isDynamic } from './body.js';

/** A target that has a dynamic Arcade body. */
export const ArcadeBody: Trait<{ body: Phaser.Physics.Arcade.Body }> = trait('a dynamic Arcade body', (target) =>
  isDynamic(arcadeBodyOf(target)),
);
