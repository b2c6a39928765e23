export { Board, type BoardChange, type BoardOptions, type BoardStep } from './board.js';
export type { Mark, MarkChanges } from './marks.js';
export type { Agent, AgentChanges, Page } from './page.js';
export { type LoadBoardOptions, loadBoard, type SaveBoardOptions, saveBoard } from './save.js';
