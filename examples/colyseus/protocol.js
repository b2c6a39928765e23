// What the page and the server say to each other, beside the packets of the view. The page sends only requests of its
// session: `{ type: 'end-turn', turn }`, or the detail of a `fog-order` event.

export const ROOM = 'frontier';

/** To one client: its own order book, as saved. */
export const ORDERS = 'orders';
/** To every client: `{ seats, started }`. A seat is `{ player, state }`: free, planning, ready, away or gone. */
export const SEATS = 'seats';

/** The codes with which the server refuses a client. */
export const REFUSED = { malformed: 4400, flooding: 4429 };
