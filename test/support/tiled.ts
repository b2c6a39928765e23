/** A 3 × 2 Tiled map in which two layers could be the walls, and whose tileset is a file in another folder. */
export const TWO_WALL_LAYERS = {
  'maps/yard.tmj': JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    ...{ width: 3, height: 2, tilewidth: 16, tileheight: 16 },
    tilesets: [{ firstgid: 1, source: '../sets/stone.tsj' }],
    layers: [
      { type: 'tilelayer', name: 'Hedges', width: 3, height: 2, data: [1, 0, 0, 0, 0, 0] },
      { type: 'tilelayer', name: 'Old fences', width: 3, height: 2, data: [0, 0, 1, 0, 0, 1] },
    ],
  }),
  'sets/stone.tsj': JSON.stringify({ type: 'tileset', name: 'stone', tilecount: 1, tilewidth: 16, tileheight: 16 }),
};
