// The cascade, for the few properties that bear on walls. From weakest to strongest: what is inherited, attributes, style
// sheets by specificity and then by order, the style attribute, and the last two again where they say !important.

import { XmlElement } from '@rgrove/parse-xml';
import type { CssNode, List } from 'css-tree';
import parse from 'css-tree/parser';
import { checkLimit } from '../../../core/limits.js';
import type { Tally } from '../tally.js';
import { classesOf, tagOf } from './document.js';

export type Style = Readonly<Record<string, string | undefined>>;

const INHERITED = ['fill', 'stroke', 'color', 'fill-rule', 'clip-rule', 'visibility'];
const NOT_INHERITED = ['display', 'clip-path', 'mask', 'overflow', 'transform', 'transform-origin'];
const PROPERTIES = [...INHERITED, ...NOT_INHERITED];
/** Each is one part of a selector held against one element. */
const MAX_MATCHES = 20_000_000;

interface Declaration {
  readonly property: string;
  readonly value: string;
  readonly important: boolean;
}

/** A step up the tree, or a test of the element that has been reached. */
type Step = 'parent' | 'ancestor' | ((element: XmlElement) => boolean);

interface Rule {
  /** The selector from right to left. */
  readonly steps: readonly Step[];
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
}

const childrenOf = (node: CssNode): CssNode[] => (node as { children?: List<CssNode> }).children?.toArray() ?? [];

function declarationsOf(block: CssNode): Declaration[] {
  return childrenOf(block).flatMap((node) => {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return [];
    const isVariable = node.property.startsWith('--');
    const property = isVariable ? node.property : node.property.toLowerCase();
    const value = node.value.value.replace(/\/\*.*?(\*\/|$)/gs, '').trim();
    return value && (isVariable || PROPERTIES.includes(property))
      ? { property, value, important: !!node.important }
      : [];
  });
}

/** Undefined for a part of a selector that drawing programs do not write. */
function stepOf(part: CssNode): Step | undefined {
  if (part.type === 'IdSelector') return ({ attributes }) => attributes.id === part.name;
  if (part.type === 'ClassSelector') return (element) => classesOf(element).includes(part.name);
  if (part.type === 'TypeSelector') return (element) => part.name === '*' || tagOf(element) === part.name;
  if (part.type === 'PseudoClassSelector' && part.name === 'root') return ({ isRootNode }) => isRootNode;
  if (part.type === 'Combinator') return part.name === '>' ? 'parent' : part.name === ' ' ? 'ancestor' : undefined;
  return undefined;
}

const weightOf = (part: CssNode): number =>
  part.type === 'IdSelector'
    ? 1e6
    : part.type.endsWith('ClassSelector')
      ? 1e3
      : +(part.type === 'TypeSelector' && part.name !== '*');

const parentOf = ({ parent }: XmlElement): XmlElement[] => (parent instanceof XmlElement ? [parent] : []);
const ancestorsOf = (element: XmlElement): XmlElement[] => parentOf(element).flatMap((up) => [up, ...ancestorsOf(up)]);

export class Styles {
  /** Rules by the `.class` or `#id` that their selector ends in, or under ''. Illustrator writes a class for each colour. */
  readonly #rules = new Map<string, Rule[]>();
  readonly #inline = new Map<string, Declaration[]>();
  readonly #own = new Map<XmlElement, Style>();
  #order = 0;
  #matches = 0;

  constructor(elements: readonly XmlElement[], tally: Tally) {
    const sheets = elements.filter((element) => tagOf(element) === 'style');
    for (const node of sheets.flatMap(({ text }) => childrenOf(parse(text, { parseValue: false })))) {
      if (node.type === 'Atrule' && ['media', 'supports', 'layer'].includes(node.name)) {
        tally.add('The walls take no account of {block} of CSS under @media, @supports or @layer.');
      }
      if (node.type !== 'Rule') continue;
      const declarations = declarationsOf(node.block);
      for (const selector of declarations.length ? childrenOf(node.prelude) : []) {
        if (!this.#add(childrenOf(selector).reverse(), declarations)) {
          tally.add('The walls take no account of {CSS selector} with more than tags, classes, ids, spaces and ">".');
        }
      }
    }
  }

  /** The style of an element that is drawn inside one with the style `outer`. */
  of(element: XmlElement, outer: Style): Style {
    const own = this.#ownStyle(element);
    // A prototype hands down any number of variables at no cost.
    const style: Record<string, string | undefined> = Object.create(outer);
    for (const property of NOT_INHERITED) style[property] = undefined;
    Object.assign(style, own);
    for (const property in own) {
      const [, variable, fallback] = /^var\(\s*(--[\w-]+)\s*(?:,(.*))?\)$/s.exec(own[property] ?? '') ?? [];
      const value = variable ? (style[variable] ?? fallback?.trim() ?? 'inherit') : own[property];
      style[property] = value === 'inherit' ? outer[property] : value;
    }
    return style;
  }

  #add(parts: readonly CssNode[], declarations: readonly Declaration[]): boolean {
    const steps = parts.map(stepOf);
    if (!parts.length || !steps.every((step) => step !== undefined)) return false;
    const [last] = parts;
    const key = last.type === 'ClassSelector' ? `.${last.name}` : last.type === 'IdSelector' ? `#${last.name}` : '';
    const specificity = parts.reduce((sum, part) => sum + weightOf(part), 0);
    const rule = { steps, specificity, order: this.#order++, declarations };
    if (!this.#rules.get(key)?.push(rule)) this.#rules.set(key, [rule]);
    return true;
  }

  #ownStyle(element: XmlElement): Style {
    const known = this.#own.get(element);
    if (known) return known;
    const { attributes } = element;
    const own: Record<string, string> = {};
    for (const property of PROPERTIES) if (attributes[property]?.trim()) own[property] = attributes[property].trim();
    const declarations = ['', `#${attributes.id}`, ...classesOf(element).map((name) => `.${name}`)]
      .flatMap((key) => this.#rules.get(key)?.filter((rule) => this.#selects(rule, element)) ?? [])
      .sort((one, other) => one.specificity - other.specificity || one.order - other.order)
      .flatMap((rule) => rule.declarations)
      .concat(this.#parseInline(attributes.style));
    for (const { property, value } of declarations) own[property] = value;
    for (const { property, value, important } of declarations) if (important) own[property] = value;
    this.#own.set(element, own);
    return own;
  }

  #parseInline(text: string | undefined): Declaration[] {
    if (!text) return [];
    const declarations =
      this.#inline.get(text) ?? declarationsOf(parse(text, { context: 'declarationList', parseValue: false }));
    this.#inline.set(text, declarations);
    return declarations;
  }

  #selects({ steps, declarations }: Rule, element: XmlElement): boolean {
    this.#matches += declarations.length;
    // All that the steps so far can have led to, the nearest first. Keeping them all spares going back to try another.
    let reached = [element];
    for (const step of steps) {
      if (step === 'ancestor') reached = ancestorsOf(reached[0]);
      else reached = step === 'parent' ? reached.flatMap(parentOf) : reached.filter(step);
      this.#matches += reached.length + 1;
      checkLimit(this.#matches, MAX_MATCHES, 'matches of CSS selectors to try');
      if (reached.length === 0) return false;
    }
    return true;
  }
}
