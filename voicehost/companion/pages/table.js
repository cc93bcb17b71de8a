// The table screen: the game for the whole room and, on the host machine, a keypad that shows nothing.

import { Captions } from "./captions.js";
import { fitText, h, oncePerFrame, paint, svg } from "./dom.js";
import { GAMES } from "./games.js";
import { Keys } from "./keys.js";
import { Link } from "./link.js";
import { brand, calling, codeForm, icon, interlude, notice } from "./parts.js";

const QUIET_ZONE = 3;

const redraw = oncePerFrame(draw);
const link = new Link("table", onNews);
const captions = new Captions(link, redraw);
const keys = new Keys(link);

function onNews(message) {
  captions.note(message);
  if (message.type === "state") keys.follow(message.scene, GAMES[message.scene.game]);
  redraw();
}

function draw() {
  const { state } = link.latest;
  if (link.status === "outside") paint(document.body, h("main", null, codeForm(link)));
  else if (!state) paint(document.body, h("main", null, calling()));
  else drawRoom(state);
  fitText();
}

function drawRoom(state) {
  const game = GAMES[state.scene.game];
  const playing = game && state.scene.board;
  const { invitation } = link.latest;
  paint(
    document.body,
    h(
      "header",
      null,
      h("h1", null, game?.title ?? brand()),
      keys.enabled &&
        state.scene.secretive &&
        h("p", { class: "keyboard" }, icon("keys"), "This keyboard is a keypad"),
      playing && invitation && address(invitation),
    ),
    h("main", null, playing ? game.table(state) : lobby(state, invitation)),
    h("footer", null, captions.draw(), playing && invitation && reachable(invitation) && qrCode(invitation)),
  );
}

const reachable = ({ invitation }) => !/^(127\.|\[::1\])/.test(invitation.address);

const address = ({ invitation }) =>
  h(
    "p",
    { class: "address" },
    "Join at ",
    h("b", null, invitation.address),
    " with code ",
    h("b", null, invitation.code),
  );

function qrCode({ qr }) {
  const side = qr.length + 2 * QUIET_ZONE;
  const modules = qr.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`,
      role: "img",
      "aria-label": "QR code to join",
    },
    svg("path", { d: modules.join("") }),
  );
}

function lobby(state, invitation) {
  const { scene } = state;
  const welcome = scene.mood === "setup" ? gathering(state) : menu();
  return h(
    "div",
    { class: "lobby", "data-key": "lobby" },
    interlude(scene) ?? welcome,
    invitation && joining(invitation),
  );
}

const menu = () =>
  notice(
    "menu",
    null,
    "What shall we play?",
    ...Object.values(GAMES).map(({ menu }) =>
      h("p", { class: `say ${menu.colour}` }, h("small", null, menu.tagline), `“Start ${menu.name}”`),
    ),
  );

function gathering({ scene, connected }) {
  const guest = (name) =>
    h("li", { "data-key": name }, connected.includes(name) && icon("phone", "on their own phone"), name);
  return notice("gathering", null, "Who’s playing?", h("ul", { class: "guests" }, scene.players.map(guest)));
}

const joining = (message) =>
  h(
    "section",
    { class: "joining", "data-key": "joining" },
    h("h2", null, "Join on your phone"),
    qrCode(message),
    h("p", { class: "where" }, message.invitation.address),
    h("p", null, "Room code ", h("b", null, message.invitation.code)),
    !reachable(message) &&
      h("p", { class: "refusal" }, "Phones cannot reach this address. Is the host on the network?"),
  );

link.start();
