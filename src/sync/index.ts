export { type PacketResult, ViewReceiver } from './receiver.js';
export { loadData, loadWorld, saveWorld, type World } from './save.js';
export { type SenderOptions, ViewSender } from './sender.js';
export type { View } from './view.js';
