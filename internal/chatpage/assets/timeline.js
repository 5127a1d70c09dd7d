// The messages of the open chat.
import { el, reconcile } from "./dom.js";
import { renderInsight } from "./insight.js";
import { renderMessage } from "./message.js";
import { avatar, nameOf } from "./people.js";
import { clock, language, say } from "./words.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {(action: "click" | "recall", body: object) => Promise<unknown>} Act */

const NEAR_END = 120; // pixels from the end within which new messages are followed
const timeline = document.getElementById("timeline");

/** What each person has typed into, or unfolded on, each card. */
const memories = new Map();
let shown = { view: "", lastID: "" };

/** @param {State} state @param {string} me @param {string} chat @param {Act} act */
export function drawTimeline(state, me, chat, act) {
  const last = state.messages.at(-1);
  const view = `${me} ${chat}`;
  const follow = view !== shown.view
    || (last?.from === me && last.id !== shown.lastID)
    || timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < NEAR_END;
  const heightBefore = timeline.scrollHeight;

  const rows = state.messages.map((message) => ({ key: [message, me, language], draw: () => row(state, message, me, act) }));
  reconcile(timeline, rows.length ? rows : [{ key: language, draw: () => welcome(state) }]);

  const changed = view !== shown.view || timeline.scrollHeight !== heightBefore;
  if (follow && changed) timeline.scrollTop = timeline.scrollHeight;
  shown = { view, lastID: last?.id };
}

/** @param {State} state */
function welcome(state) {
  return el("div.welcome", {}, avatar(state, state.bot.id),
    el("h3", {}, say("emptyTitle", state.bot.name)), el("p", {}, say("emptyHint")));
}

/** @param {State} state @param {import("./api.js").Message} message @param {string} me @param {Act} act */
function row(state, message, me, act) {
  const { id, from, quote, insight } = message;
  if (message.recalled) return el("p.notice", { "data-message-id": id, "data-recalled": true }, say("recalled", nameOf(state, from)));

  const fromBot = from === state.bot.id;
  const memoryKey = `${me} ${id}`;
  if (!memories.has(memoryKey)) memories.set(memoryKey, new Map());
  const content = renderMessage(message, {
    nameOf: (openID) => nameOf(state, openID),
    onAction: (click) => act("click", { message: id, ...click }),
    memory: memories.get(memoryKey),
    literal: !fromBot,
    labels: { ok: say("ok"), cancel: say("cancel") },
  });

  return el("article.message", { "data-message-id": id, "data-from": from, "data-mine": from === me, "data-bot": fromBot },
    avatar(state, from),
    el("div.byline", {},
      nameOf(state, from),
      fromBot && el("span.tag.bot", {}, say("bot")),
      el("time", { datetime: message.at }, clock(message.at)),
      from === me && el("button", { type: "button", "data-recall": true, onclick: () => act("recall", { message: id }) }, say("recall"))),
    el("div.exchange", {},
      el("div.said", {},
        quote && el("div.quote", {}, say("replyTo", nameOf(state, quote.from)), quote.recalled ? say("wasRecalled") : quote.text),
        content),
      insight && renderInsight(insight)));
}
