const STYLE = { fontFamily: 'system-ui, sans-serif', fontStyle: 'bold', fontSize: 20, color: '#5dffa8', resolution: 3 };

/** An empty text above a sprite. */
export function addLabel({ scene, x, y }: Phaser.GameObjects.Sprite): Phaser.GameObjects.Text {
  return scene.add.text(x, y - 70, '', STYLE).setOrigin(0.5);
}
