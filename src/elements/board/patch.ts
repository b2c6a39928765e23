import { short } from '../../draw/svg.js';
import type { Shape } from '../../draw/vector/shape.js';

const SVG = 'http://www.w3.org/2000/svg';
const drawn = new WeakMap<Element, Shape>();

const keyOf = ({ name, key }: Shape, index: number) => `${name} ${key === undefined ? index : `"${key}`}`;

/** Makes an element's children show these shapes. Those that stay keep their nodes, and so focus and transitions. */
export function patch(parent: Element, shapes: readonly Shape[]): void {
  const wanted = new Set(shapes.map(keyOf));
  const kept = new Map<string, Element>();
  for (const [index, child] of [...parent.children].entries()) {
    const shape = drawn.get(child);
    if (shape && wanted.has(keyOf(shape, index))) kept.set(keyOf(shape, index), child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const [index, shape] of shapes.entries()) {
    const child = kept.get(keyOf(shape, index)) ?? document.createElementNS(SVG, shape.name);
    update(child, shape);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

function update(element: Element, shape: Shape): void {
  const old = drawn.get(element);
  if (old === shape) return;
  drawn.set(element, shape);
  for (const name in { ...old?.attributes, ...shape.attributes }) {
    const value = shape.attributes[name];
    if (value === old?.attributes[name]) continue;
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, typeof value === 'number' ? String(short(value)) : value);
  }
  if (typeof shape.content !== 'string') {
    if (typeof old?.content === 'string') element.textContent = '';
    patch(element, shape.content);
  } else if (shape.content !== (old?.content ?? '')) element.textContent = shape.content;
}
