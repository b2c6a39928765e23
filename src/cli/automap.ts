import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Automapper } from '../automap/index.js';
import { FoglineError, quote } from '../core/errors.js';
import { roomsToSvg, roomsToText } from '../draw/rooms/index.js';
import type { ThemeName } from '../draw/theme.js';
import { writeLevel } from '../formats/index.js';
import { GrowingFile } from './growing-file.js';
import { print, tell, terminalOf, writeOutput } from './output.js';
import type { Flags } from './space.js';
import { numberFlag, UsageError } from './usage.js';

export const AUTOMAP_FORMATS = ['text', 'svg', 'trizbort', 'mudlet', 'fogline'] as const;
type Format = (typeof AUTOMAP_FORMATS)[number];

const FORMAT_BY_ENDING: Record<string, Format> = { '.svg': 'svg', '.trizbort': 'trizbort', '.json': 'fogline' };
const POLL_MILLISECONDS = 150;
const CLEAR_SCREEN = '\u001b[H\u001b[2J';
/** The lines of a screen that the floor's name, the key and the cursor take. */
const SPARE_LINES = 4;

/** A transcript, mapped as far as it has been written. */
class Transcript {
  readonly mapper = new Automapper();
  readonly #file: GrowingFile;
  #decoder: InstanceType<typeof TextDecoder> | undefined;
  #isWarned = false;

  constructor(path: string, encoding: string | undefined) {
    this.#file = new GrowingFile(path);
    try {
      this.#decoder = encoding === undefined ? undefined : new TextDecoder(encoding);
    } catch {
      throw new UsageError(`--encoding must be a name such as latin1 or utf-8, but got ${quote(encoding)}.`);
    }
  }

  /** Maps what has been added to the file. */
  catchUp(): 'grown' | 'same' | 'replaced' {
    let result: 'grown' | 'same' = 'same';
    for (let bytes = this.#file.next(); bytes?.length !== 0; bytes = this.#file.next()) {
      if (!bytes) return 'replaced';
      // PowerShell's ">" writes UTF-16, which begins with this byte.
      this.#decoder ??= new TextDecoder(bytes[0] === 0xff ? 'utf-16' : 'utf-8');
      const text = this.#decoder.decode(bytes, { stream: true });
      if (!this.#isWarned && text.includes('\ufffd')) {
        this.#isWarned = true;
        tell(
          `Note: Some characters are not ${this.#decoder.encoding.toUpperCase()}. If names look wrong, try --encoding latin1.`,
        );
      }
      this.mapper.read(text);
      result = 'grown';
    }
    return result;
  }
}

function draw({ world, view }: Automapper, format: Format, flags: Flags): string {
  const { colour, ascii, columns, rows } = terminalOf(flags);
  // A screen that is redrawn has room for the player's floor only.
  const height = flags.follow && rows ? Math.max(rows - SPARE_LINES, 5) : undefined;
  const floor = numberFlag(flags.floor, '--floor', { whole: true }) ?? (height ? undefined : 'all');
  if (format === 'text') return roomsToText(view, { colour, ascii, floor, width: columns, height });
  if (format === 'svg') return roomsToSvg(view, { theme: flags.theme as ThemeName, floor });
  // The file has each room where the picture has it.
  const cells = new Map(view.map().rooms.map(({ id, x, y, floor }) => [id, { x, y, floor }]));
  const rooms = world.level.rooms.map((room) => ({ ...room, ...cells.get(room.id) }));
  return writeLevel({ ...world.level, rooms }, { format });
}

export async function automap(path: string, flags: Flags): Promise<void> {
  const [output, encoding] = [flags.output, flags.encoding] as (string | undefined)[];
  const format = (flags.format as Format) ?? FORMAT_BY_ENDING[extname(output ?? '').toLowerCase()] ?? 'text';
  const isRedrawn = flags.follow && format === 'text' && terminalOf(flags).rows !== undefined;
  let transcript = new Transcript(path, encoding);
  let shown: string | undefined;
  /** Returns whether there is a map to show. */
  const show = () => {
    if (!transcript.mapper.view.current()) return false;
    const picture = draw(transcript.mapper, format, flags);
    if (picture === shown) return true;
    if (output !== undefined) writeOutput(output, picture, [path]);
    else print(isRedrawn ? CLEAR_SCREEN + picture : shown === undefined ? picture : `\n${picture}`);
    shown = picture;
    return true;
  };

  transcript.catchUp();
  if (!show()) {
    const lack = `No room was found in ${path}`;
    const hint = 'A transcript has commands after ">", and the name of each room on a line of its own.';
    if (!flags.follow) throw new FoglineError('bad-file', `${lack}. ${hint}`);
    tell(`Note: ${lack} yet. Type LOOK in the game.`);
  }
  if (!flags.follow) return;

  let isStopped = false;
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => (isStopped = true));
  if (isRedrawn) process.stdout.on('resize', show);
  while (!isStopped) {
    await sleep(POLL_MILLISECONDS);
    // A program that replaces a file may remove it first.
    if (!existsSync(path)) continue;
    const result = transcript.catchUp();
    if (result === 'grown') show();
    else if (result === 'replaced') {
      tell(`Note: ${path} has begun again, and so has the map.`);
      transcript = new Transcript(path, encoding);
    }
  }
}
