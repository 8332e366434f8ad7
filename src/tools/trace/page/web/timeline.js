// The state of the run at any frame.

/** @import { Board, Frame } from "./types" */

/** How many boards are kept whole, so that a jump replays few frames. */
const CHECKPOINTS = 128;

/**
 * The places and numbers of a frame's `changes` or `moves`.
 * @param {number[]} flat
 */
export function pairs(flat = []) {
  /** @type {[number, number][]} */
  const found = [];
  for (let at = 0, place = 0; at < flat.length; at += 2) {
    place += flat[at];
    found.push([place, flat[at + 1]]);
  }
  return found;
}

/** @param {Board} board */
function copyOf(board) {
  return { ...board, values: board.values && board.values.slice() };
}

/**
 * The board after a frame. It may be the same object, changed.
 * @param {Board} board
 * @param {Frame} frame
 */
function advanced(board, frame) {
  if (frame.board) return copyOf(frame.board);
  for (const [place, value] of pairs(frame.changes)) {
    if (board.values) board.values[place] = value;
  }
  return board;
}

export class Timeline {
  /** @param {Frame[]} frames */
  constructor(frames) {
    this.frames = frames;
    this.interval = Math.ceil(frames.length / CHECKPOINTS);
    /** @type {Board[]} */
    this.checkpoints = [];
    /** @type {Board} */
    let board = { rows: 0, cols: 0, values: [] };
    frames.forEach((frame, index) => {
      board = advanced(board, frame);
      if (index % this.interval === 0) this.checkpoints.push(copyOf(board));
    });
  }

  /** @param {number} index */
  boardAt(index) {
    const start = index - (index % this.interval);
    const checkpoint = copyOf(this.checkpoints[start / this.interval]);
    return this.frames.slice(start + 1, index + 1).reduce(advanced, checkpoint);
  }

  /** @param {number} index */
  outputAt(index) {
    return this.frames.slice(0, index + 1).flatMap((frame) => frame.printed ?? []).join("\n");
  }

  /**
   * The nearest frame that is a pick, from `index` on in the direction `by`; -1 if there is none.
   * @param {number} index
   * @param {1 | -1} by
   */
  pickFrom(index, by) {
    while (this.frames[index] && !this.frames[index].pick) index += by;
    return this.frames[index] ? index : -1;
  }

  /**
   * The frame of a step or, if that was left out, of the next one that was not.
   * @param {number} step
   */
  indexOfStep(step) {
    const index = this.frames.findIndex((frame) => frame.step >= step);
    return index < 0 ? this.frames.length - 1 : index;
  }
}
