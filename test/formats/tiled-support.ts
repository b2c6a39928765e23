// Tiled maps of 3 × 2 cells of 10 pixels, as JSON.
import { loadLevel } from 'fogline/formats';
import { file, rowsOf } from './support.js';

export const tiles = (name, data, more = {}) => ({ type: 'tilelayer', name, width: 3, height: 2, data, ...more });
export const things = (name, ...objects) => ({ type: 'objectgroup', name, objects });
export const map = (layers, more = {}) => ({
  type: 'map',
  width: 3,
  height: 2,
  tilewidth: 10,
  tileheight: 10,
  layers,
  ...more,
});
export const property = (name, value) => ({ name, value });
export const load = (content, options = {}) => loadLevel(file(content), options);
export const rows = async (content, options = {}) => rowsOf(await load(content, options));

export const LEFT = [1, 0, 0, 1, 0, 0];
export const RIGHT = [0, 0, 2, 0, 0, 0];
