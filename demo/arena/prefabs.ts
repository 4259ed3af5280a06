import { prefab } from 'phaser-entities';
import { Spin } from '../basics/components/spin';
import { Bullet } from './components/bullet';
import { Chase } from './components/chase';
import { Dash } from './components/dash';
import { Flinch } from './components/flinch';
import { Foe } from './components/foe';
import { Gate } from './components/gate';
import { Health } from './components/health';
import { Hostile } from './components/hostile';
import { Mover } from './components/mover';
import { Pickup } from './components/pickup';
import { Pilot } from './components/pilot';

const sprite = (key: string, depth: number) => (scene: Phaser.Scene) =>
  scene.physics.add.sprite(0, 0, key).setDepth(depth);

const Hero = prefab('hero', {
  create: sprite('hero', 4),
  components: [
    Pilot,
    Mover.with({ speed: 270, radius: 13 }),
    Health.with({ grace: 900 }),
    Flinch.with({ colour: 0x6ff3ff, shake: 0.008 }),
  ],
});

const Grunt = prefab('grunt', {
  create: sprite('grunt', 3),
  components: [Foe, Chase, Health.with({ max: 2 }), Mover.with({ speed: 115 }), Flinch.with({ colour: 0xff5c8a })],
  pool: 40,
});
// foes.json has more variants.
const Dasher = Grunt.variant('dasher', {
  create: sprite('dasher', 3),
  components: [Dash, Foe.with({ points: 20 }), Flinch.with({ colour: 0xffb03a })],
});

export const Bolt = prefab('bolt', { create: sprite('bolt', 2), components: [Bullet], pool: 60 });
const Spit = Bolt.variant('spit', { create: sprite('spit', 2), components: [Hostile, Bullet.with({ speed: 230 })] });

const pickups = Object.entries({
  shield: Pickup.with({ gives: 'Shield' }),
  rapid: Pickup.with({ gives: 'RapidFire' }),
  flame: Pickup.with({ gives: 'FireShots' }),
  heart: Pickup.with({ heals: 2 }),
}).map(([key, pickup]) => prefab(key, { create: sprite(key, 1), components: [pickup] }));

// The level makes the gates again, so a save need not.
const GatePrefab = prefab('gate', {
  create: (scene) => scene.add.sprite(0, 0, 'gate'),
  components: [Gate, Spin.with({ degreesPerSecond: 50 })],
  save: false,
});

const Ring = prefab('ring', { create: (scene) => scene.add.image(0, 0, 'ring').setTint(0xff4d4d) });

export const PREFABS = [Hero, Grunt, Dasher, Bolt, Spit, Ring, GatePrefab, ...pickups];
