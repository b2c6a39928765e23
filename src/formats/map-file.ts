import * as v from 'valibot';
import { type ErrorChoice, type ErrorCode, FoglineError, quote } from '../core/errors.js';
import { decodeText } from '../core/text.js';
import { parseJson } from './json.js';
import { fileError, type Place, placeAt } from './place.js';
import { parseXml, type XmlElement } from './xml.js';

/** Reads the file at a path that starts from the map's folder. Throws a FoglineError if it cannot. */
export type OpenReferred = (path: string) => Promise<MapFile>;

/** A file as readers see it. Its text is parsed at most once, however many readers look at it. */
export class MapFile {
  readonly #open: OpenReferred;
  #text?: string;
  #json?: Record<string, unknown>;
  #xml?: XmlElement;

  /** `name` is for messages. `path` starts from the map's folder. */
  constructor(
    readonly name: string,
    readonly path: string,
    readonly bytes: Uint8Array,
    open: OpenReferred,
  ) {
    this.#open = open;
  }

  /** Without a byte-order mark, and with `\n` for every line end. Throws if the file is not text, as a picture is not. */
  get text(): string {
    this.#text ??=
      decodeText(this.bytes)?.replace(/\r\n?/g, '\n') ??
      this.fail('This is not text in UTF-8 or UTF-16. If it is a map, save it as UTF-8.', [], 'unknown-format');
    return this.#text;
  }

  /** The JSON object, or undefined if the text does not begin like one. Throws if it does, and is broken. */
  json(): Record<string, unknown> | undefined {
    if (!this.#json && /^\s*\{/.test(this.text))
      this.#json = parseJson(this.text, this.name) as Record<string, unknown>;
    return this.#json;
  }

  /** The root element, or undefined if the text does not begin like XML. Throws if it does, and is broken. */
  xml(): XmlElement | undefined {
    if (!this.#xml && /^\s*<[?!\w]/.test(this.text)) this.#xml = parseXml(this.text, this.name);
    return this.#xml;
  }

  /** Throws an error with this file's name and the place: a line and column, a JSON path, or an XML element. */
  fail(problem: string, place: Place | XmlElement = [], code: ErrorCode = 'bad-file'): never {
    throw fileError(code, this.name, problem, 'attributes' in place ? placeAt(this.text, place.start) : place);
  }

  /** Refuses a file that can be read in several ways, and lists them with the options that pick each. */
  ambiguous(problem: string, choices: readonly ErrorChoice[]): never {
    const lines = choices.slice(0, 30).map(({ label, cells, options }) => {
      const picks = Object.entries(options).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
      return `  ${label}${cells === undefined ? '' : `, ${cells} cell${cells === 1 ? '' : 's'}`}: { ${picks.join(', ')} }`;
    });
    if (choices.length > lines.length) lines.push(`  and ${choices.length - lines.length} more`);
    throw fileError('ambiguous', this.name, [problem, ...lines].join('\n'), [], { choices });
  }

  /** The value as the schema gives it, or an error at the first fault. `place` is where the value itself stands. */
  check<Schema extends v.GenericSchema>(
    schema: Schema,
    value: unknown,
    place: Place | XmlElement = [],
  ): v.InferOutput<Schema> {
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)));
    const expected = issue.expected ?? issue.type.replaceAll('_', ' ');
    // A schema's own message is kept. The library's all begin with "Invalid", and quote values of any length.
    const problem = !issue.message.startsWith('Invalid')
      ? issue.message
      : issue.input === undefined
        ? 'This is missing.'
        : expected === 'never'
          ? 'This key is not known.'
          : `Expected ${expected}, but got ${quote(issue.input)}.`;
    if (Array.isArray(place)) return this.fail(problem, [...place, ...path]);
    return this.fail(path.length ? `${quote(path.join('.'))}: ${problem}` : problem, place);
  }

  /** A file that this one refers to. `what` says what it is, such as "tileset". */
  async open(reference: string, what: string): Promise<MapFile> {
    try {
      return await this.#open(joinPath(this.path, reference));
    } catch (error) {
      if (!(error instanceof FoglineError) || error.code !== 'missing-file') throw error;
      return this.fail(`It needs the ${what} ${JSON.stringify(reference)}. ${error.message}`, [], 'missing-file');
    }
  }
}

export const isAbsolute = (path: string): boolean => /^(\/|[a-z][\w+.-]*:)/i.test(path);

/** The path of what `from` refers to, with forward slashes and no needless dots. */
export function joinPath(from: string, reference: string): string {
  const path = reference.replaceAll('\\', '/');
  if (isAbsolute(path)) return path;
  const steps = from.split('/').slice(0, -1);
  for (const step of path.split('/')) {
    if (step === '..' && steps.length && steps.at(-1) !== '..') steps.pop();
    else if (step && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** For gathering files: one that is missing or broken is left out, and is reported when the map is loaded. */
export async function unlessBroken(gather: () => Promise<unknown>): Promise<void> {
  try {
    await gather();
  } catch (error) {
    if (!(error instanceof FoglineError)) throw error;
  }
}
