// The players, their meters and clocks, and the log.

import { byId, fill, make } from "./dom.js";

const URGENT_MS = 20000;

/** @param {string} color */
function dot(color) {
  const element = make("span", "dot");
  element.style.background = color;
  return element;
}

function meter({ label, value, mark }) {
  return make("div", "row", make("span", "muted", label), make("b", "", mark === null ? `${value}` : `${value} / ${mark}`));
}

function chair({ seat, side, color, player, is_to_move, remarks, meters, trays }) {
  const time = make("b", "time");
  time.dataset.seat = seat;
  const rows = trays.map((icons) => {
    const row = make("div", "tray");
    // These are the host's own shapes, with no text in them.
    row.innerHTML = icons.join("");
    return row;
  });
  const heading = make("div", "row", dot(color), make("b", "", side), make("span", "", player));
  const kind = is_to_move ? "chair is-to-move" : "chair";
  return make("div", kind, heading, make("small", "", remarks.join(" · ")), time, ...meters.map(meter), ...rows);
}

/**
 * @param {object} side What the host says of all but the boards.
 * @param {(number: number, text: string) => void} noteOn
 */
export function showSidebar(side, noteOn) {
  byId("game").textContent = side.game;
  fill(byId("chairs"), side.chairs, () => side.chairs.map(chair));
  fill(byId("meters"), side.meters, () => side.meters.map(meter));
  const paragraph = ({ number, color, text }) => {
    const item = make("li", "", text);
    item.style.borderColor = color ?? "transparent";
    item.onclick = () => noteOn(number, text);
    return item;
  };
  fill(byId("log"), side.log, () => side.log.map(paragraph));
}

/** @param {number} seconds */
function clockText(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const rest = `${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
  return seconds < 3600 ? rest : `${Math.floor(seconds / 3600)}:${rest}`;
}

/**
 * @param {{running: ?number, turn_ms: number, total_ms: number, limit_seconds: ?number, left_ms: ?number[]}} clocks
 * @param {number} age How long ago the host said so.
 * @param {Object<string, string>} texts
 */
export function showClocks({ running, turn_ms, total_ms, limit_seconds, left_ms }, age, texts) {
  const passed = running ? age : 0;
  const turn = (turn_ms + passed) / 1000;
  byId("turn-label").textContent = texts[limit_seconds ? "clock-left" : "clock-turn"];
  byId("turn-clock").textContent = clockText(limit_seconds ? Math.max(0, Math.ceil(limit_seconds - turn)) : turn);
  byId("total-clock").textContent = clockText((total_ms + passed) / 1000);
  for (const time of document.querySelectorAll(".time")) {
    const seat = Number(time.dataset.seat);
    const left = Math.max(0, left_ms?.[seat - 1] - (seat === running ? passed : 0));
    time.textContent = left_ms ? clockText(Math.ceil(left / 1000)) : "";
    time.classList.toggle("warning", left < URGENT_MS);
  }
}
