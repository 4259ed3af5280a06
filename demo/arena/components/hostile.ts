import { Component } from 'phaser-entities';

/** A tag for the bullets that foes fire. */
export const Hostile = Component.define('Hostile');
