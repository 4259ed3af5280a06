import { ArcadeBody, prefab, type Scope, StateMachine, wait } from 'phaser-entities';
import { Hazard } from './hazard';
import { Health, Hurt } from './health';
import { Player } from './player';

export class Slime extends StateMachine.define('Slime', {
  states: ['patrol', 'crouch', 'leap', 'stunned'],
  on: ArcadeBody,
  depends: [Health, Hazard],
  props: { speed: 40, range: 80 },
  state: { home: 0, direction: -1 },
}) {
  onBind() {
    this.home = this.entity.x;
    this.scope.on(Hurt, () => this.go('stunned'));
  }

  update() {
    this.entity.getComponent(Hazard).enabled = !this.is('stunned');
  }

  patrol(scope: Scope) {
    this.entity.play('slime-creep');
    scope.tick(() => {
      const toHome = this.home - this.entity.x;
      if (Math.abs(toHome) > this.range) this.direction = Math.sign(toHome);
      this.move(this.speed);
      if (this.timeInState > 800 && Math.abs(this.toHero()) < 130) this.go('crouch');
    });
  }

  *crouch() {
    this.direction = this.toHero() < 0 ? -1 : 1;
    this.move(0);
    yield* wait.anim('slime-crouch');
    this.go('leap');
  }

  *leap() {
    this.entity.play('slime-leap').body.setVelocityY(-400);
    this.move(170);
    yield* wait.ms(100);
    yield* wait.until(() => this.entity.body.blocked.down);
    this.go('patrol');
  }

  *stunned() {
    this.entity.play('slime-stunned').body.setVelocity(this.toHero() < 0 ? 60 : -60, -200);
    yield* wait.ms(600);
    this.go('patrol');
  }

  private move(speed: number) {
    this.entity.setFlipX(this.direction < 0).body.setVelocityX(this.direction * speed);
  }

  /** How far to the right the hero is, or Infinity if he is not on this floor. */
  private toHero() {
    const hero = this.entities.find(Player)?.entity;
    return hero && Math.abs(hero.y - this.entity.y) < 48 ? hero.x - this.entity.x : Infinity;
  }
}

export const slimePrefab = prefab('slime', {
  create: (scene) => scene.physics.add.sprite(0, 0, 'slime').setSize(22, 18).setOffset(5, 14),
  components: [Slime, Health.with({ max: 2, safeTime: 250 })],
});
