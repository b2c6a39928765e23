import type { Part } from '../../draw/vector/shape.js';
import { stands } from '../../vector/pieces.js';
import { type BoardTool, isWallTool } from './tools.js';

export const MAP_LABELS = {
  map: 'Map',
  help: 'Tab reaches doors and agents, and Enter presses them. Arrow keys move your agent, or else the map.',
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  fit: 'Show the whole map',
  door: 'Door',
  'rotating-door': 'Rotating door',
  'drop-wall': 'Drop wall',
  smoke: 'Smoke',
  'smoke-wall': 'Smoke wall',
  barrier: 'Barrier',
  closed: 'closed',
  open: 'open',
  locked: 'locked',
  raised: 'raised',
  dropped: 'dropped',
  active: 'active',
  faded: 'faded',
  standing: 'standing',
  broken: 'broken',
  /** The name of a door or a piece, from the words above. */
  part: (kind: string, id: string, state: string): string => `${kind} ${id}: ${state}`,
  /** Stands for the id in the name of a barrier's segment, which is counted from 1. */
  segment: (id: string, number: number): string => `${id}, segment ${number}`,
  agent: (name: string, x: number, y: number): string => `${name} at ${x}, ${y}`,
};

/** Apart from the others, so that a translation that lacks them is still complete. */
export const REFUSALS = {
  isLocked: 'That door is locked.',
  noWay: 'There is no open way there.',
};

/** Only `<fog-board>` has these. */
const EDITOR_LABELS = {
  tools: 'Drawing tools',
  select: 'Select',
  wall: 'Wall',
  window: 'Window',
  curtain: 'Curtain',
  terrain: 'Terrain',
  'one-sided': 'One-sided',
  lamp: 'Lamp',
  arrow: 'Arrow',
  line: 'Line',
  text: 'Text',
  remove: 'Delete',
  lock: 'Locked',
  secret: 'Secret',
  otherSide: 'Other side',
  colour: 'Colour',
  words: 'Words',
  wallTip: 'Click each corner, and the last one twice. Or drag.',
  endsTip: 'Drag, or click both ends.',
  lampTip: 'Click, or drag from the lamp as far as it shines.',
  lineTip: 'Drag to draw freehand.',
  textTip: 'Click where the text goes.',
  areaTip: 'Drag over the area, or click two corners.',
  smokeTip: 'Click it again to fade it, or to bring it back.',
  barrierTip: 'Click a segment to break it, or to mend it.',
  knob: (number: number): string => `Point ${number}`,
  mark: (kind: string, words: string | undefined): string => (words ? `${kind}: ${words}` : kind),
};

/** The words of `<fog-wall-map>` and `<fog-board>`. */
export type WallMapLabels = typeof MAP_LABELS & Partial<typeof REFUSALS> & Partial<typeof EDITOR_LABELS>;

export type BoardLabels = WallMapLabels & typeof EDITOR_LABELS;

export const BOARD_LABELS: BoardLabels = {
  ...MAP_LABELS,
  ...EDITOR_LABELS,
  map: 'Board',
  help: [
    'Tab reaches doors, pieces and agents, and Enter presses them. Arrow keys move, Q and E turn, comma and full stop',
    'resize, P goes to the next point, Delete removes. Page Up and Page Down turn pages. Control Z undoes. While',
    'drawing, arrow keys move a cursor, and Enter presses there.',
  ].join(' '),
};

export function tipFor(tool: BoardTool, text: BoardLabels): string {
  if (isWallTool(tool)) return text.wallTip;
  return tool === 'lamp' || tool === 'line' || tool === 'text' || tool === 'area' ? text[`${tool}Tip`] : text.endsTip;
}

/** A made-up id often begins with its kind, which need not be spoken twice. */
const bare = (id: string, kind: string) => (id.startsWith(`${kind}-`) && id.slice(kind.length + 1)) || id;

export function describe(part: Part, text: WallMapLabels): string {
  if (part.type === 'door') return text.part(text[part.kind], bare(part.id, part.kind), text[part.state]);
  if (part.type === 'agent') return text.agent(part.name, +part.at.x.toFixed(2), +part.at.y.toFixed(2));
  const { piece, segment = 0 } = part;
  const id = bare(piece.id, piece.kind);
  if (piece.kind !== 'barrier') return text.part(text[piece.kind], id, text[piece.state ?? 'active']);
  return text.part(text.barrier, text.segment(id, segment + 1), stands(piece, segment) ? text.standing : text.broken);
}
