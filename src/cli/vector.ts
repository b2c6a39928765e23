import { FoglineError } from '../core/errors.js';
import { vectorToSvg } from '../draw/vector/index.js';
import type { LoadOptions } from '../formats/index.js';
import { onMap, TURN } from '../vector/geometry/plane.js';
import type { VectorLevel } from '../vector/level.js';
import { VectorWorld } from '../vector/world.js';
import type { RenderRequest, Space } from './space.js';
import { numberFlag, pointFlag, UsageError } from './usage.js';

const PLAYER = 'you';

function render(level: VectorLevel, { all, flags, theme }: RenderRequest): string {
  const at = pointFlag(flags.at, '--at');
  const sightRadius = numberFlag(flags.radius, '--radius', { least: 0 });
  const facing = numberFlag(flags.facing, '--facing', { least: -360, most: 360 });
  const angle = numberFlag(flags.angle, '--angle', { least: 0, most: 360 });
  const viewer = at ?? level.start;
  if (!viewer && (sightRadius ?? facing ?? angle) !== undefined) {
    throw new UsageError('--radius, --facing and --angle describe a viewer. Place one with --at.');
  }
  if (at && !onMap(level, at)) {
    throw new FoglineError('outside', `--at ${at.x},${at.y} is outside the ${level.width} × ${level.height} map.`);
  }
  const world = new VectorWorld(level);
  const radians = (degrees?: number) => (degrees === undefined ? undefined : (degrees / 360) * TURN);
  const cone = { sightRadius, facing: radians(facing), angle: radians(angle) };
  if (viewer) world.add({ id: PLAYER, owner: PLAYER, ...viewer, ...cone });
  const view = all || !viewer ? world.overview() : world.view(PLAYER);
  return vectorToSvg(view, { theme, picture: flags.withoutPicture ? undefined : level.picture });
}

export const vector: Space<VectorLevel> = {
  flags: {
    load: [['--open-portals <as>', 'read open Universal VTT portals as "windows" (default) or "doors"']],
    render: [
      ['--at <x,y>', 'draw what is seen from here, not the whole map'],
      ['--radius <n>', 'how far the viewer sees'],
      ['--facing <degrees>', 'where the viewer looks; 0 is east, 90 south'],
      ['--angle <degrees>', "the width of the viewer's cone"],
      ['--without-picture', "leave out the map's picture, which an SVG holds whole even under fog"],
    ],
  },
  loadOptions({ openPortals }): LoadOptions {
    if (openPortals === undefined || openPortals === 'windows' || openPortals === 'doors') return { openPortals };
    throw new UsageError('--open-portals must be "windows" or "doors".');
  },
  inspect: ({ width, height, walls, doors, lights = [], picture }) => ({
    width,
    height,
    walls: walls.filter(({ blocksSight }) => blocksSight).length,
    windows: walls.filter(({ blocksSight }) => !blocksSight).length,
    doors: doors.length,
    lights: lights.length,
    picture: picture?.type ?? null,
  }),
  formats: ['svg'],
  render,
};
