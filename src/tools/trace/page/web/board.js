// The picture of the board: its tiles, the numbers of its rows and columns, and the marks on it.

import { byId, put, svg } from "./dom.js";
import { Animator } from "./motion.js";
import { CELL, centreOf, translation, widthOf } from "./tiles.js";
import { pairs } from "./timeline.js";

/** @import { Board, Entrant, Frame, Variable } from "./types" */
/** @import { Palette } from "./tiles.js" */

/** In pixels: the room for the numbers of rows and columns, and the sides of a cell. */
const MARGIN = 22;
const LARGEST_CELL = 104;
const COMFORTABLE_CELL = 20;
const LEGIBLE_CELL = 12;
const ZOOMED_CELL = 28;

/**
 * The path along the edge of a set of cells.
 * @param {number[]} cells
 * @param {number} cols
 */
function edgeOf(cells, cols) {
  const inside = new Set(cells);
  const sides = [...inside].flatMap((place) => {
    const col = place % cols;
    const [x, y] = [col * CELL, Math.floor(place / cols) * CELL];
    return [
      inside.has(place - cols) ? "" : `M${x} ${y}h${CELL}`,
      inside.has(place + cols) ? "" : `M${x} ${y + CELL}h${CELL}`,
      col > 0 && inside.has(place - 1) ? "" : `M${x} ${y}v${CELL}`,
      col < cols - 1 && inside.has(place + 1) ? "" : `M${x + CELL} ${y}v${CELL}`,
    ];
  });
  return sides.join("");
}

/**
 * An outline for each candidate, with its rank on a cell that is its own if it has one.
 * @param {Entrant[]} best
 * @param {number} cols
 */
function outlines(best, cols) {
  const sets = best.map(({ cells }) => new Set(cells));
  const drawn = best.map(({ cells }, rank) => {
    const own = cells.find((place) => sets.filter((set) => set.has(place)).length === 1);
    const { x, y } = centreOf(own ?? cells[rank % cells.length], cols);
    const corner = `translate(${x - 13} ${y - 13})`;
    return svg("g", { class: rank === 0 ? "outline winner" : "outline", "data-rank": rank }, [
      svg("path", { d: edgeOf(cells, cols) }),
      svg("g", { class: "badge", transform: corner }, [
        svg("circle", { r: 6.5 }),
        svg("text", {}, [`${rank + 1}`]),
      ]),
    ]);
  });
  return drawn.reverse();
}

export class BoardPicture {
  /** @param {Palette} palette */
  constructor(palette) {
    this.palette = palette;
    this.animator = new Animator(palette);
    /** @type {Board} */
    this.board = { rows: 0, cols: 0, values: [] };
    /** @type {SVGElement[]} */
    this.tiles = [];
    /** @type {Map<string, number>} The place that each name points at. */
    this.pins = new Map();
    this.zoomed = false;
    /** The pixels of one of the board's units. */
    this.scale = 1;
    new ResizeObserver(() => this.fit()).observe(byId("viewport"), { box: "border-box" });
  }

  /**
   * @param {Board} board
   * @param {Frame} frame
   * @param {Variable[]} variables
   * @param {boolean} follows whether the frame is the one after that shown now
   */
  show(board, frame, variables, follows) {
    const before = this.board;
    this.animator.stop();
    this.layTiles(board);
    this.mark(frame);
    this.pin(frame.pick ? [] : variables, follows);
    if (follows && this.tiles.length > 0) this.animator.play(frame, before, board, this.tiles);
  }

  /** @param {Board} board */
  layTiles(board) {
    const [before, { rows, cols }, values] = [this.board, board, board.values ?? []];
    this.board = board;
    if (before.rows !== rows || before.cols !== cols || this.tiles.length === 0) {
      this.tiles = values.map((value, place) => this.palette.placed(value, place, cols));
      put("tiles", this.tiles);
      this.describe();
      this.fit();
      return;
    }
    values.forEach((value, place) => {
      if (before.values?.[place] === value) return;
      const tile = this.palette.placed(value, place, cols);
      this.tiles[place].replaceWith(tile);
      this.tiles[place] = tile;
    });
  }

  describe() {
    const { rows, cols, values } = this.board;
    byId("board").setAttribute("aria-label", `The board, ${rows} by ${cols}`);
    byId("board").toggleAttribute("hidden", this.tiles.length === 0);
    byId("no-board").hidden = this.tiles.length > 0;
    byId("no-board").textContent = values
      ? "The board has no cells at this step."
      : `A ${rows} by ${cols} board is too large to draw. “--format boards” prints it.`;
  }

