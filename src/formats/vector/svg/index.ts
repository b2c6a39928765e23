import { type ErrorChoice, FoglineError } from '../../../core/errors.js';
import type { Point } from '../../../core/point.js';
import { cleanWalls } from '../../../vector/clean.js';
import type { Size } from '../../../vector/geometry/plane.js';
import { createVectorLevel, type VectorLevel } from '../../../vector/level.js';
import type { MapFile } from '../../map-file.js';
import type { Findings, Reader } from '../../reader.js';
import type { XmlElement } from '../../xml.js';
import type { VectorReadOptions } from '../options.js';
import { Tally } from '../tally.js';
import { isSvg, parseSvg, tagOf } from './document.js';
import { inertPicture } from './inert.js';
import { ShapeNames } from './names.js';
import { findShapes } from './shapes.js';
import { lengthOf, viewBoxOf } from './space.js';
import { Tracer } from './trace.js';

/** The part of the drawing that is the map: its viewBox, or else its size in pixels. */
function boxOf(file: MapFile, root: XmlElement): Point & Size {
  const [width = 0, height = 0] = ['width', 'height'].map((side) => lengthOf(root.attributes[side], 0));
  const box = viewBoxOf(root) ?? { x: 0, y: 0, width, height };
  if (!(box.width > 0 && box.height > 0))
    file.fail('This SVG has no size: give it a viewBox, or a width and a height.', root);
  // Refuses a size that no level can have, before anything is worked out from it.
  createVectorLevel({ width: box.width, height: box.height });
  return box;
}

/** A drawing with too many shapes to trace offers none, and still opens as a picture. */
function choicesOfPicture(file: MapFile, root: XmlElement, box: Point & Size): readonly ErrorChoice[] {
  try {
    return new ShapeNames(file, findShapes(root, box, new Tally())).choices();
  } catch (error) {
    if (error instanceof FoglineError && error.code === 'limit') return [];
    throw error;
  }
}

function read(file: MapFile, { walls }: VectorReadOptions, findings: Findings): VectorLevel {
  const root = parseSvg(file);
  const box = boxOf(file, root);
  const size = { width: box.width, height: box.height };
  const tally = new Tally();
  const tracer = new Tracer(file, size);
  const wanted = walls === undefined ? undefined : new Set([walls].flat());
  if (wanted?.size === 0) findings.choices = () => choicesOfPicture(file, root, box);
  else {
    const shapes = findShapes(root, box, tally);
    const names = new ShapeNames(file, shapes);
    findings.choices = () => names.choices();
    if (!wanted && shapes.some(({ element }) => tagOf(element) !== 'image')) {
      names.offer('An SVG does not say which of its shapes are walls.');
    }
    for (const name of wanted ?? []) {
      const { way, shapes: named } = names.find(name);
      for (const shape of named) {
        if (!tracer.add(shape, way)) tally.add('Made no wall of {element} with no outline, such as text or an image.');
        else if (shape.inexact) tally.add('Traced {shape} without its mask, transform-origin or relative clip path.');
      }
    }
  }
  const picture = inertPicture(root, box, tally);
  const notes = tally.notes();
  if (file.text.includes('<?xml-stylesheet')) notes.push('Left out a style sheet that is in another file.');
  const level = cleanWalls({ ...size, walls: tracer.walls(), picture, notes }, tracer.gap);
  if (level.walls.length || wanted?.size === 0) return level;
  return createVectorLevel({ ...level, notes: [...level.notes, 'Warning: there are no walls, only the picture.'] });
}

export const svgReader: Reader<VectorReadOptions> = {
  format: 'SVG',
  options: ['walls'],
  isPicture: true,
  detect: isSvg,
  read,
};
