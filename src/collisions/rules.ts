import type { Feature, World } from '../core/internal.js';
import { expectArgument, fail } from '../core/support/errors.js';
import { checkKeys } from '../core/support/spelling.js';
import { isObject } from '../core/support/values.js';
import { pluginsOf } from '../phaser.js';
import { ArcadeRule } from './arcade.js';
import { sideOf } from './collision-side.js';
import { Contacts } from './contacts.js';
import { MatterRule } from './matter.js';
import type { CollisionRule, ContactHandlers } from './types.js';

interface Running {
  readonly contacts: Contacts;
  readonly engine: { destroy(): void };
}

function readHandlers(given: unknown = {}): ContactHandlers<unknown, unknown> {
  const handlers = typeof given === 'function' ? { enter: given } : given;
  expectArgument(isObject(handlers), 'A rule needs a function or { enter, stay, exit, filter }', given);
  checkKeys('A collision rule', handlers, ['enter', 'stay', 'exit', 'filter']);
  for (const [key, fn] of Object.entries(handlers)) {
    expectArgument(fn === undefined || typeof fn === 'function', `A rule's ${key} must be a function`, fn);
  }
  return handlers;
}

/** One scene's collision rules. */
export class Rules implements Feature {
  private readonly running = new Set<Running>();

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly world: World,
  ) {}

  add(sideA: unknown, sideB: unknown, given: unknown, separates: boolean): CollisionRule {
    const { arcadePhysics, matterPhysics } = pluginsOf(this.scene);
    const [arcade, matter] = [arcadePhysics?.world, matterPhysics?.world];
    if (!arcade && !matter) {
      fail('no-physics', "This scene has no physics running. Add physics: { default: 'arcade' } to the game's config.");
    }
    const handlers = readHandlers(given);
    const a = sideOf(sideA, this.world);
    const b = sideB === sideA ? a : sideOf(sideB, this.world);
    if (a.layer && b.layer)
      fail('invalid-argument', 'Two tilemap layers cannot collide. Make one side an object with a body.');

    // A scene may run both engines, each with its own steps.
    const parts: Running[] = [];
    const start = (makeEngine: (contacts: Contacts) => Running['engine']): void => {
      const contacts = new Contacts(a, b, handlers, this.world);
      parts.push({ contacts, engine: makeEngine(contacts) });
    };
    if (arcade) start((contacts) => new ArcadeRule(arcade, contacts, separates));
    if (matter) start((contacts) => new MatterRule(matter, contacts));
    for (const part of parts) this.running.add(part);
    return { destroy: (): void => parts.splice(0).forEach((part) => this.stop(part, true)) };
  }

  preUpdate(): void {
    for (const { contacts } of this.running) contacts.sweepAll();
  }

  postUpdate(): void {
    this.preUpdate();
  }

  /** The rules stop before the entities end, so that no `exit` fires. */
  beforeShutDown(): void {
    this.shutDown();
  }

  /** An `onUnbind` may have made another rule by now. */
  shutDown(): void {
    for (const part of this.running) this.stop(part, false);
  }

  private stop(part: Running, withExits: boolean): void {
    if (!this.running.delete(part)) return;
    part.engine.destroy();
    part.contacts.destroy(withExits);
  }
}
