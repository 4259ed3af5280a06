import * as Phaser from 'phaser';
import { type Scope, StateMachine } from 'phaser-entities';
import { element } from '../page';
import { Cold, type Team, Warm } from './teams';

const WAYS = ['colliders', 'rules', 'rulesWithoutTree'] as const;

/** Takes turns at three ways to find where warm and cold motes touch, and shows what a physics step costs in each. */
export class Contest extends StateMachine.define('Contest', { states: WAYS }) {
  private groups: Phaser.Physics.Arcade.Group[] = [];
  private readonly times = new Map<string, number>();
  private readonly members = new WeakMap<object, Team>();
  private turn = 0;
  private contacts = 0;

  override onBind(): void {
    this.groups = [Warm, Cold].map((team) => {
      const group = this.scene.physics.add.group();
      const join = (mote: object, member: Team): void => {
        this.members.set(mote, member);
        group.add(member.entity);
      };
      this.scope.add(this.entities.query(team).onAdd(join));
      return group;
    });
    for (const way of WAYS) this.showTime(way, '', 0);
  }

  colliders(scope: Scope): void {
    const { members, groups } = this;
    const touch = (warm: object, cold: object): void => this.touch(members.get(warm), members.get(cold));
    scope.add(this.scene.physics.add.overlap(groups[0], groups[1], touch));
    this.measure(scope, true);
  }

  rules(scope: Scope, useTree = true): void {
    const touch = (warm: Team, cold: Team): void => this.touch(warm, cold);
    scope.add(this.entities.overlap(Warm, Cold, { enter: touch, stay: touch }));
    this.measure(scope, useTree);
  }

  /** Only Phaser's own colliders need the tree, which it builds anew in each step. */
  rulesWithoutTree(scope: Scope): void {
    this.rules(scope, false);
  }

  private touch(warm?: Team, cold?: Team): void {
    this.contacts++;
    warm?.flash();
    cold?.flash();
  }

  private measure(scope: Scope, useTree: boolean): void {
    const { world } = this.scene.physics;
    const steps: number[] = [];
    let since = performance.now();
    world.useTree = useTree;
    this.contacts = 0;
    scope.listen(this.scene.events, 'preupdate', () => (since = performance.now()));
    scope.listen(world, 'worldstep', () => {
      steps.push(performance.now() - since);
      since = performance.now();
    });
    scope.after(1000, () => {
      this.show(steps);
      this.go(WAYS[++this.turn % WAYS.length]);
    });
  }

  private show(steps: number[]): void {
    if (steps.length === 0) return;
    const time = Phaser.Math.Average(steps);
    const contacts = Math.round(this.contacts / steps.length).toLocaleString('en');
    this.times.set(this.current, time);
    for (const way of WAYS) element(`${way}-bar`, HTMLMeterElement).max = Math.max(...this.times.values());
    this.showTime(this.current, `${time.toFixed(1)} ms · ${contacts} contacts`, time);
  }

  private showTime(way: string, text: string, time: number): void {
    element(`${way}-time`, HTMLOutputElement).value = text;
    element(`${way}-bar`, HTMLMeterElement).value = time;
  }
}
