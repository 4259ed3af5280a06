// The effects of Phaser 3 and the filters of Phaser 4. Only the WebGL renderer has them.
import type { Fields } from '../core/support/values.js';

type List = { list?: Fields[] } | null | undefined;

interface WithEffects {
  readonly preFX?: List;
  readonly postPipelines?: Fields[];
  readonly pipelineData?: Fields | null;
  readonly postPipelineData?: Fields | null;
  readonly filterCamera?: { filters: { internal: List; external: List } } | null;
}

const NONE: readonly Fields[] = [];

/** A parallel filter has two lists of its own. */
function flatten(filters: List): Fields[] {
  return (filters?.list ?? []).flatMap((one) => [one, ...flatten(one.top as List), ...flatten(one.bottom as List)]);
}

function controllersOf({ preFX, filterCamera: camera }: WithEffects): readonly Fields[] {
  return camera ? [...flatten(camera.filters.internal), ...flatten(camera.filters.external)] : (preFX?.list ?? NONE);
}

function isEmpty(data: Fields | null | undefined): boolean {
  for (const key in data) if (key) return false;
  return true;
}

/**
 * All that draws an object's effects, none of which a pool can make again. The data of a pipeline counts too, since
 * it may be shared with other objects, and so cannot be put back.
 */
export function effectsOf(object: object): readonly unknown[] {
  const { preFX, postPipelines, filterCamera, pipelineData, postPipelineData } = object as WithEffects;
  const hasData = !isEmpty(pipelineData) || !isEmpty(postPipelineData);
  if (!hasData && !filterCamera && !preFX?.list?.length && !postPipelines?.length) return NONE;
  const data = [pipelineData, postPipelineData].flatMap((fields) => Object.entries(fields ?? {}).flat());
  return [filterCamera, ...controllersOf(object), ...(postPipelines ?? []), ...data];
}

/** The objects that hold the effects' settings, such as a glow's strength. */
export function effectSettingsOf(object: object): unknown[] {
  const { preFX, postPipelines } = object as WithEffects;
  const { customRenderNodes, renderNodeData, maxFilterSize } = object as Fields;
  // A pipeline itself is mostly the renderer's, which sets it up in its first frame.
  const ofPipelines = (postPipelines ?? []).map(({ controller }) => controller);
  return [preFX, customRenderNodes, renderNodeData, maxFilterSize, ...controllersOf(object), ...ofPipelines];
}
