// A game of two levels, written as docs/levels.md says. It goes on from `localStorage` when the page is loaded again.
const { Component, field, prefab, Prefabs } = PhaserEntities;

const Health = Component.define('Health', { state: { hp: 5 } });
const Spikes = Component.define('Spikes');
const Door = Component.define('Door', { props: { to: field.oneOf('village', 'cave'), x: 0 } });

class Chest extends Component.define('Chest', { state: { isOpen: false } }) {
  open() {
    this.isOpen = true;
    this.entity.setTexture('open chest');
  }
}

class Weapon extends Component.define('Weapon', { state: { wear: 0, isSwung: false } }) {
  *swing() {
    const link = this.entities.getLink(this.entity);
    this.isSwung = true;
    yield* PhaserEntities.wait.tween({ targets: link, angle: 0, duration: 150, hold: 150, yoyo: true });
    this.isSwung = false;
    this.wear++;
  }
}

class Bar extends Component.define('Bar') {
  postUpdate() {
    this.entity.scaleX = this.entities.getParent(this.entity).getComponent(Health).hp / 5;
  }
}

class Pilot extends Component.define('Pilot') {
  onBind(hero) {
    this.keys = this.scene.input.keyboard.createCursorKeys();
    this.scope.listen(this.keys.space, 'down', () => {
      const weapon = this.entities.findInChildren(hero, Weapon);
      weapon.scope.run(() => weapon.swing());
    });
  }
  update() {
    const { left, right, down } = this.keys;
    const way = right.isDown - left.isDown;
    this.entity.setVelocityX(120 * way).setAngularVelocity(down.isDown ? 60 : 0);
    if (way) this.entity.setFlipX(way < 0);
  }
}

const sprite = (key) => (scene) => scene.physics.add.sprite(0, 0, key);
const Sword = prefab('sword', { create: (scene) => sprite('sword')(scene).setOrigin(0, 0.5), components: [Weapon] });
const HealthBar = prefab('bar', { create: (scene) => scene.add.rectangle(0, 0, 40, 5, 0x44ff44), components: [Bar] });
Prefabs.add(
  prefab('hero', {
    create: sprite('hero'),
    components: [Health, Pilot],
    children: { sword: Sword.at(12, 4, { follow: 'all', angle: -45 }), bar: HealthBar.at(0, -44) },
  }),
  prefab('spikes', { create: sprite('spikes'), components: [Spikes] }),
  prefab('chest', { create: sprite('chest'), components: [Chest] }),
  prefab('door', {
    create: (scene) => scene.physics.add.existing(scene.add.rectangle(0, 0, 1, 1, 0x8855cc)),
    components: [Door],
  }),
);

function drawArt(scene) {
  const draw = (key, width, height, paint) => {
    const graphics = scene.make.graphics({}, false);
    paint(graphics);
    graphics.generateTexture(key, width, height).destroy();
  };
  draw('hero', 32, 40, (pen) => pen.fillStyle(0x4488ff).fillRect(0, 0, 32, 40).fillStyle(0).fillRect(22, 6, 6, 6));
  draw('sword', 40, 12, (pen) =>
    pen.fillStyle(0xffffff).fillTriangle(8, 2, 40, 6, 8, 10).fillStyle(0xffaa00).fillRect(0, 0, 8, 12),
  );
  draw('spikes', 24, 24, (pen) => pen.fillStyle(0xff4444).fillTriangle(0, 24, 12, 0, 24, 24));
  draw('chest', 24, 24, (pen) => pen.fillStyle(0x885522).fillRect(0, 0, 24, 24));
  draw('open chest', 24, 24, (pen) =>
    pen.fillStyle(0x885522).fillRect(0, 12, 24, 12).fillStyle(0xffee00).fillRect(2, 4, 20, 8),
  );
}

class Level extends Phaser.Scene {
  init() {
    this.place = JSON.parse(localStorage.getItem('place')) ?? { to: 'village', x: 60 };
  }

  preload() {
    this.load.tiledObjects({ key: this.place.to, extension: 'tmj' });
  }

  create() {
    const { entities, place } = this;
    if (!this.textures.exists('hero')) drawArt(this);
    this.add.text(24, 4, place.to);
    entities.spawnTiledObjects(place.to, { resize: true });
    const [level, hero] = [localStorage.getItem(place.to), localStorage.getItem('hero')];
    if (level) entities.restore(level);
    if (hero) entities.restoreEntity(hero, { x: place.x, resume: false });
    else entities.spawn('hero', place.x, 90);

    entities.overlap(Health, Spikes, { enter: (health) => (health.hp -= 2) });
    entities.overlap(Weapon, Chest, { stay: (weapon, chest) => weapon.isSwung && chest.open() });
    entities.overlap(Pilot, Door, { enter: (pilot, door) => this.leave(pilot.entity, door) });
    window.scene = this;
  }

  leave(hero, { to, x }) {
    localStorage.setItem('hero', JSON.stringify(this.entities.snapshotEntity(hero)));
    this.entities.remove(hero);
    localStorage.setItem(this.place.to, JSON.stringify(this.entities.snapshot()));
    localStorage.setItem('place', JSON.stringify({ to, x }));
    window.scene = undefined;
    this.scene.restart();
  }
}

new Phaser.Game({
  width: 480,
  height: 160,
  backgroundColor: '#222233',
  audio: { noAudio: true },
  physics: { default: 'arcade' },
  plugins: { scene: [{ key: 'EntitiesPlugin', plugin: PhaserEntities, mapping: 'entities' }] },
  scene: Level,
});
