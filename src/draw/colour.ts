import names from 'color-name';

/** Red, green and blue, each from 0 to 255. */
export type Rgb = readonly [number, number, number];

/** Reads a CSS colour without a browser: a name, `#hex`, `rgb()` or `hsl()`. Any other is undefined. Alpha is dropped. */
export function parseColour(colour: string): Rgb | undefined {
  const text = colour.trim().toLowerCase();
  if (Object.hasOwn(names, text)) return names[text as keyof typeof names];
  if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(text)) {
    const digits = text.length < 7 ? text.replace(/\w/g, '$&$&') : text;
    return rgbFrom((channel) => Number.parseInt(digits.slice(1 + 2 * channel, 3 + 2 * channel), 16));
  }
  const [, space, inside = ''] = /^(rgb|hsl)a?\(([^()]*)\)$/.exec(text) ?? [];
  const parts = inside.trim().split(/[\s,/]+/, 3);
  const numbers = parts.map(Number.parseFloat);
  if (parts.length < 3 || !numbers.every(Number.isFinite)) return undefined;
  if (space === 'rgb') return rgbFrom((channel) => numbers[channel] * (parts[channel].endsWith('%') ? 2.55 : 1));
  const degrees = numbers[0] * (DEGREES_IN[/turn|g?rad/.exec(parts[0])?.[0] ?? ''] ?? 1);
  return fromHsl(degrees, numbers[1] / 100, numbers[2] / 100);
}

const DEGREES_IN: Record<string, number> = { turn: 360, grad: 0.9, rad: 180 / Math.PI };

/** Rounds each channel, and keeps it in range. */
export function rgbFrom(channel: (index: number) => number): Rgb {
  const byte = (index: number) => Math.max(0, Math.min(255, Math.round(channel(index))));
  return [byte(0), byte(1), byte(2)];
}

/** The formula of CSS Color 4. */
function fromHsl(degrees: number, saturation: number, lightness: number): Rgb {
  const spread = saturation * Math.min(lightness, 1 - lightness);
  return rgbFrom((channel) => {
    const hour = ((([0, 8, 4][channel] + degrees / 30) % 12) + 12) % 12;
    return 255 * (lightness - spread * Math.max(-1, Math.min(hour - 3, 9 - hour, 1)));
  });
}
