/** What went wrong, in a form that programs can rely on. The message may be reworded; the code never is. */
export type ErrorCode =
  | 'bad-argument'
  | 'bad-level'
  | 'bad-file'
  | 'unknown-format'
  | 'missing-file'
  | 'ambiguous'
  | 'unsupported'
  | 'newer-version'
  | 'limit'
  | 'unknown-id'
  | 'duplicate-id'
  | 'outside'
  | 'disconnected';

/** One way to read an ambiguous file. */
export interface ErrorChoice {
  readonly label: string;
  /** How many cells would be walls, where the choice is about walls. */
  readonly cells?: number;
  /** The options of `loadLevel` that pick it. */
  readonly options: Readonly<Record<string, string | readonly string[]>>;
}

export interface ErrorDetails {
  readonly file?: string;
  /** Counted from 1. */
  readonly line?: number;
  /** Counted from 1. */
  readonly column?: number;
  readonly choices?: readonly ErrorChoice[];
}

/** Thrown on misuse and bad input. The call that threw has changed nothing. */
export class FoglineError extends Error implements ErrorDetails {
  override readonly name = 'FoglineError';
  readonly code: ErrorCode;
  declare readonly file?: string;
  declare readonly line?: number;
  declare readonly column?: number;
  declare readonly choices?: readonly ErrorChoice[];

  constructor(code: ErrorCode, message: string, details?: ErrorDetails) {
    super(message);
    this.code = code;
    Object.assign(this, details);
  }
}

/** JSON would write NaN and Infinity as null. */
const asJson = (value: unknown) =>
  JSON.stringify(value, (_, item) => (typeof item === 'number' && !Number.isFinite(item) ? String(item) : item));

/** A user's value as it appears in a message: short, and with control characters escaped. */
export function quote(value: unknown): string {
  // The JSON of a world or a buffer is huge, and does not say what it is.
  const className = typeof value === 'object' && value && Object.getPrototypeOf(value)?.constructor?.name;
  // An engine's own point is shown by what is in it, because that is where its fault lies.
  if (className && className !== 'Object' && className !== 'Array') {
    const { x, y } = value as { x?: unknown; y?: unknown };
    return typeof x === 'number' ? quote({ x, y }) : `an instance of ${className}`;
  }
  let text: string;
  try {
    text = typeof value === 'object' || typeof value === 'string' ? asJson(value) : String(value);
  } catch {
    text = 'an object that is not JSON';
  }
  // JSON leaves these as they are, and a terminal obeys some of them.
  text = text.replace(/[\x7f-\x9f]/g, (code) => `\\u00${code.charCodeAt(0).toString(16)}`);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}
