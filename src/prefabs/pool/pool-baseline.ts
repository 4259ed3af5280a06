import type { EntityRecord } from '../../core/internal.js';
import { classNames } from '../../core/support/errors.js';
import { isMatter } from '../../objects/body.js';
import { findClaim, tweensOf } from '../../objects/claims.js';
import { FieldBackup } from '../../objects/field-backup.js';
import { classEntryOf } from '../../objects/table/table.js';
import { endTween, targetsOf, type TweenOrChain } from '../../objects/tweens.js';
import { Phaser } from '../../phaser.js';
import { GameObjectBaseline } from './game-object-baseline.js';
import type { SlowClaims } from './slow-claims.js';

/** Why an object can never be reused, and what to do about it. */
export interface Flaw {
  readonly reason: string;
  readonly mend: string;
}

/** An object as `create` left it, so that a pool can tell whether it can have another life, and give it one. */
export class PoolBaseline {
  readonly flaw: Flaw | undefined;
  private readonly object: object;
  private readonly gameObject: GameObjectBaseline | undefined;
  private readonly plainFields: FieldBackup | undefined;
  /** The object, and a Container's children. */
  private readonly objects: readonly object[];
  private targets: Set<object> | undefined = undefined;

  /** `companions` are what `create` made beside the object. An emitter or a collider among them stays for each life. */
  constructor(
    record: EntityRecord,
    private readonly scene: Phaser.Scene,
    private readonly companions: readonly object[],
    hasParts: boolean,
  ) {
    const object = (this.object = record.target);
    this.gameObject = object instanceof Phaser.GameObjects.GameObject ? new GameObjectBaseline(object) : undefined;
    this.plainFields = this.gameObject ? undefined : new FieldBackup([object], true);
    this.objects = this.gameObject?.all().map((baseline) => baseline.object) ?? [object];
    this.flaw = this.findFlaw(record, hasParts);
  }

  /**
   * Ends the tweens that are the object's alone. Returns why it cannot be reused, if that is so. The slow claims are
   * given only when it is about to be.
   */
  cutLoose(slowClaims?: SlowClaims): string | undefined {
    let isShared = false;
    for (const tween of this.tweens()) {
      if (targetsOf(tween).every(this.isTarget)) endTween(tween);
      else isShared = true;
    }
    const reason = this.flaw?.reason ?? this.gameObject?.findChange();
    if (reason) return reason;
    const claim = isShared ? 'a shared tween' : this.findClaim(slowClaims);
    return claim && `${claim} held it`;
  }

  /** Whether a tween or a timeline is yet to move a Matter object. Once that is destroyed, writing its `x` throws. */
  mustOutliveTween(slowClaims: SlowClaims): boolean {
    const moved = this.objects.filter(isMatter);
    const isOnTimeline = (object: object): unknown => slowClaims.on(object)?.some(({ what }) => what === 'a timeline');
    return moved.length > 0 && (this.tweens().some((tween) => !tween.isFinished()) || moved.some(isOnTimeline));
  }

  putAway(): void {
    this.gameObject?.putAway();
  }

  bringBack(): void {
    this.gameObject?.bringBack();
    this.plainFields?.restore();
  }

  private readonly isTarget = (target: object): boolean => {
    this.targets ??= new Set([
      this.object,
      ...(this.gameObject?.all().flatMap((baseline) => baseline.targets()) ?? []),
    ]);
    return this.targets.has(target) || target === (this.object as Phaser.GameObjects.GameObject).data?.values;
  };

  private tweens(): readonly TweenOrChain[] {
    return tweensOf(this.scene, this.isTarget);
  }

  private findClaim(slowClaims?: SlowClaims): string | undefined {
    for (const object of this.objects) {
      const claim =
        findClaim(object, this.scene) ??
        slowClaims?.on(object)?.find(({ claimant }) => !this.companions.includes(claimant))?.what;
      if (claim) return claim;
    }
    return undefined;
  }

  private findFlaw({ bindings, isGameObject }: EntityRecord, hasParts: boolean): Flaw | undefined {
    const unknown = isGameObject ? this.objects.find((object) => !classEntryOf(object).isWhole) : undefined;
    if (unknown) {
      return { reason: `no ${classNames.of(unknown.constructor)} can be made as new`, mend: 'Leave "pool" out.' };
    }
    if (bindings.length > 0) return { reason: 'its create adds components', mend: 'List them in "components".' };
    if (hasParts) return { reason: 'its create spawns entities', mend: 'Spawn them in onBind.' };
    const isTween = (other: object): boolean =>
      other instanceof Phaser.Time.Timeline ||
      (other instanceof Phaser.Tweens.BaseTween && targetsOf(other as TweenOrChain).some(this.isTarget));
    if (this.companions.some(isTween)) {
      return { reason: 'its create starts a tween', mend: 'Start it in onBind, with scope.tween.' };
    }
    const claim = this.findClaim();
    if (!claim || claim === 'a camera') return undefined;
    return { reason: `its create ties it to ${claim}`, mend: 'Leave "pool" out.' };
  }
}
