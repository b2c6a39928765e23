import { expect, test } from 'vitest';
import { layerProblems } from '../../scripts/layers/check.js';

test.each([
  ['src/draw/grid/text.ts', "import { Terrain } from '../../grid/terrain.js';", 'src/grid/terrain'],
  ['src/draw/vector/svg.ts', "import type { Truth } from '../../vector/truth.js';", 'src/vector/truth'],
  ['src/elements/grid/map.ts', "export * from '../../grid/world.js';", 'src/grid/world'],
  ['src/grid/sight/scan.ts', "await import('../observer.js');", 'src/grid/observer'],
  ['src/grid/world.ts', "import '../vector/level.js';", 'src/vector/level'],
  ['src/core/point.ts', "import 'fogline/formats';", 'fogline'],
  ['playground/board/main.ts', "import '../../src/vector/world.js';", 'src/vector/world'],
])('%s is refused %s', (file, code, target) => {
  expect(layerProblems(file, code)).toEqual([expect.stringContaining(`${file} may not import ${target}.`)]);
});

test.each(['src/weather/rain.ts', 'src/grid/weather/rain.ts'])('%s is in a folder that is not listed', (file) => {
  expect(layerProblems(file, '')).toEqual([expect.stringContaining('is not listed')]);
});

test('a view, a neighbour and a package may be imported', () => {
  const code = "import '../../grid/view.js'; import './area.js'; import 'string-width';";
  expect(layerProblems('src/draw/grid/text.ts', code)).toEqual([]);
});
