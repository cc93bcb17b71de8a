// The page on a player's own phone, or on the one that is passed round.

import { Captions } from "./captions.js";
import { turnOf } from "./choice.js";
import { classes, fitText, h, oncePerFrame, paint } from "./dom.js";
import { GAMES } from "./games.js";
import { Keypad } from "./keypad.js";
import { Link } from "./link.js";
import { brand, calling, codeForm, icon, interlude, listed, notice } from "./parts.js";
import { seating } from "./seating.js";
import { Words } from "./words.js";

const TOAST_FOR = 5000;

const redraw = oncePerFrame(draw);
const link = new Link("phone", onNews);
const captions = new Captions(link, redraw);
const keypad = new Keypad(link, send);
const words = new Words(send, redraw);
const page = { menu: false, toast: "", called: false, step: "" };

function onNews(message) {
  captions.note(message);
  if (message.type === "taken") keypad.choice.receipt();
  if (message.type === "refused" && keypad.choice.refused(message.reason)) {
    words.giveBack();
    toast(message.message);
  }
  keepUp();
}

/** The choice must follow every scene, even those that are never drawn. */
function keepUp() {
  const { state } = link.latest;
  if (state) keypad.choice.follow(state.scene, GAMES[state.scene.game], turnOf(state));
  redraw();
}

function toast(text) {
  page.toast = text;
  clearTimeout(page.toastTimer);
  if (text) page.toastTimer = setTimeout(toast, TOAST_FOR, "");
  else redraw();
}

function send(type, fields) {
  words.forget();
  const sent = link.send(type, fields);
  if (sent) page.menu = false;
  else toast("Not connected to the host just now.");
  return sent;
}

function draw() {
  const { state } = link.latest;
  if (link.status === "outside") paint(document.body, h("main", null, codeForm(link)));
  else if (!state) paint(document.body, h("main", null, calling()));
  else drawRoom(state);
  fitText();
}

function drawRoom(state) {
  const { scene, you } = state;
  const game = GAMES[scene.game];
  const turn = turnOf(state);
  const { choice } = keypad;
  paint(
    document.body,
    header(state, game),
    h("main", null, page.menu ? seats(state, game) : content(state, game, turn)),
    h(
      "footer",
      null,
      h("p", { class: "toast", role: "alert" }, page.toast),
      turn.replying && words.replies(scene),
      captions.draw(),
    ),
  );
  buzzWhenCalled((turn.open && !choice.chosen) || (turn.typing && Boolean(scene.board)));
  startAtTop(JSON.stringify([page.menu, you, choice.card, choice.player, choice.chosen, turn.open]));
}

function buzzWhenCalled(called) {
  if (called && !page.called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  page.called = called;
}

/** Where the page was scrolled to would hint at a choice, and could hide the next card. */
function startAtTop(step) {
  if (step !== page.step) document.querySelector("main").scrollTop = 0;
  page.step = step;
}

function header({ scene, you }, game) {
  const colour = scene.board && game?.colourOf(scene.board, you.seat);
  const name = you.role === "shared" ? "Passed round" : (you.seat ?? "No seat");
  const onclick = () => (page.menu = !page.menu);
  const look = { type: "button", class: classes("me", colour), "aria-expanded": page.menu, onclick };
  return h(
    "header",
    null,
    h("h1", null, game?.title ?? brand()),
    h("button", look, h("span", null, name), icon("down")),
  );
}

const seats = (state, game) => seating(state, game, send, link.code);

function content(state, game, turn) {
  const { scene, you } = state;
  const unseated = scene.players.length > 0 && !turn.shared && !scene.players.includes(you.seat);
  const box = turn.typing && words.box(scene);
  if (scene.board && game) {
    const controls = box ? { panel: box } : keypad.controls(state, game, turn);
    return [unseated && seats(state, game), game.phone(state, controls)];
  }
  if (unseated) return [box, seats(state, game)];
  const roll = scene.players.length > 0 && h("p", { class: "hint" }, `Playing: ${listed(scene.players)}`);
  return [interlude(scene) ?? (box || lobby(scene, you)), roll];
}

function lobby({ mood }, { seat }) {
  const starts = Object.values(GAMES).map(({ menu }) => `“start\u00a0${menu.name}”`);
  const next = mood === "setup" ? "The game is being set up." : `Say ${starts.join(" or ")}.`;
  return notice("lobby", icon("tick"), seat ? `Hello, ${seat}` : "You’re in", next);
}

// Handlers only change state. By the time that an event gets here they have run.
for (const kind of ["click", "submit"]) {
  addEventListener(kind, () => {
    keepUp();
    draw(); // At once, so that a second tap never lands on a button that has gone.
  });
}
link.start();
