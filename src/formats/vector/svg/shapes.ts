// Walks a drawing as a browser would paint it, and lists each shape with its place, its style and the names it goes by.
import { checkLimit, MAX_NESTING } from '../../../core/limits.js';
import type { Point } from '../../../core/point.js';
import type { Size } from '../../../vector/geometry/plane.js';
import { childElements, type XmlElement } from '../../xml.js';
import type { Tally } from '../tally.js';
import { allElements, classesOf, hrefOf, tagOf } from './document.js';
import { fit, lengthOf, type Matrix, matrixOf, multiply, shift, viewBoxOf } from './space.js';
import { type Style, Styles } from './styles.js';

/** Each copy that a `use` makes counts, since ten lines of them can stand for billions. */
const MAX_ELEMENTS = 500_000;

const SHAPES = new Set(['path', 'rect', 'circle', 'ellipse', 'line', 'polyline', 'polygon', 'text', 'image']);
const GROUPS = new Set(['g', 'a', 'switch', 'svg']);
/** Inkscape and Illustrator keep the name that the artist gave beside an id of their own. */
const ID_ATTRIBUTES = ['id', 'inkscape:label', 'data-name'];

/** The 'id:…' and 'class:…' of one element, and those of the groups around it. */
export interface Names {
  readonly own: readonly string[];
  readonly outer?: Names;
}

/** What an element is drawn in. */
interface Context {
  readonly matrix: Matrix;
  /** What percentages refer to. */
  readonly viewport: Size;
  readonly style: Style;
  readonly names?: Names;
  /** It shows only where all of these overlap. Each is the shapes of one clip path. */
  readonly clips: readonly (readonly Shape[])[];
  readonly hidden?: boolean;
  /** Whether a mask or something else that is not followed here changes how it looks. */
  readonly inexact?: boolean;
}

export interface Shape extends Context {
  readonly element: XmlElement;
}

/** `box` is the part of the root's space that is the map. */
export function findShapes(root: XmlElement, box: Point & Size, tally: Tally): Shape[] {
  return new Walk(root, tally).shapes(root, { matrix: shift(-box.x, -box.y), viewport: box, style: {}, clips: [] });
}

class Walk {
  readonly #byId = new Map<string, XmlElement>();
  readonly #styles: Styles;
  readonly #tally: Tally;
  /** The elements that are being walked. One that refers to any of them is in a loop, and draws nothing. */
  readonly #open = new Set<XmlElement>();
  #visits = 0;

  constructor(root: XmlElement, tally: Tally) {
    const elements = allElements(root);
    checkLimit(elements.length, MAX_ELEMENTS, 'elements in an SVG');
    // Of two with one id, the first counts.
    for (const element of elements.toReversed()) this.#byId.set(`#${element.attributes.id}`, element);
    this.#styles = new Styles(elements, tally);
    this.#tally = tally;
  }

  /** `user` is the `use` that draws the element, or the element that it clips. */
  shapes(element: XmlElement, outer: Context, user?: XmlElement, found: Shape[] = []): Shape[] {
    checkLimit(++this.#visits, MAX_ELEMENTS, 'elements in an SVG, with the copies that "use" makes');
    const tag = tagOf(element);
    const isDrawn =
      SHAPES.has(tag) || GROUPS.has(tag) || tag === 'use' || (user && (tag === 'symbol' || tag === 'clipPath'));
    if (!isDrawn || this.#open.has(element)) return found;
    this.#open.add(element);
    checkLimit(this.#open.size, 2 * MAX_NESTING, 'levels of groups and "use" in an SVG');
    let context = this.#enter(element, outer);
    if (SHAPES.has(tag)) found.push({ ...context, element });
    else if (tag === 'use') {
      const target = this.#byId.get(hrefOf(element));
      if (target) this.shapes(target, context, element, found);
      else this.#tally.add('Found no shape in this file for {"use" element}.');
    } else {
      if (tag === 'symbol' || (tag === 'svg' && !element.isRootNode)) context = inViewport(element, context, user);
      const children = childElements(element);
      for (const child of tag === 'switch' ? children.filter(needsNothing).slice(0, 1) : children) {
        this.shapes(child, context, undefined, found);
      }
    }
    this.#open.delete(element);
    return found;
  }

  #enter(element: XmlElement, outer: Context): Context {
    const { attributes } = element;
    const style = this.#styles.of(element, outer.style);
    const { viewport } = outer;
    let matrix = multiply(outer.matrix, matrixOf(style.transform));
    if (tagOf(element) === 'use') matrix = multiply(matrix, cornerOf(element, viewport));

    const own = [
      ...new Set(ID_ATTRIBUTES.flatMap((name) => (attributes[name] ? `id:${attributes[name]}` : []))),
      ...classesOf(element).map((name) => `class:${name}`),
    ];
    // A hidden layer of walls can be named, but what is hidden inside a named layer is no part of it.
    const hides = style.display === 'none';
    const around = hides ? undefined : outer.names;

    const clipPath = this.#byId.get(/#[^\s"')]+/.exec(style['clip-path'] ?? '')?.[0] ?? '');
    const isFollowed = clipPath && clipPath.attributes.clipPathUnits !== 'objectBoundingBox';
    const clip = isFollowed && this.shapes(clipPath, { matrix, viewport, style: {}, clips: [] }, element);
    const isSet = (property: string) => (style[property] ?? 'none') !== 'none';
    return {
      matrix,
      viewport,
      style,
      names: own.length ? { own, outer: around } : around,
      clips: clip ? [...outer.clips, clip.filter(({ hidden }) => !hidden)] : outer.clips,
      hidden: outer.hidden || hides,
      inexact: outer.inexact || isSet('mask') || isSet('transform-origin') || (isSet('clip-path') && !clip),
    };
  }
}

/** Illustrator puts its own data first in a `switch`, behind an extension that only it has. */
const needsNothing = (element: XmlElement) =>
  !element.attributes.requiredExtensions && !['title', 'desc'].includes(tagOf(element));

const cornerOf = ({ attributes: { x, y } }: XmlElement, { width, height }: Size): Matrix =>
  shift(lengthOf(x, width) ?? 0, lengthOf(y, height) ?? 0);

/** The inside of a `symbol` or of a nested `svg`, whose size a `use` may give. */
function inViewport(element: XmlElement, context: Context, use?: XmlElement): Context {
  const { attributes } = element;
  const [width, height] = (['width', 'height'] as const).map((side) => {
    const whole = context.viewport[side];
    return lengthOf(use?.attributes[side] ?? attributes[side], whole) ?? whole;
  });
  const viewport = { width, height };
  const matrix = multiply(context.matrix, cornerOf(element, context.viewport));
  const spills = /visible|auto/.test(context.style.overflow ?? '');
  const clips = spills ? context.clips : [...context.clips, [{ element, matrix, viewport, style: {}, clips: [] }]];
  const box = viewBoxOf(element);
  if (!box) return { ...context, matrix, viewport, clips };
  return {
    ...context,
    matrix: multiply(matrix, fit(box, viewport, attributes.preserveAspectRatio)),
    viewport: box,
    clips,
  };
}
