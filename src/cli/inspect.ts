import type { Json } from '../core/json.js';
import { safeText } from '../draw/terminal.js';
import type { LevelPlace } from '../formats/index.js';
import type { Opened } from './open.js';
import { withFlags } from './output.js';
import type { Flags, Terminal } from './space.js';

type Facts = Readonly<Record<string, Json | undefined>>;

const LISTED = 12;

export function factsOf(file: string, { level, space, format, files, levels, place }: Opened, flags: Flags): Facts {
  return {
    file,
    format,
    kind: level.kind,
    ...space.inspect(level, flags),
    place: place && { ...place, neighbours: place.neighbours.map((each) => ({ ...each })) },
    levels,
    files,
    notes: level.notes.map(withFlags),
  };
}

/** JSON that is safe on a terminal too: `JSON.stringify` leaves some control codes as they are. */
export function factsToJson(facts: Facts, { ascii }: Terminal): string {
  const escaped = ascii ? /[\x7f-\uffff]/g : /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(facts, undefined, 2).replace(escaped, escapeUnit);
}

export function factsToText({ notes: _, files, levels, place, ...facts }: Facts, terminal: Terminal): string {
  const ifSeveral = (list: Json | undefined) => (Array.isArray(list) && list.length > 1 ? list : undefined);
  const shown = Object.entries({ ...facts, ...placeInWords(place), levels: ifSeveral(levels), files: ifSeveral(files) })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [
      `${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}:`,
      describe(value, name === 'areas' ? Infinity : LISTED),
    ]);
  const width = Math.max(...shown.map(([name]) => name.length));
  return shown.map(([name, value]) => `${name.padEnd(width)} ${safeText(value, terminal)}`).join('\n');
}

function placeInWords(place: Json | undefined): Facts {
  if (!place) return {};
  const { world, x, y, depth, neighbours } = place as unknown as LevelPlace;
  return {
    place: `${x},${y} in ${world || 'the world'}${depth ? `, at depth ${depth}` : ''}`,
    neighbours: neighbours.length ? neighbours.map(({ level, direction }) => `${level} (${direction})`) : undefined,
  };
}

/** Lists no more than `most` items. Areas are all listed, since `--area` takes their names. */
function describe(value: Json | undefined, most = LISTED): string {
  if (typeof value !== 'object' || !value) return String(value ?? 'none');
  const items = Array.isArray(value)
    ? value.map((item) => describe(item))
    : Object.entries(value).map(([name, item]) => `${name || '""'} ${describe(item)}`);
  const rest = items.length > most ? ` and ${items.length - most} more` : '';
  return items.slice(0, most).join(', ') + rest || 'none';
}
