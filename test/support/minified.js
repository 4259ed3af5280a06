// The script-tag build in place of the source, for the tests that need only the public API.
const { readFileSync } = require('node:fs');

globalThis.Phaser = require('phaser');
new Function(readFileSync(`${__dirname}/../../dist/phaser-entities.min.js`, 'utf8'))();
module.exports = { ...globalThis.PhaserEntities };
