import * as Phaser from 'phaser';
import { Bullet } from './components/bullet';
import { FitWindow } from './components/fit-window';
import { Foe } from './components/foe';
import { Health } from './components/health';
import { Hostile } from './components/hostile';
import { Mover } from './components/mover';
import { Pickup } from './components/pickup';
import { Pilot } from './components/pilot';
import { Score } from './components/score';
import { Sparks } from './components/sparks';
import { Waves } from './components/waves';
import { NAMED } from './named';
import { Bolt, PREFABS } from './prefabs';

export class Arena extends Phaser.Scene {
  constructor() {
    super('arena');
  }

  preload(): void {
    this.load.image('tiles', 'levels/tiles.png');
    this.load.tilemapTiledJSON('arena', 'levels/arena.tmj');
    this.load.tiledObjects('arena', 'levels/arena.tmj');
    this.load.json('foes', 'foes.json');
    this.entities.registry.addLoader((name) => import(`./on-demand/${name.toLowerCase()}.ts`));
    this.load.components('Nova');
  }

  create({ menu }: { menu: boolean }): void {
    const { entities } = this;
    for (const cls of NAMED) entities.registry.add(cls);
    entities.prefabs.add(...PREFABS);
    entities.prefabs.addJSON(this.cache.json.get('foes'));
    entities.prewarm(Bolt, 20);

    const walls = this.buildMap();
    const particles = {
      speed: { min: 40, max: 260 },
      lifespan: { min: 200, max: 480 },
      scale: { start: 0.7, end: 0 },
      blendMode: 'ADD',
      maxAliveParticles: 400,
      emitting: false,
    };
    entities.add(this.add.particles(0, 0, 'spark', particles).setDepth(6), [Sparks]);
    entities.add(this.cameras.main, [FitWindow], { save: false });
    entities.add({ name: 'director' }, [Waves, Score]);
    entities.spawnTiledObjects('arena');

    entities.collide(Mover, walls);
    entities.collide(Foe, Foe);
    entities.collide(Bullet, walls, (bullet) => bullet.burst());
    entities.overlap(entities.query(Bullet).without(Hostile), Foe, (bolt, foe) =>
      bolt.getComponent(Bullet).strike(foe.entity.getComponent(Health)),
    );
    entities.overlap(entities.query(Bullet, Hostile), Pilot, (spit, pilot) =>
      spit.getComponent(Bullet).strike(pilot.entity.getComponent(Health)),
    );
    const bite = (foe: Foe, pilot: Pilot): void => foe.bite(pilot.entity.getComponent(Health));
    entities.overlap(Foe, Pilot, { enter: bite, stay: bite });
    entities.overlap(Pickup, Pilot, (pickup, pilot) => pickup.giveTo(pilot));

    this.scene.launch('hud', { menu });
  }

  /** Returns the layer of walls. */
  private buildMap(): Phaser.Tilemaps.TilemapLayer {
    const map = this.make.tilemap({ key: 'arena' });
    map.addTilesetImage('tiles');
    map.createLayer('floor', 'tiles');
    const walls = map.createLayer('walls', 'tiles');
    if (!walls) throw new Error('arena.tmj needs a tile layer named "walls".');
    this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
    this.physics.world.setBounds(
      map.tileWidth,
      map.tileHeight,
      map.widthInPixels - 2 * map.tileWidth,
      map.heightInPixels - 2 * map.tileHeight,
    );
    return walls.setCollisionByExclusion([-1]);
  }
}
