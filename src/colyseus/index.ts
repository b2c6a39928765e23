export { ViewClient } from './client.js';
export { ViewServer, type ViewServerOptions } from './server.js';
