import { type EntitiesError, expectArgument } from '../core/support/errors.js';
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

export function queueComponents(loader: Phaser.Loader.LoaderPlugin, link: SceneLink, names: readonly unknown[]): void {
  for (const name of names)
    expectArgument(typeof name === 'string' && name !== '', 'load.components needs names', name);
  loader.addFile(names.map((name) => new ComponentFile(loader, name as string, link)));
}
