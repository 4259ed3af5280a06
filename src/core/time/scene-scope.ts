import { failure } from '../support/errors.js';
import { isPromise, reportRejection } from '../support/rejections.js';
import type { World } from '../world.js';
import { LiveScope } from './scope.js';
import type { ScopeOwner } from './scope-item.js';

/** The scope of one run of a scene, or of a bare manager. */
export function makeSceneScope(world: World): LiveScope {
  const owner: ScopeOwner = {
    isRunning: true,
    isAwake: true,
    record: undefined,
    slot: { world },
    type: { label: 'entities.scope' },
    get component(): object {
      return (world.host.scene ?? world.host.entities) as object;
    },
    report: (what, cause) => world.report(failure('callback-failed', `entities.${what} threw`, cause)),
    watch(what, result, fn): void {
      if (isPromise(result)) reportRejection(result, [owner, what, fn], (cause) => owner.report(what, cause));
    },
  };
  return new LiveScope(owner, false);
}
