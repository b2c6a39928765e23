/** A rectangle in a picture's own units. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export type Attributes = Readonly<Record<string, string | number | undefined>>;

// With the u flag, a surrogate that has no partner falls outside these ranges too.
const ILLEGAL_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Any text, made safe as content or as an attribute. What XML cannot hold at all becomes U+FFFD. */
export const escapeXml = (text: string): string =>
  text.replace(ILLEGAL_IN_XML, '\ufffd').replace(/[&<>"']/g, (character) => ENTITIES[character]);

/** A number short enough for a file, to three decimals. */
export const short = (value: number): number => Math.round(value * 1000) / 1000 + 0;

/**
 * One element. Attributes are escaped, and left out when undefined. Children are markup, so escape any text:
 * `tag('text', { x, y }, escapeXml(room.name))`.
 */
export function tag(name: string, attributes: Attributes = {}, children: string | readonly string[] = ''): string {
  let open = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) open += ` ${key}="${typeof value === 'number' ? short(value) : escapeXml(value)}"`;
  }
  const content = typeof children === 'string' ? children : children.filter(Boolean).join('\n');
  return content ? `<${open}>${content}</${name}>` : `<${open}/>`;
}

/** An id that follows from what it names, so that pictures in one page cannot take each other's patterns. */
export const idFor = (content: string): string =>
  `fog-${([...content].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261) >>> 0).toString(36)}`;

export interface SvgFrame {
  /** The part of the plane that is shown. */
  readonly box: Box;
  /** Pixels to a unit. Defaults to 1. */
  readonly scale?: number;
  /** The picture's name for screen readers. */
  readonly title: string;
  readonly background?: string;
}

/** A whole file: `svgDocument({ box, scale: 16, title: 'Map', background: theme.ground }, [tag('path', { d })])`. */
export function svgDocument({ box, scale = 1, title, background }: SvgFrame, children: readonly string[]): string {
  const { x, y, width, height } = box;
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: [x, y, width, height].map(short).join(' '),
    width: width * scale,
    height: height * scale,
    role: 'img',
    'font-family': 'system-ui, sans-serif',
  };
  const ground = background ? tag('rect', { x, y, width, height, fill: background }) : '';
  return `${tag('svg', attributes, [tag('title', {}, escapeXml(title)), ground, ...children])}\n`;
}
