// Animates one step forward. The board is already as the step left it: each piece starts from where
// it was and runs to where it is, so an animation can be cut short at any time.

import { byId } from "./dom.js";
import { CELL, centreOf, translation } from "./tiles.js";
import { pairs } from "./timeline.js";

/** @import { Board, Frame, Turn } from "./types" */
/** @import { Palette } from "./tiles.js" */

/** Beyond this many pieces at once, a browser stutters. */
const MOST_ANIMATED = 2500;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Animator {
  /** @param {Palette} palette */
  constructor(palette) {
    this.palette = palette;
    this.speed = 1;
    /** @type {Animation[]} */
    this.running = [];
  }

  stop() {
    for (const animation of this.running.splice(0)) animation.cancel();
    byId("ghosts").replaceChildren();
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} keyframes
   * @param {number} milliseconds
   */
  run(element, keyframes, milliseconds, easing = "ease-in-out") {
    if (REDUCED_MOTION.matches) return;
    this.running.push(element.animate(keyframes, { duration: milliseconds / this.speed, easing }));
  }

  /**
   * @param {Frame} frame
   * @param {Board} before
   * @param {Board} after
   * @param {SVGElement[]} tiles
   */
  play(frame, before, after, tiles) {
    if (frame.turn) this.turn(frame.turn, after, tiles);
    else if (frame.moves) this.move(frame, after.cols, tiles);
    else if (!frame.board) this.replace(frame, before, tiles);
    if (frame.turn || frame.moves) {
      this.run(byId("marks"), [{ opacity: 0 }, { opacity: 0, offset: 0.8 }, { opacity: 1 }], 600);
    }
  }

  /**
   * @param {SVGElement} element
   * @param {number} from
   * @param {number} cols
   */
  travel(element, from, cols, easing = "ease-in-out") {
    const start = translation(centreOf(from, cols));
    this.run(element, [{ transform: start }, { transform: element.style.transform }], 420, easing);
  }

  /**
   * @param {Frame} frame
   * @param {number} cols
   * @param {SVGElement[]} tiles
   */
  move(frame, cols, tiles) {
    const moves = pairs(frame.moves);
    if (moves.length > MOST_ANIMATED) return;
    const easing = frame.kind === "fall" ? "cubic-bezier(.5, 0, .85, .7)" : undefined;
    for (const [place, distance] of moves) this.travel(tiles[place], place + distance, cols, easing);
  }

  /**
   * What was there shrinks away, and what is there grows in its place.
   * @param {Frame} frame
   * @param {Board} before
   * @param {SVGElement[]} tiles
   */
  replace(frame, { values, cols }, tiles) {
    const changes = pairs(frame.changes);
    if (!values || changes.length > MOST_ANIMATED) return;
    for (const [place] of changes) {
      const ghost = this.palette.placed(values[place], place, cols);
      const at = ghost.style.transform;
      const whole = { transform: `${at} scale(1)`, opacity: 1 };
      const gone = { transform: `${at} scale(0.2)`, opacity: 0 };
      ghost.style.opacity = "0";
      byId("ghosts").append(ghost);
      this.run(ghost, [whole, gone], 320);
      this.run(tiles[place], [gone, whole], 260, "ease-out");
    }
  }

  /**
   * @param {Turn} turn
   * @param {Board} board
   * @param {SVGElement[]} tiles
   */
  turn({ quarters, top, left, bottom, right }, { rows, cols }, tiles) {
    const pivot = { x: ((left + right) / 2) * CELL, y: ((top + bottom) / 2) * CELL };
    const [angle, milliseconds] = [-90 * quarters, 440 + 160 * Math.abs(quarters)];
    /** @type {(element: Element, home: {x: number, y: number}) => void} */
    const swing = (element, { x, y }) => {
      const arm = translation({ x: x - pivot.x, y: y - pivot.y });
      // It draws in on the way, so that its corners clear what is around it.
      const poses = [[angle, 1], [angle * 0.7, 0.74], [angle * 0.3, 0.74], [0, 1]];
      const keyframes = poses.map(([degrees, scale]) => ({
        transform: `${translation(pivot)} rotate(${degrees}deg) scale(${scale}) ${arm}`,
      }));
      this.run(element, keyframes, milliseconds);
    };
    const isWhole = bottom - top === rows && right - left === cols;
    if (isWhole) swing(byId("field"), { x: 0, y: 0 });
    if ((bottom - top) * (right - left) > MOST_ANIMATED) return;
    const upright = [1, 0.7, 0.3, 0].map((part) => ({ transform: `rotate(${-angle * part}deg)` }));
    for (let row = top; row < bottom; row++) {
      for (let place = row * cols + left; place < row * cols + right; place++) {
        if (!isWhole) swing(tiles[place], centreOf(place, cols));
        this.run(tiles[place].children[1], upright, milliseconds);
      }
    }
  }
}
