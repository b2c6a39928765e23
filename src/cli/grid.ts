import { refuse } from '../core/check.js';
import { newDungeon, startNews } from '../demos/dungeon.js';
import { DUNGEON_LOOKS, dungeonLevel } from '../demos/dungeon-level.js';
import { PLAYER } from '../demos/dungeon-state.js';
import { gridToSvg, gridToText } from '../draw/grid/index.js';
import type { LoadOptions } from '../formats/index.js';
import { type GridLevel, type GridView, GridWorld } from '../grid/index.js';
import { tileKinds } from '../grid/tiles.js';
import { GridGame } from './grid-game.js';
import { tell } from './output.js';
import type { Flag, Flags, RenderRequest, Space } from './space.js';
import { misused, numberFlag, pointFlag, UsageError } from './usage.js';

const STANDING: readonly Flag[] = [
  ['--at <x,y>', "where the player stands (default: the map's start)"],
  ['--radius <n>', 'how far the player sees (default: 5)'],
];

function newWorld(level: GridLevel, flags: Flags): GridWorld {
  return newDungeon(
    level,
    {
      sightRadius: numberFlag(flags.radius, '--radius', { least: 0 }),
      mapRadius: numberFlag(flags.mapRadius, '--map-radius', { least: 0, most: 2047, whole: true }),
      scoutRadius: numberFlag(flags.scoutRadius, '--scout-radius', { least: 0 }),
      litRegions: flags.litRegions === true,
      // In a map's own art, a house is several cells of wall, and should be seen whole.
      wallDepth: level.art && 4,
    },
    pointFlag(flags.at, '--at', { whole: true }),
  );
}

/** What --legend and --kinds say. A kind that is not built in is open ground. */
function kindsOf(flags: Flags): LoadOptions {
  const { legend, kinds } = flags as { legend?: string[]; kinds?: string[] };
  const pairs = legend?.map((entry) => {
    const [, character, kind] =
      /^(.)=(.+)$/u.exec(entry) ?? misused('--legend', 'a character and a kind, as in ^=hills', entry);
    return [character, kind];
  });
  const named = (kinds ?? []).map(
    (entry) => /^([^=]+)=./s.exec(entry)?.[1] ?? misused('--kinds', 'a kind and a name, as in water=wang:Water', entry),
  );
  const own = [...(pairs ?? []).map(([, kind]) => kind), ...named].filter(
    (kind) => !tileKinds().some(({ name }) => name === kind),
  );
  const tiles = pairs || own.length ? Object.fromEntries(own.map((kind) => [kind, {}])) : undefined;
  return { legend: pairs && Object.fromEntries(pairs), kinds, tiles };
}

function viewFor(level: GridLevel, { all, flags }: RenderRequest): GridView {
  if (all && (flags.at ?? flags.radius) !== undefined)
    throw new UsageError('--all cannot be used with --at or --radius.');
  // With a hero only where the map marks a start, so that the picture is the map as it was read.
  if (all) return (level.start ? newDungeon(level) : new GridWorld(level)).overview();
  const view = newWorld(level, flags).view(PLAYER);
  const [{ x, y }] = view.entities().filter(({ owner }) => owner === PLAYER);
  if (!level.start && flags.at === undefined)
    tell(`Note: The map has no start, so this is the view from ${x},${y}. Use --at or --all.`);
  if (view.tileKind(view.tile({ x, y }) ?? '')?.blocksMovement) tell(`Note: ${x},${y} is not open ground.`);
  return view;
}

export const grid: Space<GridLevel, GridWorld> = {
  builtIn: { dungeon: dungeonLevel },
  flags: {
    load: [
      ['--see-through <name>', 'which walls do not block sight; may be repeated', true],
      [
        '--kinds <kind=name>',
        'what is of a tile kind in a Tiled or LDtk map, as in water=wang:Water; may be repeated',
        true,
      ],
      ['--legend <character=kind>', 'a character of a drawn map, as in ^=hills; may be repeated', true],
    ],
    render: [...STANDING, ['--art', "draw a Tiled or LDtk map's own tiles, as SVG"]],
    play: [
      ...STANDING,
      ['--map-radius <n>', 'how far the minimap reaches (default: 8)'],
      ['--scout-radius <n>', 'how far a scroll reveals (default: 12)'],
      ['--lit-regions', 'show all of a region on entering it'],
    ],
  },

  loadOptions: (flags) => ({ seeThrough: flags.seeThrough as string[] | undefined, ...kindsOf(flags) }),

  inspect({ width, height, hex, wrap, start, tiles, cells, doors, regions, objects }) {
    const counts = new Uint32Array(tiles.length);
    for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
    const used = tiles.map(({ name }, index) => [name, counts[index]] as const).filter(([, count]) => count > 0);
    const walls = used.find(([name]) => name === 'wall')?.[1] ?? 0;
    const marks = { doors: doors.length, regions: regions.length, objects: objects.length };
    return { width, height, hex, wrap, start: start && { ...start }, walls, ...marks, tiles: Object.fromEntries(used) };
  },

  formats: ['text', 'svg'],
  render(level, request) {
    const { art, format } = request.flags;
    if (art && format === 'text') throw new UsageError('--art cannot be drawn as text.');
    if (art && !level.tilesets) tell('Note: Only Tiled and LDtk maps have art.');
    const view = viewFor(level, request);
    const { colour, ascii } = request.terminal;
    const looks = DUNGEON_LOOKS;
    return art || request.format === 'svg'
      ? gridToSvg(view, { theme: request.theme, looks, tilesets: level.tilesets })
      : gridToText(view, { colour, ascii, looks });
  },

  play: {
    newWorld(level, flags) {
      const world = newWorld(level, flags);
      const at = pointFlag(flags.at, '--at');
      if (at && world.tileKind(world.tile(at) ?? '')?.blocksMovement) refuse('--at', 'a cell of open ground', at);
      const news = at ? undefined : startNews(world);
      if (news) tell(`Note: ${news} Use --at to begin elsewhere.`);
      return world;
    },
    start: (world, terminal) => new GridGame(world, terminal),
  },
};
