import { quote } from '../../../core/errors.js';
import { checkLimit, MAX_WALLS } from '../../../core/limits.js';
import type { Point } from '../../../core/point.js';
import { cleanWalls } from '../../../vector/clean.js';
import { MAX_LIGHTS, type VectorLevel } from '../../../vector/level.js';
import { type MapFile, unlessBroken } from '../../map-file.js';
import type { CommonReadOptions, Reader } from '../../reader.js';
import { pictureOf } from '../picture.js';
import { BRIGHT_NOTE, checkSides, DARK_NOTE, lengthOf, placeLights, WELD } from '../tabletop.js';
import { counted, Tally } from '../tally.js';
import { readLights } from './lights.js';
import { gridOf, isDark, originOf, Scene } from './scene.js';
import { readWalls } from './walls.js';

type Storey = Scene['levels'][number];

function sceneOf(file: MapFile): Scene {
  checkLimit(lengthOf(file.json()?.walls), MAX_WALLS, 'walls');
  checkLimit(lengthOf(file.json()?.lights), MAX_LIGHTS, 'lights');
  return file.check(Scene, file.json());
}

async function read(file: MapFile, options: CommonReadOptions): Promise<VectorLevel> {
  const scene = sceneOf(file);
  const grid = gridOf(scene);
  const origin = originOf(scene);
  const inCells = ({ x, y }: Point) => ({ x: (x - origin.x) / grid.size, y: (y - origin.y) / grid.size });
  const size = { width: scene.width / grid.size, height: scene.height / grid.size };
  checkSides(size);

  const notes: string[] = [];
  const storey = chooseStorey(file, scene.levels, options.level, notes);
  const isHere = ({ levels }: { levels: string[] }) => !storey || !levels.length || levels.includes(storey._id);
  const tally = new Tally();
  const { walls, doors } = readWalls(scene.walls.filter(isHere), inCells, tally);
  const lights = placeLights(size, readLights(scene.lights.filter(isHere), inCells, grid.distance ?? 5, tally), tally);
  notes.push(...tally.notes());
  if (lights.length && !grid.distance)
    notes.push('The grid has no distance, so the radii of lights are taken at 5 a cell.');
  if (scene.regions.length) notes.push(`Left out ${counted(scene.regions.length, 'region')}.`);
  if (isDark(scene)) notes.push(DARK_NOTE);
  else if (lights.length) notes.push(BRIGHT_NOTE);

  const name = pictureName(scene, storey);
  const found = await openPicture(file, name);
  const picture = found && pictureOf(found.bytes);
  if (name && !picture) {
    notes.push(`Left out the picture ${quote(name)}. It is read if it is a PNG, JPEG or WebP beside the scene's file.`);
  }
  return cleanWalls({ ...size, walls, doors, lights, picture, notes }, WELD);
}

/** From version 14 on, a scene has levels, which are its storeys. */
function chooseStorey(file: MapFile, all: Storey[], wanted: string | undefined, notes: string[]): Storey | undefined {
  if (wanted === undefined || all.length === 0) {
    if (all.length > 1) {
      notes.push(
        `Read ${quote(all[0].name)}, the first of ${all.length} levels. Choose another with the option "level".`,
      );
    }
    return all[0];
  }
  const choices = all.map(({ name }) => ({ label: quote(name), options: { level: name } }));
  return (
    all.find(({ name }) => name === wanted) ??
    file.ambiguous(`No level is named ${quote(wanted)}. Choose one:`, choices)
  );
}

/** A scene gives a path on its Foundry server, or a URL. Only the last part is used, so nothing elsewhere is opened. */
function pictureName(scene: Scene, storey: Storey | undefined): string {
  const [path] = (storey?.background?.src ?? scene.background?.src ?? scene.img ?? '').split('?', 1);
  try {
    return (
      decodeURIComponent(path)
        .split(/[/\\:]/)
        .pop() ?? ''
    );
  } catch {
    return path.split(/[/\\:]/).pop() ?? '';
  }
}

async function openPicture(file: MapFile, name: string): Promise<MapFile | undefined> {
  let picture: MapFile | undefined;
  if (!/\.(png|jpe?g|webp)$/i.test(name)) return undefined;
  await unlessBroken(async () => {
    picture = await file.open(name, 'picture');
  });
  return picture;
}

export const foundryReader: Reader = {
  format: 'Foundry VTT scene',
  detect(file) {
    const json = file.json() ?? {};
    if (!Array.isArray(json.walls)) return false;
    return 'c' in Object(json.walls[0]) || ['grid', 'padding', 'tokenVision'].some((key) => key in json);
  },
  read,
  levels: (file) => sceneOf(file).levels.map(({ name }) => name),
  async referred(file) {
    const scene = sceneOf(file);
    const names = new Set([undefined, ...scene.levels].map((storey) => pictureName(scene, storey)));
    const pictures = await Promise.all([...names].map((name) => openPicture(file, name)));
    return pictures.filter((picture) => picture !== undefined);
  },
};