  toggleZoom() {
    this.zoomed = !this.zoomed;
    byId("zoom").setAttribute("aria-pressed", String(this.zoomed));
    this.fit();
  }

  fit() {
    if (this.tiles.length === 0) return;
    const [{ rows, cols }, viewport, picture] = [this.board, byId("viewport"), byId("board")];
    const [width, height] = [viewport.offsetWidth - MARGIN - 6, viewport.offsetHeight - MARGIN - 6];
    const fitting = Math.max(1, Math.min(LARGEST_CELL, width / cols, height / rows));
    const cell = this.zoomed && fitting < COMFORTABLE_CELL ? ZOOMED_CELL : fitting;
    this.scale = cell / CELL;
    const [start, extra] = [-MARGIN / this.scale, (MARGIN + 4) / this.scale];
    picture.setAttribute("viewBox", `${start} ${start} ${cols * CELL + extra} ${rows * CELL + extra}`);
    picture.style.width = `${cols * cell + MARGIN + 4}px`;
    picture.style.height = `${rows * cell + MARGIN + 4}px`;
    picture.style.setProperty("--pixel", String(1 / this.scale));
    picture.classList.toggle("tiny", cell < LEGIBLE_CELL);
    viewport.classList.toggle("zoomed", cell > fitting);
    byId("zoom").hidden = fitting >= COMFORTABLE_CELL;
    byId("slots").setAttribute("width", String(cols * CELL));
    byId("slots").setAttribute("height", String(rows * CELL));
    this.number(cell);
  }

  /**
   * Numbers as many rows and columns as there is room for.
   * @param {number} cell its side in pixels
   */
  number(cell) {
    const every = [1, 5, 10, 50].find((count) => count * cell >= (count === 1 ? 17 : 28)) ?? 100;
    const beside = -MARGIN / 2 / this.scale;
    /** @type {(count: number, at: (centre: number) => {x: number, y: number}) => SVGElement[]} */
    const axis = (count, at) =>
      Array.from({ length: Math.floor(count / every) }, (_, index) => (index + 1) * every).map(
        (number) => svg("text", at((number - 0.5) * CELL), [`${number}`]),
      );
    const rows = axis(this.board.rows, (y) => ({ x: beside, y }));
    const cols = axis(this.board.cols, (x) => ({ x, y: beside }));
    put("axes", rows.concat(cols)).setAttribute("font-size", String(11 / this.scale));
  }

  /**
   * Outlines the candidates of a pick or the cells of a name, and dots the cells that changed.
   * @param {Frame} frame
   */
  mark(frame) {
    const { cols } = this.board;
    const best = frame.pick?.best.filter(({ cells }) => cells.length > 0) ?? [];
    const contested = new Set(best.flatMap(({ cells }) => cells));
    // Where the candidates are empty cells, the pieces round them are what explains the choice.
    const dims = [...contested].some((place) => this.holdsPiece(place));
    this.tiles.forEach((tile, place) => tile.classList.toggle("aside", dims && !contested.has(place)));
    const changed = frame.turn ? [] : pairs(frame.moves ?? frame.changes);
    const dots = changed.map(([place]) => {
      const { x, y } = centreOf(place, cols);
      return svg("circle", { class: "changed", cx: x + 12, cy: y - 12, r: 2.8 });
    });
    const named = svg("g", { class: "outline named" }, [svg("path", { d: edgeOf(frame.cells ?? [], cols) })]);
    put("marks", dots.concat(outlines(best, cols), frame.cells ? named : []));
  }

  /** @param {number} place */
  holdsPiece(place) {
    return this.board.values !== null && !this.palette.isBlank(this.board.values[place]);
  }

  /**
   * Rings the cells that names point at.
   * @param {Variable[]} variables
   * @param {boolean} follows
   */
  pin(variables, follows) {
    const before = this.pins;
    this.pins = new Map(variables.flatMap(([name, , place]) => (place === null ? [] : [[name, place]])));
    const pins = [...this.pins].map(([name, place]) => {
      const width = widthOf(name) * 6.8 + 10;
      const tag = svg("g", {}, [
        svg("rect", { x: -width / 2, y: -15, width, height: 16, rx: 5 }),
        svg("text", { y: -7 }, [name]),
      ]);
      const ring = svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 8 });
      const pin = svg("g", { class: "pin" }, [ring, tag]);
      pin.style.transform = translation(centreOf(place, this.board.cols));
      const from = before.get(name) ?? place;
      if (follows && from !== place) this.animator.travel(pin, from, this.board.cols);
      return pin;
    });
    put("pins", pins);
  }
}
