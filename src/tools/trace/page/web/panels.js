// Everything round the board: the caption, the legend, a pick's table, the names and the rule file.

import { byId, html, put, svg } from "./dom.js";

/** @import { About, Entrant, Frame, Pick, Piece, Variable } from "./types" */
/** @import { Palette } from "./tiles.js" */

/**
 * Shows what is the same at every step.
 * @param {About} about
 * @param {Palette} palette
 */
export function showAbout(about, palette) {
  document.title = `${about.name} · gridrules replay`;
  put("name", [about.name]);
  put("narrowed", [about.narrowed]);
  put("left-out", withCode(about.leftOut ?? "")).hidden = about.leftOut === null;
  put("report", [about.failure?.report.trimEnd() ?? ""]);
  put("legend", about.looks.kinds.map(({ name, text, tiles }) => {
    const samples = tiles.map((tile) => svg("svg", { viewBox: "-20 -20 40 40" }, [palette.draw(tile)]));
    return html("li", "", [...samples, html("span", "", [tiles.length ? name : `${name}: ${text}`])]);
  }));
  put("listing", about.listing.map(sourceLine));
}

/**
 * A line of the rule file. If it wraps, the rest hangs a little further in than its start.
 * @param {Piece[]} pieces
 */
function sourceLine(pieces) {
  const parts = pieces.map((it) => (typeof it === "string" ? it : html("span", it[0], [it[1]])));
  const line = html("li", "", parts);
  const indent = Math.max(0, line.textContent.search(/\S/));
  line.style.setProperty("--hang", `${Math.min(indent, 16) + 2}ch`);
  return line;
}

/**
 * A sentence whose parts in backticks are code.
 * @param {string} text
 */
function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", "", [part]) : part));
}

/**
 * @param {Frame} frame
 * @param {Variable[]} variables
 */
export function showCaption(frame, variables) {
  const set = (frame.set ?? []).map((index) => variables[index]);
  const values = set.map(([name, text]) =>
    text.length > 28 || text.includes("\n") ? name : `${name} = ${text}`,
  );
  const printed = frame.printed?.split("\n") ?? [];
  const output = printed.length > 1 ? `${printed.length} lines` : printed[0]?.replace(/(?<=^.{40}).+/u, "…");
  const summary = [values.join(", "), frame.note, output].filter(Boolean).join("; ");
  const passes = (frame.loops ?? []).map(([loop, line, pass]) => `pass ${pass} of \`${loop}\` (line ${line})`);
  const place = [frame.line ? `line ${frame.line}` : "", passes.join(" › ")].filter(Boolean).join(" · ");
  put("kind", [frame.kind]);
  put("summary", [frame.pick?.verdict ?? summary]);
  put("passes", withCode(place));
}

/**
 * @param {Frame} frame
 * @param {Variable[]} variables
 */
export function showVariables(frame, variables) {
  const list = put("variables", variables.map(([name, text], index) => {
    const parts = [html("dt", "", [name]), html("dd", "", [text])];
    // A long value is cut short until it is clicked.
    return Object.assign(html("div", frame.set?.includes(index) ? "set" : "", parts), { tabIndex: -1 });
  }));
  reveal(list, [...list.querySelectorAll(".set")]);
}

/** @param {string} text */
export function showOutput(text) {
  const output = byId("output");
  if (output.textContent === text) return;
  output.textContent = text;
  output.scrollTop = output.scrollHeight;
}

/**
 * Lights the lines of a step. Of a loop that skips, that is only its head.
 * @param {Frame} frame
 */
export function lightLines({ kind, line, lastLine }) {
  const listing = byId("listing");
  for (const lit of listing.querySelectorAll(".lit")) lit.classList.remove("lit");
  if (line === null) return;
  const lines = [...listing.children].slice(line - 1, kind === "skip" ? line : (lastLine ?? line));
  for (const lit of lines) lit.classList.add("lit");
  reveal(listing, lines);
}

/**
 * Scrolls a panel, and not the page, until a run of its elements shows.
 * @param {HTMLElement} panel
 * @param {Element[]} elements
 */
function reveal(panel, elements) {
  if (elements.length === 0) return;
  const view = panel.getBoundingClientRect();
  const { top } = elements[0].getBoundingClientRect();
  const { bottom } = elements[elements.length - 1].getBoundingClientRect();
  const margin = view.height / 10;
  if (top >= view.top + margin && bottom <= view.bottom - margin) return;
  panel.scrollTop += top - view.top - Math.max(0, view.height - (bottom - top)) / 2;
}

/**
 * Shows the table of a pick. It stays up through the steps that follow from it.
 * @param {string} title
 * @param {Pick} pick
 * @param {number} rows the same for every pick, so that the page holds still
 */
export function showPick(title, pick, rows) {
  const heads = pick.keys.map(([, role], key) =>
    html("th", role === "decided" ? "key decided" : "key", [html("span", "word", ["key "]), `${key + 1}`]),
  );
  const names = pick.names.map((name) => html("th", "", [name]));
  const head = html("tr", "", [html("td", ""), ...names, ...heads, html("th", "outcome")]);
  const body = Array.from({ length: rows }, (_, rank) =>
    pick.best[rank] ? entrantRow(pick, pick.best[rank], rank) : html("tr", "", [html("td", "")]),
  );
  put("pick-title", [title]);
  put("candidates", [html("thead", "", [head]), html("tbody", "", body)]);
  put("keys", pick.keys.map(([text, role], key) =>
    html("li", role === "not needed" ? "" : role, [
      html("span", "", [`key ${key + 1}`]),
      html("code", "", [text]),
      html("span", "role", [role]),
    ]),
  ));
}

/**
 * @param {Pick} pick
 * @param {Entrant} entrant
 * @param {number} rank
 */
function entrantRow(pick, { names, keys, lostOn }, rank) {
  const values = keys.map((text, key) => {
    const role = pick.keys[key][1];
    const unneeded = role === "not needed" || (lostOn !== null && key > lostOn);
    const classes = ["key", unneeded ? "unneeded" : role, key === lostOn ? "lost" : ""];
    return html("td", classes.join(" "), [text]);
  });
  const tie = rank === 0 ? "chosen" : "comes later";
  const row = html("tr", rank === 0 ? "winner" : "", [
    html("td", "", [html("span", "rank", [`${rank + 1}`])]),
    ...names.map((text) => html("td", "", [text])),
    ...values,
    html("td", "outcome", [lostOn === null ? tie : `lost on key ${lostOn + 1}`]),
  ]);
  /** @param {boolean} pointed */
  const point = (pointed) => {
    row.classList.toggle("pointed", pointed);
    document.querySelector(`.outline[data-rank="${rank}"]`)?.classList.toggle("pointed", pointed);
  };
  row.addEventListener("pointerenter", () => point(true));
  row.addEventListener("pointerleave", () => point(false));
  return row;
}
