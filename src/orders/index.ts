export type { Action, DueOrder } from './action.js';
export { OrderBook } from './book.js';
export type { OrderChange } from './ledger.js';
export type { Offer, Order, OrderReason, OrderRequest, Outcome } from './order.js';
export { type ProspectOptions, prospect } from './prospect.js';
export { resolveOrders } from './resolve.js';
export type { SavedOrders } from './saved.js';
