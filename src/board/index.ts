export { Board, type BoardChange, type BoardStep } from './board.js';
export type { Agent, AgentChanges, Page } from './page.js';
export { type LoadBoardOptions, loadBoard, type SaveBoardOptions, saveBoard } from './save.js';
