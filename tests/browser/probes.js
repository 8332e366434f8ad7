// Reads the page as a person sees it. The tests run this in the page once it has loaded.

/** @param {string} selector */
const showing = (selector) =>
  [...document.querySelectorAll(selector)].filter((it) => it.getBoundingClientRect().width > 0);

/** @param {Element} element */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The row and the column, from 1, whose numbers on the axes are nearest to an element.
 * @param {Element} element
 */
function cellOf(element) {
  const at = middleOf(element);
  const numbers = showing("#axes text").map((it) => ({ ...middleOf(it), text: it.textContent }));
  const top = Math.min(...numbers.map(({ y }) => y));
  /** @type {(axis: "x" | "y") => number} */
  const nearest = (axis) => {
    const along = numbers.filter(({ y }) => y < top + 1 === (axis === "x"));
    along.sort((a, b) => Math.abs(a[axis] - at[axis]) - Math.abs(b[axis] - at[axis]));
    return Number(along[0].text);
  };
  return [nearest("y"), nearest("x")];
}

const probe = {
  /** @param {string} selector */
  texts: (selector) => showing(selector).map((it) => it.textContent),

  /** @param {string} selector */
  cells: (selector) => showing(selector).map(cellOf),

  board() {
    const [rows, cols] = showing("#board")[0].ariaLabel?.match(/\d+/g)?.map(Number) ?? [];
    const labels = Array.from({ length: rows }, () => Array(cols).fill("."));
    for (const tile of showing("#tiles .tile")) {
      const [row, col] = cellOf(tile.children[0]);
      labels[row - 1][col - 1] = tile.textContent;
    }
    return labels.map((row) => row.join(" ")).join(" / ");
  },

  /**
   * @param {string} selector
   * @param {number} along
   */
  point(selector, along) {
    const { x, y, width, height } = showing(selector)[0].getBoundingClientRect();
    return [x + width * along, y + height / 2];
  },

  /** From now on, what a key sets moving waits at its start. */
  holdAnimations() {
    addEventListener("keydown", () => document.getAnimations().forEach((it) => it.pause()));
  },

  finishAnimations: () => document.getAnimations().forEach((it) => it.finish()),

  /** @param {() => boolean} condition */
  async until(condition) {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
  },
};

void Object.assign(window, { probe });
