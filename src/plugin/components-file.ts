import { type EntitiesError, expectArgument, warn } from '../core/support/errors.js';
import { isObject } from '../core/support/values.js';
import { queueFiles } from '../files/loader-requests.js';
import { Phaser } from '../phaser.js';
import type { SceneLink } from './scene-link.js';

/** Loads a component through the registry, as one file of Phaser's progress. */
class ComponentFile extends Phaser.Loader.File {
  constructor(
    loader: Phaser.Loader.LoaderPlugin,
    private readonly name: string,
    private readonly link: SceneLink,
  ) {
    super(loader, { type: 'component', key: name, url: name });
  }

  override load(): void {
    const { link } = this;
    const { run } = link;
    this.state = Phaser.Loader.FILE_LOADING;
    const finish = (error?: EntitiesError): void => {
      if (run !== link.run) return;
      if (error) link.world.report(error);
      this.loader.nextFile(this, !error);
    };
    link.world.registry.load(this.name).then(() => finish(), finish);
  }
}

/** Each request is a name, or a config with the name as its `key`. */
export function queueComponents(
  loader: Phaser.Loader.LoaderPlugin,
  link: SceneLink,
  requests: readonly unknown[],
): void {
  queueFiles(loader, link.world, requests, (request) => {
    const { key, url, xhrSettings } = isObject(request) ? request : ({ key: request } as Record<string, unknown>);
    expectArgument(
      typeof key === 'string' && key !== '',
      'load.components needs names, or objects with the name as "key"',
      key,
    );
    if (url ?? xhrSettings)
      warn(
        `load.components ignores the "${url ? 'url' : 'xhrSettings'}" of "${key}", since the registry's loaders fetch components.`,
      );
    return new ComponentFile(loader, key, link);
  });
}
