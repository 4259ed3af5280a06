import { type Claim, findSlowClaims } from '../../objects/claims.js';

/** The claims that take a walk through the scene to find. All of a scene's pools share one walk in each frame. */
export class SlowClaims {
  private claims: Map<unknown, Claim[]> | undefined = undefined;

  constructor(private readonly scene: Phaser.Scene) {}

  on(object: object): readonly Claim[] | undefined {
    return (this.claims ??= findSlowClaims(this.scene)).get(object);
  }

  forget(): void {
    this.claims = undefined;
  }
}
