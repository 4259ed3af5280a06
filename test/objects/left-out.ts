// All that pools or saves leave out. `docs/game-objects.md` repeats this list, and a test holds it to that.

/** Methods of `scene.add`. A pool reuses none of these, and a save holds what they share with other classes. */
export const PARTLY_KNOWN = [
  {
    names: 'blitter layer particles renderTexture rope spriteGPULayer',
    reason: 'It holds members, particles, points or pixels that cannot be listed.',
  },
  { names: 'dom video', reason: 'The browser holds its state.' },
  {
    names:
      'captureFrame customcontext extern gradient mesh mesh2d noise noisecell2d noisecell3d noisecell4d noisesimplex2d ' +
      'noisesimplex3d plane shader sky stencil stencilreference world3D',
    reason: 'It is a mesh, a shader or another way into the renderer.',
  },
];

/** Methods of `scene.add` that make no game object. */
export const NO_GAME_OBJECTS =
  'bitmapMask group path tilemap timeline tween tweenchain existing boot start shutdown destroy';

/** `pools` is what a pool does after the setter: it `restores` the object, or `destroys` it. */
export const SETTERS = [
  {
    names: 'setInteractive setDropZone setCircleDropZone setRectangleDropZone',
    pools: 'restores',
    reason: 'A hit area has a callback. A save holds only whether input is enabled.',
  },
  {
    names:
      'setDisplayCallback setWordWrapCallback setOnCollide setOnCollideActive setOnCollideEnd setOnCollideWith ' +
      'setSleepEvents setSleepStartEvent setSleepEndEvent',
    pools: 'restores',
    reason: 'A save cannot hold a function.',
  },
  {
    names: 'setDebug setDebugBodyColor debugShowBody debugShowVelocity debugBodyColor',
    pools: 'restores',
    reason: 'Debug drawing is no part of the game.',
  },
  { names: 'setMask setPath', pools: 'restores', reason: 'The mask or path is another object, which is not saved.' },
  {
    names: 'setDefaultStyles setAll',
    pools: 'restores',
    reason: "A save holds neither a drawing nor a Container's own children.",
  },
  {
    names:
      'setPipeline setRenderNodeRole setRenderNodeData setFilterSize setRenderFilters setFiltersAutoFocus ' +
      'setFiltersFocusContext setFiltersForceComposite',
    pools: 'restores',
    reason: 'It belongs to the renderer, as effects and filters do.',
  },
  {
    names: 'setPostPipeline setPipelineData setPostPipelineData',
    pools: 'destroys',
    reason: 'It belongs to the renderer, and other objects may share it.',
  },
  {
    names: 'setBody setExistingBody setRectangle setCircle setPolygon setTrapezoid',
    on: 'matter',
    pools: 'destroys',
    reason: 'On a Matter object, it replaces the body.',
  },
  {
    names: 'setGameObject',
    pools: 'destroys',
    reason: 'It gives an Arcade body to another object.',
  },
];

export const namesIn = (list) => list.flatMap(({ names }) => names.split(' '));
