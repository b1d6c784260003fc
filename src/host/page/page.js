// Joins the parts of the page to the host. It knows no rule of any game.

import { Board } from "./board.js";
import { button, byId, fill, make } from "./dom.js";
import { Link } from "./link.js";
import { showRules } from "./rules.js";
import { showClocks, showSidebar } from "./sidebar.js";

const TOAST_MS = 5000;
const TIP_MS = 4000;
const upright = matchMedia("(max-width: 700px) and (orientation: portrait)");

/** A browser may refuse a page its storage. Then nothing is remembered. */
const memory = (() => {
  try {
    return localStorage;
  } catch {
    return {};
  }
})();

const state = {
  language: memory.language ?? navigator.language.split("-")[0],
  flipped: false,
  texts: {},
  position: null,
  clocks: null,
  pointer: { clientX: 0, clientY: 0 },
  noteNumber: 0,
  timers: {},
};

const link = new Link({ opened, heard: (type, body) => hearers[type]?.(body), lost });
const answer = (type, fields) => link.send(type, { ...fields, number: state.position.number });
const play = (name) => answer("move", { name });
const board = new Board((gesture, point) => answer("point", { gesture, ...point }));

function sendLook() {
  link.send("look", { language: state.language, shape: upright.matches ? "tall" : "wide", flipped: state.flipped });
}

function opened() {
  byId("offline").hidden = true;
  state.isNamed = false;
  sendLook();
  if (byId("rules").open) link.send("rules");
}

/** @param {boolean} isForGood */
function lost(isForGood) {
  byId("offline").hidden = false;
  byId("offline-text").textContent = isForGood ? byId("toast").textContent : (state.texts["page-connecting"] ?? "…");
  byId("reconnect").hidden = !isForGood;
  byId("reconnect").textContent ||= "↻";
  if (state.clocks) state.clocks.running = null;
}

/** Shows a text for a while, or with none hides it. */
function flash(id, text, time) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
  clearTimeout(state.timers[id]);
  state.timers[id] = setTimeout(() => (byId(id).hidden = true), time);
}

function showWords({ language, languages, texts, colors }) {
  state.texts = texts;
  document.documentElement.lang = language;
  for (const [name, color] of Object.entries(colors)) document.documentElement.style.setProperty(`--${name}`, color);
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = texts[element.dataset.text];
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = element.placeholder = texts[element.dataset.label];
  }
  byId("language").replaceChildren(...languages.map(({ code, name }) => new Option(name, code, false, code === language)));
}

function showHeading({ game, title, detail, color, is_own_turn, is_over, question }) {
  document.title = `${is_own_turn ? "● " : ""}${game}`;
  document.body.classList.toggle("is-own-turn", is_own_turn);
  document.body.classList.toggle("is-over", is_over);
  byId("title").textContent = title;
  byId("detail").textContent = detail;
  byId("turn-dot").hidden = !color;
  byId("turn-dot").style.background = color;
  byId("question").hidden = !question;
  byId("question-text").textContent = question?.text;
  byId("accept").hidden = byId("decline").hidden = !question?.is_asked;
}

function showFooter({ advice, is_warning, buttons, random, rotate, moves, choices }, side) {
  Object.assign(byId("advice"), { textContent: advice, className: is_warning ? "warning" : "" });
  const mayRematch = side.may_propose.includes("rematch");
  const moveButton = ({ name, title }) => button(title, () => play(name));
  fill(byId("buttons"), [buttons, random, rotate, mayRematch, state.texts.rematch], () => {
    const all = buttons.map(moveButton);
    all.push(...random.map(({ action, title }) => button(title, () => answer("random", { action }))));
    if (rotate) all.push(button(rotate, () => link.send("rotate")));
    const rematch = button(state.texts.rematch, () => link.send("propose", { proposal: "rematch" }));
    if (mayRematch) all.push(Object.assign(rematch, { id: "rematch", className: "primary" }));
    return all;
  });
  fill(byId("moves"), moves, () => moves.map(({ name, title }) => new Option(title, name)));
  byId("move-form").hidden = side.seat === null;
  byId("move-form").querySelector("button").disabled = moves.length === 0;
  fill(byId("choices").querySelector("div"), choices, () => choices.map(moveButton));
  if (choices.length === 0) byId("choices").close();
  else if (!byId("choices").open) byId("choices").showModal();
}

