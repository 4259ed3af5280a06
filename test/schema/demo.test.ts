// The demo ships two generated files. When its components or prefabs change, `COMMAND` writes them anew.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import * as Phaser from 'phaser';
import { devDependencies } from '../../package.json';
import { NAMED } from '../../demo/arena/named';
import { PREFABS } from '../../demo/arena/prefabs';
import { prefabSchema, tiledTypes } from '../../src/schema';
import { startGame } from '../support/game';

const DEMO = path.join(__dirname, '../../demo');
const PROJECT = 'levels/arena.tiled-project';
const COMMAND = 'UPDATE_SCHEMAS=1 npx jest --selectProjects phaser-3.90 --testPathPatterns test/schema/demo';
const isDemosPhaser = Phaser.VERSION === devDependencies.phaser;

const pathOf = (name) => path.join(DEMO, 'public', name);
const readJSON = (name) => JSON.parse(readFileSync(pathOf(name), 'utf8'));
const foes = readJSON('foes.json');

function expectCurrent(name, content) {
  if (process.env.UPDATE_SCHEMAS && isDemosPhaser) writeFileSync(pathOf(name), `${JSON.stringify(content, null, 2)}\n`);
  try {
    expect(readJSON(name)).toEqual(content);
  } catch (error) {
    throw new Error(`${name} is out of date. Run: ${COMMAND}\n\n${error.message}`, { cause: error });
  }
}

let entities;
beforeEach(async () => {
  ({ entities } = await startGame());
  const folder = path.join(DEMO, 'arena/on-demand');
  const modules = await Promise.all(readdirSync(folder).map((name) => import(path.join(folder, name))));
  for (const cls of [...NAMED, ...modules.flatMap(Object.values)]) entities.registry.add(cls);
  entities.prefabs.add(...PREFABS);
  entities.prefabs.addJSON(foes);
});

test("the demo's Tiled project holds the current types", () => {
  expectCurrent(PROJECT, { ...readJSON(PROJECT), propertyTypes: tiledTypes(entities.prefabs) });
});

test("the properties in the demo's map are members of their objects' classes", () => {
  const { propertyTypes } = readJSON(PROJECT);
  const objects = readJSON('levels/arena.tmj').layers.flatMap((layer) => layer.objects ?? []);
  const tuned = objects.filter((object) => object.properties);
  expect(tuned.length).toBeGreaterThan(0);
  for (const { type: key, properties } of tuned) {
    expect(propertyTypes.find(({ name }) => name === key).members).toEqual(
      expect.arrayContaining(properties.map(({ name, type }) => expect.objectContaining({ name, type }))),
    );
  }
});

test("the demo's prefab file names the current schema, and fits it", () => {
  const schema = prefabSchema(entities.prefabs);
  // Each version of Phaser makes other types of object.
  if (!isDemosPhaser) schema.definitions.objectType = readJSON(foes.$schema).definitions.objectType;
  expectCurrent(foes.$schema, schema);
  const validate = new Ajv({ strict: true }).compile(readJSON(foes.$schema));
  expect([validate(foes), validate.errors]).toEqual([true, null]);
  expect(validate(JSON.parse(JSON.stringify(foes).replace('keepAway', 'keepAwya')))).toBe(false);
});
