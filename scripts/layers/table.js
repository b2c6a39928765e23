// What each folder may import. `npm run lint` refuses any other import, and any folder that is not listed.
//
//   src/grid/*     the files of that folder      src/grid/**    and those of the folders below
//   src/grid/view  one file                      fogline        the public entries
//
// A row always allows its own files. Packages are not restricted here.

const CORE = 'src/core/*';

// What a space shows of itself to those who draw: its view and plain data, but no world and none of the truth.
const SEEN = [
  'src/grid/{view,change,entities-in,level,tiles,options,art,isometric}',
  'src/grid/topology/{bounds,cells,footprint,hex,topology}',
  'src/grid/light/known-light',
  'src/vector/{view,knowledge,level,doors,pieces}',
  'src/vector/geometry/plane',
  'src/rooms/{view,knowledge,level,directions}',
  'src/rooms/map/*',
  'src/rooms/layout/graph',
  // A board is its planner's own document.
  'src/board/{board,page,marks,footing}',
];

const LEVELS = [
  'src/grid/{level,parse,tiles,art,isometric}',
  'src/grid/topology/{cells,hex}',
  'src/vector/{level,doors,clean}',
  'src/rooms/{level,directions}',
  'src/rooms/layout/graph',
];

export const LAYERS = {
  'playground/**': ['fogline', 'src/demos/*', 'examples/**'],
  'examples/**': ['fogline'],

  'src/cli/**': ['src/**'],
  'src/demos/*': ['src/index'],
  'src/*': ['src/{core,grid,rooms,vector,board,orders,sync,automap}/index', 'src/draw/**'],

  'src/elements/**': [CORE, ...SEEN, 'src/draw/**', 'src/orders/{action,book,ledger,order,prospect,targets}'],
  'src/testing/**': [CORE, 'src/sync/*', 'src/{grid,rooms,vector}/**'],
  'src/colyseus/*': [CORE, 'src/sync/*'],

  'src/draw/**': [CORE, ...SEEN],
  'src/formats/**': [
    CORE,
    ...LEVELS,
    'src/rooms/layout/fill',
    'src/vector/geometry/plane',
    'src/vector/mesh/{arrange,vertices}',
    'src/draw/colour',
  ],
  'src/automap/**': [CORE, 'src/rooms/{world,view,level,directions}'],

  'src/board/*': [CORE, 'src/vector/**'],
  'src/orders/*': [CORE, 'src/grid/{world,view,tiles}', 'src/grid/topology/{bounds,cells,topology}'],
  'src/sync/*': [CORE, 'src/{grid,rooms,vector}/{world,view}', 'src/{grid,rooms,vector}/codec/*'],

  // Only a space's own folder and its codec know of worlds and of the roster.
  'src/grid/*': [CORE, 'src/grid/{light,memory,path,sight,topology}/*'],
  'src/grid/codec/*': [CORE, 'src/grid/**'],
  'src/grid/memory/*': [CORE, 'src/grid/{knowledge,terrain,level,tiles,art}', 'src/grid/{light,sight,topology}/*'],
  'src/grid/light/*': [CORE, 'src/grid/tiles', 'src/grid/{sight,topology}/*'],
  'src/grid/path/*': [CORE, 'src/grid/tiles', 'src/grid/topology/*'],
  'src/grid/sight/*': [CORE, 'src/grid/{level,options,tiles}', 'src/grid/topology/*'],
  'src/grid/topology/*': [CORE],

  'src/vector/*': [CORE, 'src/vector/{geometry,memory,mesh,path,sight}/*'],
  'src/vector/codec/*': [CORE, 'src/vector/**'],
  'src/vector/path/*': [CORE, 'src/vector/{geometry,mesh,sight}/*'],
  'src/vector/sight/*': [CORE, 'src/vector/{level,doors}', 'src/vector/{geometry,memory,mesh}/*'],
  'src/vector/memory/*': [CORE, 'src/vector/{knowledge,level,doors,pieces,extents}', 'src/vector/{geometry,mesh}/*'],
  'src/vector/mesh/*': [CORE, 'src/vector/{level,doors,pieces}', 'src/vector/geometry/*'],
  'src/vector/geometry/*': [CORE],

  'src/rooms/*': [CORE, 'src/rooms/{layout,map,memory,truth}/*'],
  'src/rooms/codec/*': [CORE, 'src/rooms/**'],
  'src/rooms/memory/*': [CORE, 'src/rooms/{knowledge,level,exits,directions,atlas,placing}', 'src/rooms/truth/*'],
  'src/rooms/truth/*': [CORE, 'src/rooms/{level,exits,directions,groups}', 'src/rooms/layout/graph'],
  'src/rooms/map/*': [CORE, 'src/rooms/{knowledge,level,directions}', 'src/rooms/layout/*'],
  'src/rooms/layout/*': [CORE, 'src/rooms/directions'],

  [CORE]: [],
};
