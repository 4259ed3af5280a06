// The properties of Text and BitmapText.
import { deepCopy, isObject } from '../../core/support/values.js';
import { TEXTURE } from './common.js';
import { fields, inFormat1, inside, isNumber, isNumberOrString, isString, numbers, orNull } from './property.js';
import { property, type Property, references, Saving } from './property.js';

type Text = Phaser.GameObjects.Text;
type Style = Phaser.GameObjects.TextStyle;
type BitmapText = Phaser.GameObjects.BitmapText;

const styleOf = (text: Text): Style => text.style;

/** Each of these measures the font again and redraws the text. */
function restyling(properties: readonly Property<Style>[]): Property<Style>[] {
  return properties.map((one) => ({
    ...one,
    set: (style, value, wanted) => (one.set(style, value, wanted), style.update(true)),
  }));
}

const STYLE = restyling([
  ...inFormat1([property<Style>('color', { fits: isString }), property<Style>('fontSize', { fits: isNumberOrString })]),
  ...fields({ fontFamily: 'Courier', fontStyle: '', stroke: '#fff', strokeThickness: 0, align: 'left', maxLines: 0 }),
  ...fields({ shadowOffsetX: 0, shadowOffsetY: 0, shadowColor: '#000', shadowBlur: 0 }),
  ...fields({ shadowStroke: false, shadowFill: false, fixedWidth: 0, fixedHeight: 0, resolution: 1 }),
  ...fields({ testString: '|MÉqgy', baselineX: 1.2, baselineY: 1.4, wordWrapUseAdvanced: false }),
  property<Style>('backgroundColor', { usual: null, fits: orNull(isString) }),
  property<Style>('wordWrapWidth', { usual: null, fits: orNull(isNumber) }),
  ...references('wordWrapCallback', 'wordWrapCallbackScope'),
]);

export const TEXT: readonly Property[] = [
  // It comes first, since it also swaps the alignment.
  property<Text>('rtl', {
    usual: false,
    get: ({ style }) => style.rtl,
    set: (text, rtl: boolean) => (text.setRTL?.(rtl) ?? text).setStyle({ rtl }),
  }),
  ...inside(styleOf, STYLE),
  ...fields<Text>({ lineSpacing: 0, letterSpacing: 0, autoRound: true }, (text) => text.updateText()),
  property<Text>('padding', {
    usual: [0, 0, 0, 0],
    fits: numbers(4),
    get: ({ padding }) => [padding.left, padding.top, padding.right, padding.bottom],
    set: (text, [left, top, right, bottom]: number[]) => text.setPadding(left, top, right, bottom),
  }),
  // The game may have given metrics of its own, in place of the measured ones.
  ...inside(
    styleOf,
    references<Style>('metrics').map((one): Property<Style> => ({
      ...one,
      set: (style, value, wanted) => (one.set(style, value, wanted), style.update(false)),
    })),
  ),
  ...references('splitRegExp'),
];

export const BITMAP_TEXT: readonly Property[] = [
  // A font that the game lacks is passed over.
  property<BitmapText>('font', { fits: isString, set: (text, font: string) => text.setFont(font) }),
  // The texture is the font's, unless the game has set another.
  ...TEXTURE.map((one) => ({ ...one, saving: Saving.IfChanged })),
  property('fontSize', { fits: isNumber }),
  ...fields({ align: 0, letterSpacing: 0, lineSpacing: 0, maxWidth: 0, wordWrapCharCode: 32 }),
  ...fields({ dropShadowX: 0, dropShadowY: 0, dropShadowColor: 0, dropShadowAlpha: 0.5 }),
  property<{ charColors: unknown[] }>('charColors', {
    usual: [],
    fits: (value) => Array.isArray(value) && value.every(orNull(isObject)),
    get: ({ charColors }) => Array.from(charColors, (color) => deepCopy(color) ?? null),
    set: (text, colors: unknown[]) => (text.charColors = deepCopy(colors)),
  }),
];

export const DYNAMIC_BITMAP_TEXT: readonly Property[] = [
  ...BITMAP_TEXT,
  ...fields({ scrollX: 0, scrollY: 0, cropWidth: 0, cropHeight: 0 }),
  property('displayCallback', { ...references('displayCallback')[0], has: () => true }),
];
