/** jsdom has no fonts. Here each one loads at once, and changes nothing. */
export function standInForFonts(): void {
  class FontFace {
    constructor(readonly family: string) {}

    load(): Promise<this> {
      return Promise.resolve(this);
    }
  }
  if ('FontFace' in globalThis) return;
  Reflect.set(globalThis, 'FontFace', FontFace);
  Reflect.set(document, 'fonts', Object.assign(new Set(), { ready: Promise.resolve(), load: async () => [] }));
}
