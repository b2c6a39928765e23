import { define } from '../view-element.js';
import { FogBoard } from './board-element.js';
import { FogWallMap } from './wall-map.js';

export type { WallMapLabels } from './labels.js';
export type { WallCamera, WallSelection } from './map-element.js';
export type { BoardTool } from './tools.js';
export type { WallDoorToggle, WallTravel } from './wall-map.js';
export { FogBoard, FogWallMap };

define('fog-board', FogBoard);
define('fog-wall-map', FogWallMap);

declare global {
  interface HTMLElementTagNameMap {
    'fog-board': FogBoard;
    'fog-wall-map': FogWallMap;
  }
}
