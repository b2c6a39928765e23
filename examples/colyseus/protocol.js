// What the page and the server say to each other, beside the packets of the view.

export const ROOM = 'frontier';

/** To the server, as the bytes of JSON: `{ type: 'end-turn', turn }`, or the detail of a `fog-order` event. */
export const REQUEST = 'request';
/** To one client: its own order book, as saved. */
export const ORDERS = 'orders';
/** To every client: `{ player, state }` for each seat. The state is free, planning, ready, away or gone. */
export const SEATS = 'seats';

/** How long a seat is kept for a player whose connection drops. */
export const RECONNECT_SECONDS = 60;

/** The codes that close a connection for good. The first is Colyseus's own, for leaving and for shutting down. */
export const CLOSED = { ended: 4000, malformed: 4400, flooding: 4429 };
