import { signal } from 'phaser-entities';

export const Hurt = signal('Hurt');
export const Died = signal('Died');
