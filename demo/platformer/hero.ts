import { prefab } from 'phaser-entities';
import { Purse } from './coin';
import { Knight } from './knight';
import { Player } from './player';
import { swordPrefab } from './sword';

export const knightPrefab = prefab('knight', {
  create: (scene) => new Knight(scene),
  update: true,
  components: [Player, Purse],
  children: { sword: swordPrefab.at(8, 7, { follow: 'all', angle: -65 }) },
});
