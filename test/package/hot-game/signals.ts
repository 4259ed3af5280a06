import { signal } from 'phaser-entities';

export const Hurt = signal<number>('Hurt');
export const VOLUME = 1;
