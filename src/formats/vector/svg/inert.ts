// The drawing written out again with nothing in it that can run or load. Fogline shows a picture only as an image, in which a
// browser allows neither. This is for the picture that leaves Fogline: saved as a file, or opened in a drawing program.
import { XmlElement, XmlText } from '@rgrove/parse-xml';
import type { Point } from '../../../core/point.js';
import type { Size } from '../../../vector/geometry/plane.js';
import type { SvgPicture } from '../../../vector/level.js';
import { toBase64 } from '../../base64.js';
import type { Tally } from '../tally.js';
import { hrefOf, isHref, tagOf } from './document.js';

/** All that draws. Any other element goes, with what is in it. */
const KEPT = new RegExp(
  '^(svg|g|a|switch|defs|symbol|use|style|path|rect|circle|ellipse|line|polyline|polygon|image|text|tspan|textPath|' +
    'clipPath|mask|marker|pattern|linearGradient|radialGradient|stop|filter|fe[A-Z][A-Za-z]+)$',
);
const ACTIVE = /^(script|foreignObject|iframe|set|animate\w*)$/;
/** A place in this file, or pixels or a font that are written out in it. */
const INSIDE = '(#|data:(image/(png|jpe?g|gif|webp)|font/[\\w-]+|application/(x-)?font-[\\w-]+)[;,])';
const INSIDE_HREF = new RegExp(`^${INSIDE}`, 'i');
const OUTSIDE_URL = new RegExp(`url\\((?![ \\t\\n]*["']?${INSIDE})[^)]*\\)?`, 'gi');

const OUTSIDE_NOTE = 'Left {outside reference} out of the picture. Embed images and fonts to keep them.';
const ACTIVE_NOTE = 'Left out of the picture {piece} of script, animation or HTML.';

const escaped = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** CSS can spell any letter as an escape, as in \75rl(. Other escapes stay, closed so that no letter can join them. */
function withPlainLetters(css: string): string {
  return css.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (sequence, hex, mark) => {
    const character = mark ?? String.fromCharCode(Math.min(Number.parseInt(hex, 16), 0xffff));
    return /[a-z-]/i.test(character) ? character : hex ? `\\${hex} ` : sequence;
  });
}

/** CSS, or any attribute, without what would fetch something. */
function withoutFetches(css: string, tally: Tally): string {
  const leaveOut = (replacement: string) => () => {
    tally.add(OUTSIDE_NOTE);
    return replacement;
  };
  return withPlainLetters(css)
    .replace(/@import[^;]*/gi, leaveOut('@left-out'))
    .replace(OUTSIDE_URL, leaveOut(' none '))
    .replace(/(image-set|image|src)\(/gi, leaveOut('left-out('));
}

function attributesOf(element: XmlElement, tally: Tally): Record<string, string> {
  const kept: Record<string, string> = Object.create(null);
  for (const [name, value] of Object.entries(element.attributes)) {
    if (/^on/i.test(name)) tally.add(ACTIVE_NOTE);
    else if (name === 'xml:space' || !(name.includes(':') || name === 'xmlns' || isHref(name))) {
      kept[name] = withoutFetches(value, tally);
    }
  }
  const href = hrefOf(element);
  if (INSIDE_HREF.test(href)) kept['xlink:href'] = href;
  else if (href) tally.add(OUTSIDE_NOTE);
  return kept;
}

function write(element: XmlElement, tally: Tally, replaced?: Record<string, string | number>): string {
  const tag = tagOf(element);
  // Illustrator's own data sits in a foreignObject that nothing else shows.
  if (ACTIVE.test(tag) && !element.attributes.requiredExtensions) tally.add(ACTIVE_NOTE);
  if (!KEPT.test(tag)) return '';
  const attributes = Object.entries({ ...attributesOf(element, tally), ...replaced });
  // A style sheet is cleaned whole, since a word may be split over its pieces of text.
  const inside =
    tag === 'style'
      ? [escaped(withoutFetches(element.text, tally))]
      : element.children.map((child) =>
          child instanceof XmlElement ? write(child, tally) : child instanceof XmlText ? escaped(child.text) : '',
        );
  return `<${tag}${attributes.map(([name, value]) => ` ${name}="${escaped(`${value}`)}"`).join('')}>${inside.join('')}</${tag}>`;
}

/** The picture shows `box` and no more, whatever size the file asks to be printed at. */
export function inertPicture(root: XmlElement, { x, y, width, height }: Point & Size, tally: Tally): SvgPicture {
  const text = write(root, tally, {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    viewBox: `${x} ${y} ${width} ${height}`,
    width,
    height,
    preserveAspectRatio: 'none',
  });
  return { type: 'image/svg+xml', url: `data:image/svg+xml;base64,${toBase64(new TextEncoder().encode(text))}` };
}
