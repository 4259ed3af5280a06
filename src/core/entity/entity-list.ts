import { OrderedList } from '../support/ordered-list.js';
import { Ranks } from '../support/ranks.js';
import type { EntityRecord } from './record.js';

/** A manager's entities in the order added, with their ids and runtime ids. */
export class EntityList {
  /** It holds records. An entity's id is its row's stamp, so ids need no table. */
  readonly list: OrderedList = new OrderedList(1);
  private readonly ranks = new Ranks(this.list);
  /** The entities whose id is older than their row. */
  private readonly renewed = new Map<number, EntityRecord>();

  /** The entity that was added last, unless it has gone. */
  get last(): EntityRecord | undefined {
    return this.list.size > 0 ? this.at(this.list.end - 1) : undefined;
  }

  /** Puts an entity last, with a new id or the one given. */
  add(record: EntityRecord, id?: number): void {
    const { list } = this;
    const position = list.append(record.key);
    list.columns[0][position] = record;
    record.id = id ?? list.stamps[position];
    if (id !== undefined) this.renewed.set(id, record);
  }

  remove(record: EntityRecord): void {
    const position = this.list.positionOf(record.key);
    this.ranks.willRemove(position);
    this.list.removeAt(position);
    if (this.renewed.size > 0) this.renewed.delete(record.id);
  }

  byId(id: number): EntityRecord | undefined {
    const record = this.renewed.get(id) ?? this.at(this.list.seek(id));
    return record?.id === id ? record : undefined;
  }

  rankOf(record: EntityRecord): number | undefined {
    const position = this.list.positionOf(record.key);
    return position < 0 ? undefined : this.ranks.rankOf(position);
  }

  byRank(rank: number): EntityRecord | undefined {
    return Number.isInteger(rank) && rank >= 1 && rank <= this.list.size
      ? this.at(this.ranks.positionOf(rank))
      : undefined;
  }

  private at(position: number): EntityRecord | undefined {
    return this.list.columns[0][position] as EntityRecord | undefined;
  }
}
