// Plays the replay: which frame is showing, and the buttons, keys and address that change it.

import { BoardPicture } from "./board.js";
import { byId, put } from "./dom.js";
import { lightLines, showAbout, showCaption, showOutput, showPick, showVariables } from "./panels.js";
import { Palette } from "./tiles.js";
import { Timeline } from "./timeline.js";

/** @import { About, Frame, Replay } from "./types" */

const SPEEDS = [1, 2, 4, 16, 0.5];
/** Browsers refuse to change the address too often, so it waits for a pause this long. */
const ADDRESS_DELAY = 150;

/**
 * The frames, with one more for an error, or to say that there are none.
 * @param {Replay} replay
 * @returns {Frame[]}
 */
function framesOf({ about: { failure, narrowed, leftOut }, frames }) {
  const last = frames.at(-1);
  const next = { step: (last?.step ?? 0) + 1, names: last?.names ?? [] };
  if (!failure) return last ? frames : [{ ...next, kind: "", line: null, note: "There are no steps to show." }];
  const stale = last && (narrowed || leftOut) ? `; the board is that of step ${last.step}` : "";
  return [...frames, { ...next, kind: "error", line: failure.line, note: failure.message + stale }];
}

/**
 * How long a frame stays up in play, in milliseconds.
 * @param {Frame} frame
 */
function dwell(frame) {
  if (frame.pick) return 1200;
  if (frame.turn) return 700 + 160 * Math.abs(frame.turn.quarters);
  return frame.moves || frame.board ? 650 : 420;
}

class Player {
  /**
   * @param {About} about
   * @param {Frame[]} frames
   */
  constructor(about, frames) {
    const palette = new Palette(about.looks.tiles);
    showAbout(about, palette);
    this.about = about;
    this.frames = frames;
    this.last = frames.length - 1;
    this.timeline = new Timeline(frames);
    this.picture = new BoardPicture(palette);
    this.tableRows = frames.reduce((most, { pick }) => Math.max(most, pick?.best.length ?? 0), 0);
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    this.scrub.max = String(this.last);
    /** Before the first frame, and not next to it, since that would be animated. */
    this.index = -2;
    this.playing = false;
    this.timers = { play: 0, address: 0 };
    this.makeRoom();
  }

  /** Sizes the panels once for the whole run, so that the page holds still. */
  makeRoom() {
    const shapes = this.frames.flatMap(({ board }) => (board?.values?.length ? [board] : []));
    const aspect = shapes.reduce((least, { rows, cols }) => Math.min(least, cols / rows), 3);
    const printedLines = this.timeline.outputAt(this.last).split("\n").length;
    const stateLines = this.tableRows > 0 ? 4 : Math.min(12, Math.max(5, printedLines));
    document.body.style.setProperty("--aspect", String(aspect));
    document.body.style.setProperty("--state-height", `${stateLines * 20}px`);
  }

  /** @param {number} wanted */
  show(wanted) {
    const index = Math.max(0, Math.min(this.last, wanted));
    if (index === this.index) return;
    const [frame, follows] = [this.frames[index], index === this.index + 1];
    const variables = frame.names.map((position) => this.about.variables[position]);
    this.index = index;
    document.body.classList.toggle("failed", frame.kind === "error");
    byId("failure").hidden = frame.kind !== "error";
    showCaption(frame, variables);
    this.showLatestPick();
    showVariables(frame, variables);
    showOutput(this.timeline.outputAt(index));
    lightLines(frame);
    this.picture.show(this.timeline.boardAt(index), frame, variables, follows);
    this.showPosition(frame);
  }

  showLatestPick() {
    const latest = this.timeline.pickFrom(this.index, -1);
    const { pick, step } = this.frames[latest] ?? this.frames[this.timeline.pickFrom(0, 1)] ?? {};
    byId("pick").hidden = !pick || this.frames[this.index].kind === "error";
    const when = latest < 0 ? "First pick, to come at" : "Last pick, at";
    if (pick) showPick(latest === this.index ? "This pick" : `${when} step ${step}`, pick, this.tableRows);
  }

  /** @param {Frame} frame */
  showPosition({ step }) {
    const total = String(this.frames[this.last].step);
    put("counter", [`${String(step).padStart(total.length)} / ${total}`]);
    this.scrub.value = String(this.index);
    this.scrub.style.setProperty("--done", `${(100 * this.index) / (this.last || 1)}%`);
    this.scrub.setAttribute("aria-valuetext", `step ${step}`);
    byId("back").setAttribute("aria-disabled", String(this.index === 0));
    byId("forward").setAttribute("aria-disabled", String(this.index === this.last));
    const writeAddress = () => history.replaceState(null, "", `#step=${step}`);
    if (this.timers.address === 0) writeAddress();
    clearTimeout(this.timers.address);
    this.timers.address = setTimeout(() => {
      this.timers.address = 0;
      if (location.hash !== `#step=${step}`) writeAddress();
    }, ADDRESS_DELAY);
  }

  /** @param {number} index */
  jump(index) {
    this.setPlaying(false);
    this.show(index);
  }

  /** @param {1 | -1} by */
  jumpToPick(by) {
    const index = this.timeline.pickFrom(this.index + by, by);
    if (index >= 0) this.jump(index);
  }

  followAddress() {
    this.jump(this.timeline.indexOfStep(Number(/\d+/.exec(location.hash)?.[0] ?? 0)));
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    clearTimeout(this.timers.play);
    this.playing = playing;
    document.body.classList.toggle("playing", playing);
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    byId("caption").setAttribute("aria-live", playing ? "off" : "polite");
    if (playing) this.advance();
  }

  advance() {
    this.show(this.index === this.last ? 0 : this.index + 1);
    const delay = dwell(this.frames[this.index]) / this.picture.animator.speed;
    if (this.index === this.last) this.setPlaying(false);
    else this.timers.play = setTimeout(() => this.advance(), delay);
  }

  changeSpeed() {
    const { animator } = this.picture;
    animator.speed = SPEEDS[(SPEEDS.indexOf(animator.speed) + 1) % SPEEDS.length];
    put("speed", [`${animator.speed}×`]);
  }
}

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 */
function press(player, event) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowRight: () => (event.shiftKey ? player.jumpToPick(1) : player.jump(player.index + 1)),
    ArrowLeft: () => (event.shiftKey ? player.jumpToPick(-1) : player.jump(player.index - 1)),
    Home: () => player.jump(0),
    End: () => player.jump(player.last),
    " ": () => player.setPlaying(!player.playing),
  };
  const action = actions[event.key];
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

function start() {
  /** @type {Replay} */
  const replay = JSON.parse(byId("data").textContent ?? "");
  const player = new Player(replay.about, framesOf(replay));
  byId("back").addEventListener("click", () => player.jump(player.index - 1));
  byId("forward").addEventListener("click", () => player.jump(player.index + 1));
  byId("play").addEventListener("click", () => player.setPlaying(!player.playing));
  byId("speed").addEventListener("click", () => player.changeSpeed());
  byId("zoom").addEventListener("click", () => player.picture.toggleZoom());
  player.scrub.addEventListener("input", () => player.jump(player.scrub.valueAsNumber));
  addEventListener("keydown", (event) => press(player, event));
  addEventListener("hashchange", () => player.followAddress());
  player.followAddress();
}

start();
