import { startGame } from '../support/game';
import { refusal, takeReport } from '../support/reports';
import { serve } from '../../scripts/serve';
import { FILES, WITH_FILES } from './maps';

describe('load.tiledObjects', () => {
  let files, server, events, completions;
  beforeEach(async () => {
    files = { ...FILES, 'level 1.tmj': JSON.stringify(WITH_FILES) };
    server = await serve((path) => files[path.replace('maps/', '')]);
    events = [];
  });
  afterEach(() => server.close());

  async function load(url = 'level 1.tmj?v=a/b') {
    completions = 0;
    const started = await startGame({
      scene: {
        preload() {
          this.load.on('complete', () => completions++);
          this.load.setBaseURL(server.url).setPath('maps').tiledObjects('arena', url);
          this.load
            .on('filecomplete', (key) => events.push(key))
            .on('loaderror', ({ key }) => events.push(`failed ${key}`));
        },
        create: () => events.push('create'),
      },
    });
    await started.until(() => events.includes('create'));
    expect(completions).toBe(1);
    return started;
  }

  test('fetches what the objects need, completes last, and is cached', async () => {
    const { entities, restart } = await load();
    expect([events.length, events.indexOf('arena') >= 4, server.requests.length]).toEqual([7, true, 6]);
    restart();
    expect(entities.spawnTiledObjects('arena').skipped.map((object) => object.class)).toEqual(['Gem', '', 'Crate']);
    expect(server.requests).toHaveLength(6);
  });

  test.each([
    ['level 1.tmj', undefined, 'missing-file', ['arena: ', 'level 1.tmj', 'HTTP 404']],
    ['crate.tj', '<!doctype html><html></html>', 'missing-file', ['#3: ', 'maps/crate.tj', 'HTML page']],
    ['sets/gems.tsx', undefined, 'missing-file', ['arena / objects / #1: ', 'gems.tsx', 'HTTP 404']],
    ['level 1.tmj', '<?xml version="1.0"?><map/>', 'invalid-file', ['arena: ', 'Export As']],
  ])('a bad %s is reported, does not hang the loader, and can be tried again', async (name, text, code, parts) => {
    const good = files[name];
    files[name] = text;
    const { entities, restart, until } = await load();
    takeReport(code, ...parts);
    expect(events).toContain('failed arena');
    refusal(() => entities.spawnTiledObjects('arena'), code, ...parts);
    files[name] = good;
    events = [];
    restart();
    await until(() => events.includes('create'));
    expect(entities.spawnTiledObjects('arena').skipped).toHaveLength(3);
  });
});