function showControls({ seat, name, is_over, may_propose, pace }, canFlip) {
  byId("undo").disabled = !may_propose.includes("undo");
  byId("draw").disabled = !may_propose.includes("draw");
  byId("resign").disabled = seat === null || is_over;
  byId("flip").disabled = !canFlip;
  byId("pace").hidden = !pace;
  if (pace) {
    byId("pause").textContent = state.texts[pace.paused ? "run" : "pause"];
    byId("speed-now").textContent = pace.speed;
    if (document.activeElement !== byId("speed")) Object.assign(byId("speed"), { max: pace.most, value: pace.speed });
  }
  if (document.activeElement !== byId("name")) byId("name").value = name || (memory.name ?? "");
  if (!state.isNamed && !name && memory.name) link.send("name", { name: memory.name });
  state.isNamed = true;
}

function showPosition(position) {
  const isNew = state.position !== null && position.number === state.position.number + 1;
  state.position = position;
  board.show(position.board, isNew);
  showHeading(position.side);
  showFooter(position.board, position.side);
  showSidebar(position.side, openNote);
  showControls(position.side, position.board.can_flip);
  tick();
  document.body.dataset.number = position.number;
}

function showTip(text) {
  flash("tip", text, TIP_MS);
  const [{ clientX, clientY, pointerType }, tip] = [state.pointer, byId("tip")];
  const above = clientY - tip.offsetHeight - 36;
  const nearby = above > 0 ? above : clientY + 36;
  // Under a finger it would cover the cells that the piece can go to.
  const farEdge = clientY < innerHeight / 2 ? innerHeight - tip.offsetHeight - 8 : 8;
  tip.style.left = `${Math.max(4, Math.min(clientX - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${pointerType === "touch" ? farEdge : nearby}px`;
}

function tick() {
  if (state.clocks) showClocks(state.clocks, performance.now() - state.clocks.heardAt, state.texts);
}

const hearers = {
  words: showWords,
  art: (definitions) => (byId("art").firstChild.innerHTML = definitions),
  position: showPosition,
  clocks(clocks) {
    state.clocks = { ...clocks, heardAt: performance.now() };
    tick();
  },
  rules: showRules,
  tip: showTip,
  notice: (text) => flash("toast", text, TOAST_MS),
  refusal: ({ text }) => flash("toast", text, TOAST_MS / 2),
};

function openNote(number, about) {
  state.noteNumber = number;
  byId("note-number").textContent = number;
  byId("note-about").replaceChildren(make("small", "", about));
  byId("note").showModal();
}

const setPace = (change) => link.send("pace", { ...state.position.side.pace, ...change });

const clicks = {
  accept: () => link.send("answer", { agrees: true }),
  decline: () => link.send("answer", { agrees: false }),
  undo: () => link.send("propose", { proposal: "undo" }),
  draw: () => link.send("propose", { proposal: "draw" }),
  resign: () => byId("ask-resign").showModal(),
  "really-resign": () => link.send("resign"),
  pause: () => setPace({ paused: !state.position.side.pace.paused }),
  reconnect: () => link.connect(),
  flip() {
    state.flipped = !state.flipped;
    sendLook();
  },
  "open-rules"() {
    link.send("rules");
    byId("rules").showModal();
  },
  "open-note": () => openNote(state.position.side.events, state.position.side.log[0]?.text ?? ""),
  "send-note"() {
    // A note that cannot be sent now stays in its box.
    const text = byId("note-text").value.trim();
    if (text && link.send("note", { on: state.noteNumber, text })) byId("note-text").value = "";
  },
};

for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
for (const element of document.querySelectorAll(".dismiss")) element.addEventListener("click", () => element.closest("dialog").close());
byId("choices").onclose = () => state.position.board.choices.length > 0 && link.send("let_go");
byId("speed").onchange = ({ target }) => setPace({ speed: Number(target.value) });
byId("name").onchange = ({ target }) => link.send("name", { name: (memory.name = target.value.trim()) });
byId("language").onchange = ({ target }) => {
  state.language = memory.language = target.value;
  sendLook();
};
byId("move-form").onsubmit = (event) => {
  event.preventDefault();
  play(byId("moves").value);
};
for (const kind of ["pointermove", "pointerdown"]) addEventListener(kind, (event) => (state.pointer = event));
addEventListener("keydown", ({ key, target }) => {
  if (target !== document.body || !state.position?.side.is_own_turn) return;
  if (key === "Escape") link.send("let_go");
  if (key === "z") link.send("rotate");
});
upright.onchange = sendLook;
setInterval(tick, 200);

// For whoever drives the page from outside, as the tests do.
export { state };
