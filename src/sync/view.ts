import type { GridView } from '../grid/view.js';
import type { RoomView } from '../rooms/view.js';
import type { VectorView } from '../vector/view.js';

/** A view of any of the three spaces. */
export type View = GridView | RoomView | VectorView;
