import * as Phaser from 'phaser';
import { type EntitySnapshot, wait } from 'phaser-entities';
import { birdPrefab } from './bird';
import { Chest, chestPrefab } from './chest';
import { Coin, coinPrefab, Purse } from './coin';
import { Door, doorPrefab } from './door';
import { Flag, flagPrefab } from './flag';
import { Hazard, spikesPrefab } from './hazard';
import { Died } from './health';
import { knightPrefab } from './hero';
import { Lift, liftPrefab } from './lift';
import { addMap } from './map';
import { Player } from './player';
import { forgetGame, loadGame, saveGame, savedMap } from './save';
import { Slime, slimePrefab } from './slime';
import { Sword } from './sword';

export class Level extends Phaser.Scene {
  map = 'meadow';

  constructor() {
    super('level');
  }

  init(data: { map?: string }) {
    this.map = data.map ?? savedMap() ?? 'meadow';
  }

  preload() {
    this.load.pack('art', 'assets/pack.json');
    this.load.tilemapTiledJSON('meadow', 'assets/meadow.tmj');
    this.load.tilemapTiledJSON('cave', 'assets/cave.tmj');
  }

  create(data: { hero?: EntitySnapshot }) {
    const { entities } = this;
    const ground = addMap(this, this.map);

    entities.prefabs.add(birdPrefab, knightPrefab, coinPrefab, spikesPrefab, slimePrefab);
    entities.prefabs.add(liftPrefab, doorPrefab, chestPrefab, flagPrefab);
    entities.spawnTiledObjects(this.map);
    if (data.hero) this.arrive(data.hero);
    else loadGame(this, this.map);

    entities.collide(Player, ground);
    entities.collide(Slime, ground);
    entities.collide(Player, Lift);
    entities.overlap(Purse, Coin, (purse, coin) => purse.take(coin));
    entities.overlap(Player, Door, (player, door) => this.leave(player.entity, door.to));
    entities.overlap(Purse, Chest, (purse) => this.win(purse.coins));
    entities.overlap(Player, Flag, (player, flag) => {
      if (flag.isRaised) return;
      flag.raise();
      player.entity.heal();
      saveGame(this, this.map);
    });

    const hurt = (hazard: Hazard, player: Player) => player.entity.damage(hazard.amount);
    entities.overlap(Hazard, Player, { enter: hurt, stay: hurt });
    entities.overlap(Sword, Slime, {
      filter: (sword) => sword.is('swing'),
      enter: (_sword, slime) => slime.entity.damage(1),
    });

    this.scene.launch('hud');
    entities.scope.run(this.restartOnDeath());
  }

  *restartOnDeath() {
    yield* wait.signal(Died, this.entities.query(Player));
    yield* wait.ms(400);
    this.cameras.main.fadeOut(400);
    yield* wait.ms(400);
    this.scene.restart({ map: this.map });
  }

  leave(hero: object, map: string) {
    this.scene.restart({ map, hero: this.entities.snapshotEntity(hero) });
  }

  arrive(hero: EntitySnapshot) {
    const standIn = this.entities.query(Player).first;
    if (!standIn) throw new Error(`The map "${this.map}" has no knight.`);
    const { x, y } = standIn;
    this.entities.remove(standIn);
    this.entities.restoreEntity(hero, { x, y, resume: false });
    this.cameras.main.fadeIn(400);
    saveGame(this, this.map);
  }

  win(coins: number) {
    forgetGame(this);
    this.scene.pause().stop('hud').launch('ending', { coins });
  }
}
