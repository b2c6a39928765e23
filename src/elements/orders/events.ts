import type { Point } from '../../core/point.js';
import type { OrderRequest } from '../../orders/order.js';

/** An action on a cell, which still lacks its unit. */
export interface Shortcut {
  readonly action: string;
  readonly at: Point;
}

/** The events of the tile panel and the units panel. */
export interface OrderEventMap {
  /** A shortcut's button was pressed. */
  'fog-shortcut': CustomEvent<Shortcut>;
  /** The player wants the list of their units on a cell. */
  'fog-list-units': CustomEvent<{ readonly at: Point }>;
  /** The book has taken an order or a cancellation. A client sends the detail to its server. */
  'fog-order': CustomEvent<OrderRequest>;
  /** Assign was pressed for a shortcut whose order can no longer be given. */
  'fog-shortcut-refused': CustomEvent<Shortcut>;
  /** Target picking began or ended, or its valid cells changed. Once it has ended there is no unit. */
  'fog-targets': CustomEvent<{ readonly unit: string | undefined; readonly targets: readonly Point[] }>;
  /** The player wants to see a unit on the map. */
  'fog-locate': CustomEvent<{ readonly unit: string; readonly at: Point }>;
  /** The units panel opened or closed. */
  'fog-units-toggle': CustomEvent<{ readonly open: boolean }>;
}

declare global {
  interface GlobalEventHandlersEventMap extends OrderEventMap {}
}
