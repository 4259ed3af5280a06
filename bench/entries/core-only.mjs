export { Component, EntityManager } from 'phaser-entities';
