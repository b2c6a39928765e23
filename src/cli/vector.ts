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
  const light = numberFlag(flags.torch, '--torch', { least: 0 });
  const darkvision = numberFlag(flags.darkvision, '--darkvision', { least: 0 });
  const dark = !!flags.dark;
  const viewer = at ?? level.start;
  if ((light ?? darkvision) !== undefined && !(dark && viewer)) {
    throw new UsageError(
      '--torch and --darkvision describe a viewer in the dark. Give --dark, and place one with --at.',
    );
  }
  if (!viewer && (sightRadius ?? facing ?? angle) !== undefined) {
    throw new UsageError('--radius, --facing and --angle describe a viewer. Place one with --at.');
  }
  if (at && !onMap(level, at)) {
    throw new FoglineError('outside', `--at ${at.x},${at.y} is outside the ${level.width} × ${level.height} map.`);
  }
  const world = new VectorWorld(level, { dark });
  const radians = (degrees?: number) => (degrees === undefined ? undefined : (degrees / 360) * TURN);
  const cone = { sightRadius, facing: radians(facing), angle: radians(angle) };
  if (viewer) world.add({ id: PLAYER, owner: PLAYER, ...viewer, ...cone, light, darkvision });
  const view = all || !viewer ? world.overview() : world.view(PLAYER);
  const lamps = dark && view.player === undefined ? world.lights() : [];
  const lights = lamps.map((lamp) => ({ ...lamp, polygon: world.sight({ ...lamp, range: lamp.radius }) }));
  return vectorToSvg(view, { theme, lights, picture: flags.withoutPicture ? undefined : level.picture });
}

export const vector: Space<VectorLevel> = {
  flags: {
    load: [['--open-portals <as>', 'read open Universal VTT portals as "windows" (default) or "doors"']],
    render: [
      ['--at <x,y>', 'draw what is seen from here, not the whole map'],
      ['--radius <n>', 'how far the viewer sees'],
      ['--facing <degrees>', 'where the viewer looks; 0 is east, 90 south'],
      ['--angle <degrees>', "the width of the viewer's cone"],
      ['--dark', 'draw the map by night, lit by its own lamps'],
      ['--torch <n>', 'how far a light that the viewer carries shines'],
      ['--darkvision <n>', 'how far the viewer sees without light'],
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
