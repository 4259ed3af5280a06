// What sleep means for Phaser's objects. `active`, `visible` and a body's `enable` stay the game's own.
import { type EntityRecord, type Feature, recordOf, type World } from '../core/internal.js';
import { arcadeBodyOf, ASLEEP, isDynamic, isMatter, putInWorld, takeOutOfWorld, withBody } from '../objects/body.js';
import { stopInput } from '../objects/input.js';
import { hasMembers, isDrawn, membersOf } from '../objects/place.js';
import { Flag, setFlag } from './look.js';

type GameObject = Phaser.GameObjects.GameObject;

/** An object, and what a Container or Layer holds at any depth that is no entity. */
function withScenery(object: object): object[] {
  const members = hasMembers(object) ? membersOf(object).filter((member) => !recordOf(member)?.world) : [];
  return [object, ...members.flatMap(withScenery)];
}

/** What one object was taken out of. */
interface Absence {
  wasUpdated?: boolean;
  matterBody?: unknown;
}

export class Sleepers implements Feature {
  private readonly objectsOf = new Map<EntityRecord, Set<object>>();
  private readonly absences = new Map<object, Absence>();
  /** Whether Phaser's update list may have a sleeper. They all leave it in one pass, since each `remove` searches it. */
  private isDue: boolean = false;
  private isListening: boolean = false;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly world: World,
  ) {}

  refresh(record: EntityRecord): void {
    const { target, isAsleep } = record;
    const objects = this.objectsOf.get(record) ?? new Set<object>();
    if (isDrawn(target)) setFlag(target, Flag.Asleep, isAsleep);
    if (!isAsleep) {
      this.objectsOf.delete(record);
      for (const object of objects) this.putBack(object);
      return;
    }
    if (!this.isListening) this.scene.sys.updateList.on('add', this.onListed);
    this.isDue = this.isListening = true;
    this.objectsOf.set(record, objects);
    for (const object of withScenery(target)) {
      objects.add(object);
      this.takeOut(object);
    }
  }

  preUpdate(): void {
    if (!this.isDue) return;
    const active = this.scene.sys.updateList.getActive();
    let kept = 0;
    this.isDue = false;
    for (const object of active) {
      const absence = this.absences.get(object);
      if (absence) absence.wasUpdated = true;
      else active[kept++] = object;
    }
    active.length = kept;
  }

  shutDown(): void {
    this.scene.sys.updateList.off('add', this.onListed);
    this.isListening = false;
  }

  /** A load may have put a sleeper's body back in the world. */
  beforeSnapshot(records: readonly EntityRecord[], isLoad: boolean): () => void {
    return () => {
      if (isLoad) for (const record of records) if (record.isAsleep) this.world.host.refreshSleep?.(record);
    };
  }

  private readonly onListed = (object: object): void => {
    this.isDue ||= this.absences.has(object);
  };

  private takeOut(object: object): void {
    const absence = this.absences.get(object) ?? {};
    this.absences.set(object, absence);
    const input = isDrawn(object) ? object.input : undefined;
    if (input) {
      const { enabled } = input;
      stopInput(object as GameObject);
      input.enabled = enabled;
    }
    if (isMatter(object) && object.world.has(object.body)) {
      absence.matterBody = object.body;
      takeOutOfWorld(object);
    }
    const body = arcadeBodyOf(object);
    if (!body) return;
    const { enable } = body;
    takeOutOfWorld(object);
    body.enable = enable;
    // Phaser's own colliders test the objects that they were given, whether those are in the world or not.
    body.checkCollision.none ||= ASLEEP;
  }

  private putBack(object: object): void {
    const { wasUpdated, matterBody } = this.absences.get(object) ?? {};
    this.absences.delete(object);
    if (isDrawn(object) && !object.scene) return;
    if (wasUpdated) this.scene.sys.updateList.getActive().push(object as GameObject);
    if (isMatter(object) && matterBody === object.body && !object.world.has(object.body)) putInWorld(object);
    const body = arcadeBodyOf(object);
    if (!body?.world) return;
    if (body.checkCollision.none === ASLEEP) body.checkCollision.none = false;
    // Moving a static body puts it in the world's tree, where it must not be twice.
    if (isDynamic(body)) withBody(object, () => undefined);
    else body.world.remove(body);
    putInWorld(object);
  }
}
