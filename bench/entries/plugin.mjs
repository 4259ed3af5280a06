export * from 'phaser-entities';
