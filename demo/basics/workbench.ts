import * as Phaser from 'phaser';
import { Component, type ComponentClass, EntitiesError, type Entity, trait } from 'phaser-entities';
import { element } from '../page';
import { Halo } from './components/halo';
import { Health } from './components/health';
import { Poison } from './components/poison';
import { Spin } from './components/spin';
import { showCode, sourceOf } from './source';

type Sprite = Entity<Phaser.GameObjects.Sprite>;

const COMPONENTS: Record<string, ComponentClass> = { Spin, Halo, Health, Poison };
const HasSprites = trait<{ sprites: Sprite[] }>('HasSprites', ({ sprites }) => Array.isArray(sprites));
const list = new Intl.ListFormat('en');

/** The panel of Basics. It keeps only which sprite is picked, and reads all else from that entity. */
export class Workbench extends Component.define('Workbench', { on: HasSprites }) {
  private picked = 0;

  private get sprite(): Sprite {
    return this.entity.sprites[this.picked];
  }

  private get componentNames(): string[] {
    return this.entities.getComponents(this.sprite).flatMap((component) => component.getName() ?? []);
  }

  /** The methods of its components that the sprite has and a plain Sprite has not. */
  private get methodNames(): string[] {
    const { sprite } = this;
    return this.entities
      .getComponents(sprite)
      .flatMap((component) => Object.getOwnPropertyNames(Object.getPrototypeOf(component)))
      .filter((name) => Reflect.get(sprite, name) !== Reflect.get(Phaser.GameObjects.Sprite.prototype, name));
  }

  override onBind(): void {
    const { scope } = this;
    const plate = this.scene.add.circle(0, 0, 58, 0x17254a).setStrokeStyle(1.5, 0x6ff3ff, 0.6).setDepth(-1);
    scope.add(plate);
    scope.tick(() => plate.copyPosition(this.sprite));

    this.entity.sprites.forEach((sprite, i) => {
      scope.listen(sprite, 'pointerdown', () => this.pick(i));
      scope.listen(element(`pick-${sprite.name}`, HTMLInputElement), 'change', () => this.pick(i));
    });
    for (const name of Object.keys(COMPONENTS)) {
      scope.listen(element(`has-${name}`, HTMLInputElement), 'change', () => this.toggle(name));
      scope.listen(element(`read-${name}`, HTMLInputElement), 'change', () => this.showSource(name));
    }
    scope.listen(element('methods', HTMLElement), 'click', ({ target }: MouseEvent) => {
      if (target instanceof HTMLButtonElement) this.call(target.value);
    });
    // The browser's console can change the entity too.
    scope.watch(() => this.componentNames.join(), this.showEntity);
    this.pick(0);
  }

  private pick(index: number): void {
    this.picked = index;
    const names = this.componentNames;
    element(`pick-${this.sprite.name}`, HTMLInputElement).checked = true;
    const has = names.length > 0 ? `It has ${list.format(names)}.` : 'It has no components yet.';
    const hint = names.includes('Health') ? '' : ' Switch on Poison, and see what comes with it.';
    this.report(`const sprite = ${this.sprite.name};`, has + hint);
    this.showSource(names.at(-1) ?? 'Poison');
  }

  private toggle(name: string): void {
    if (this.sprite.checkComponent(COMPONENTS[name])) this.remove(name);
    else this.add(name);
  }

  private add(name: string): void {
    const before = [name, ...this.componentNames, ...this.methodNames];
    const isNew = (one: string): boolean => !before.includes(one);
    this.sprite.addComponent(COMPONENTS[name]);
    const needed = this.componentNames.filter(isNew);
    const methods = this.methodNames.filter(isNew).map((method) => `${method}()`);
    let outcome = `${name} is on the sprite.`;
    if (needed.length > 0) outcome = `${name} depends on ${list.format(needed)}, so that was added first.`;
    if (methods.length > 0) outcome += ` The sprite now has ${list.format(methods)}.`;
    this.report(`sprite.addComponent(${name});`, outcome);
    this.showSource(name);
  }

  private remove(name: string): void {
    const call = `sprite.removeComponent(${name});`;
    const methods = this.methodNames;
    const needed = this.sprite.getComponent(COMPONENTS[name])?.getDepends() ?? [];
    try {
      this.sprite.removeComponent(COMPONENTS[name]);
    } catch (error) {
      if (!(error instanceof EntitiesError && error.code === 'component-needed')) throw error;
      this.report(call, `That throws, and nothing changes: “${error.message}”`, true);
      return this.showSource(this.dependentsOf(name)[0]);
    }
    const lost = methods.filter((method) => !this.methodNames.includes(method)).map((method) => `${method}()`);
    let outcome = `${name} is gone, with all that it had started.`;
    if (lost.length > 0) outcome = `${name} is gone, and so are ${list.format(lost)}.`;
    if (needed.length > 0) outcome += ` ${list.format(needed)} stays until you remove it.`;
    this.report(call, outcome);
    this.showSource(name);
  }

  private call(method: string): void {
    Reflect.apply(Reflect.get(this.sprite, method), this.sprite, []);
    const hp = this.sprite.getComponent(Health)?.hp;
    this.report(`sprite.${method}();`, `That ran the method of Health, and left ${hp} hp.`);
    this.showSource('Health');
  }

  private dependentsOf(name: string): string[] {
    const components = this.entities.getComponents(this.sprite);
    return components.filter((one) => one.getDepends().includes(name)).flatMap((one) => one.getName() ?? []);
  }

  private report(call: string, outcome: string, isRefused = false): void {
    showCode(element('call', HTMLElement), call);
    element('outcome', HTMLElement).textContent = outcome;
    element('result', HTMLElement).classList.toggle('refused', isRefused);
    this.showEntity();
  }

  private showSource(name: string): void {
    element(`read-${name}`, HTMLInputElement).checked = true;
    showCode(element('source', HTMLElement), sourceOf(name));
  }

  private showEntity(): void {
    for (const [name, cls] of Object.entries(COMPONENTS)) {
      const dependents = this.dependentsOf(name);
      element(`has-${name}`, HTMLInputElement).checked = this.sprite.checkComponent(cls);
      element(`note-${name}`, HTMLElement).textContent =
        dependents.length > 0 ? `needed by ${list.format(dependents)}` : '';
    }
    const row = element('methods', HTMLElement);
    const names = this.methodNames;
    // Making the buttons anew would take the focus from the one that was just pressed.
    if (Array.from(row.querySelectorAll('button'), ({ value }) => value).join() === names.join()) return;
    const button = (value: string): HTMLElement =>
      Object.assign(document.createElement('button'), { value, textContent: `sprite.${value}()` });
    row.replaceChildren(...names.map(button));
  }
}
