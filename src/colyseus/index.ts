export { ViewClient } from './client.js';
export { type Seat, Seats, type SeatsOptions } from './seats.js';
export { ViewServer, type ViewServerOptions } from './server.js';
export { Session, type SessionOptions } from './session.js';
