import { checkLimit } from '../../../core/limits.js';
import type { MapFile } from '../../map-file.js';
import { childElements, parseXml, type XmlElement } from '../../xml.js';

/** The characters that entities may add to a file. */
const MAX_EXPANSION = 16_777_216;

/** Told without parsing, so that a broken SVG is refused as one. */
export function isSvg({ text }: MapFile): boolean {
  if (!/^\s*</.test(text)) return false;
  for (const [, name] of text.matchAll(/<!--.*?(?:-->|$)|<([\w:.-]+)/gs)) if (name) return /^(\w+:)?svg$/.test(name);
  return false;
}

/** Illustrator keeps namespaces and styles in entities. Only those of plain text are expanded: none that nests or names a file. */
export function parseSvg({ text, name }: MapFile): XmlElement {
  const declared = text.matchAll(/<!ENTITY\s+([\w.-]+)\s+"([^"<&]*)"/g);
  const entities = new Map(Array.from(declared, ([, entity, value]) => [entity, value.replaceAll('\n', ' ')]));
  let added = 0;
  const expanded = text.replace(/&([\w.-]+);/g, (reference, entity) => {
    const value = entities.get(entity);
    added += value?.length ?? 0;
    checkLimit(added, MAX_EXPANSION, 'characters in entities');
    return value ?? reference;
  });
  return parseXml(expanded, name);
}

/** An element's name without the prefix that some programs give to all of SVG. Other prefixes stay. */
export function tagOf({ name, document }: XmlElement): string {
  const colon = name.indexOf(':') + 1;
  const prefix = name.slice(0, colon);
  return prefix === 'svg:' || document?.root?.name === `${prefix}svg` ? name.slice(colon) : name;
}

export const isHref = (attribute: string): boolean => /^(\w+:)?href$/i.test(attribute);

export function hrefOf({ attributes }: XmlElement): string {
  return (attributes.href ?? attributes[Object.keys(attributes).find(isHref) ?? ''] ?? '').trim();
}

export const classesOf = ({ attributes }: XmlElement): string[] => attributes.class?.match(/\S+/g) ?? [];

/** An element and all below it, in the order of the file. */
export function allElements(element: XmlElement, found: XmlElement[] = []): XmlElement[] {
  found.push(element);
  for (const child of childElements(element)) allElements(child, found);
  return found;
}
