// What one cell looks like. A tile is drawn round the origin, and moved to its place.

import { svg } from "./dom.js";

/** @import { Tile } from "./types" */

/** The side of a cell, in the board's own units. */
export const CELL = 40;

/**
 * The centre of a cell.
 * @param {number} place
 * @param {number} cols
 */
export function centreOf(place, cols) {
  return { x: ((place % cols) + 0.5) * CELL, y: (Math.floor(place / cols) + 0.5) * CELL };
}

/** @param {{x: number, y: number}} point */
export function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * About how many columns of a terminal a text takes.
 * @param {string} text
 */
export function widthOf(text) {
  return [...text].reduce((width, character) => width + (character >= "\u1100" ? 2 : 1), 0);
}

export class Palette {
  /** @param {Tile[]} tiles */
  constructor(tiles) {
    this.tiles = tiles;
    const amounts = tiles.filter(([, look]) => look === "amount").map(([label]) => label);
    amounts.sort((a, b) => Number(a) - Number(b));
    // By rank, so that a few huge amounts do not wash out the rest.
    this.levels = new Map(amounts.map((label, rank) => [label, rank / (amounts.length - 1 || 1)]));
  }

  /** @param {number} value */
  isBlank(value) {
    return this.tiles[value][1] === "blank";
  }

  /** @param {Tile} tile */
  draw([label, look]) {
    const level = this.levels.get(label) ?? 0;
    const face = svg("rect", { x: -18, y: -18, width: 36, height: 36, rx: 7 });
    const text = svg("text", { "font-size": Math.min(16, 52 / widthOf(label)) }, [label]);
    const tile = svg("g", { class: `tile ${look}` }, [face, text]);
    if (look === "amount") {
      tile.style.setProperty("--level", String(level));
      tile.classList.toggle("high", level > 0.6);
    }
    return tile;
  }

  /**
   * @param {number} value
   * @param {number} place
   * @param {number} cols
   */
  placed(value, place, cols) {
    const tile = this.draw(this.tiles[value]);
    tile.style.transform = translation(centreOf(place, cols));
    return tile;
  }
}
