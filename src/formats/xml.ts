import { parseXml as parse, XmlElement, XmlError } from '@rgrove/parse-xml';
import { MAX_NESTING } from '../core/limits.js';
import { tooDeep } from './json.js';
import { fileError } from './place.js';

export type { XmlElement };

/** The root element. Entities that a document defines are never expanded. */
export function parseXml(text: string, file: string): XmlElement {
  checkNesting(text, file);
  // A blank line before the declaration is not XML, but it has only one meaning. Moving it behind keeps the lines.
  const mended = text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1');
  try {
    return parse(mended, { includeOffsets: true }).root as XmlElement;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const problem = error.message.split('\n')[0].replace(/ \(line \d+, column \d+\)$/, '');
    const { line, column } = error;
    throw fileError('bad-file', file, `This is not valid XML: ${problem.slice(0, 200)}.`, { line, column });
  }
}

const SKIPPED = [
  ['<!--', '-->'],
  ['<![CDATA[', ']]>'],
  ['<?', '?>'],
  ['<!', '>'],
];

// The parser calls itself once per level, so the depth is counted before it runs.
function checkNesting(text: string, file: string): void {
  const marks = /"[^"<]*"|'[^'<]*'|[<>]/g;
  let depth = 0;
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
    const skipped = '!?'.includes(text[at + 1]) && SKIPPED.find(([start]) => text.startsWith(start, at));
    if (skipped) {
      at = text.indexOf(skipped[1], at + skipped[0].length);
      if (at < 0) return;
    } else if (text[at + 1] === '/') depth--;
    else {
      marks.lastIndex = at + 1;
      while (marks.test(text) && !'<>'.includes(text[marks.lastIndex - 1]));
      if (text[marks.lastIndex - 2] !== '/' && ++depth > MAX_NESTING) throw tooDeep(file, text, at);
    }
  }
}

/** The child elements, or only those with this name. */
export const childElements = (parent: XmlElement | undefined, name?: string): XmlElement[] =>
  (parent?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );
