// The messages of the open chat.
import { el, reconcile } from "./dom.js";
import { renderInsight } from "./insight.js";
import { renderMessage } from "./message.js";
import { avatar, nameOf } from "./people.js";
import { choose, isChosen, quote as replyTo } from "./showing.js";
import { ignoreDoubleClicks, steadily } from "./steady.js";
import { clock, gist, language, say } from "./words.js";

/** @typedef {import("./api.js").State} State */
/** @typedef {(action: "click" | "recall", body: object) => Promise<unknown>} Act */

const NEAR_END = 120; // pixels from the end within which new messages are followed
const timeline = document.getElementById("timeline");

/** What each person has typed into, or unfolded on, each card. */
const memories = new Map();
let shown = { view: "", ownID: "" };
/** Set while there is news to scroll to, once the pointer has left the messages. */
let behind = false;

ignoreDoubleClicks(timeline);
timeline.addEventListener("wheel", () => { behind = false; }, { passive: true });
timeline.addEventListener("pointerleave", () => steadily(timeline, () => {
  for (const row of timeline.children) row.style.minHeight = "";
  if (behind) scrollToEnd();
}));

/** @param {string} [id] */
const rowOf = (id) => id && [...timeline.children].find((row) => row.dataset.messageId === id);

function scrollToEnd() {
  timeline.scrollTop = timeline.scrollHeight;
  behind = false;
}

/** @param {State} state @param {string} me @param {string} chat @param {Act} act */
export function drawTimeline(state, me, chat, act) {
  // The answer can arrive together with the message, which then is never the last.
  const own = state.messages.findLast(({ from }) => from === me);
  const view = `${me} ${chat}`;
  const ownDoing = view !== shown.view || (own !== undefined && own.id !== shown.ownID);
  const nearEnd = behind || timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < NEAR_END;
  const heightBefore = timeline.scrollHeight;
  const pointedAt = ownDoing ? undefined : timeline.querySelector("[data-message-id]:has(.lark-card:hover)")?.dataset.messageId;
  const rows = state.messages.map((message) => ({ key: [message, me, language, isChosen(message.id)], draw: () => row(state, message, me, act) }));

  steadily(timeline, () => {
    const top = rowOf(pointedAt)?.getBoundingClientRect().top;
    keepingHeights(() => reconcile(timeline, rows.length ? rows : [{ key: language, draw: () => welcome(state) }]));
    behind ||= ownDoing || (nearEnd && timeline.scrollHeight !== heightBefore);
    // Scrolling would take a button from under the pointer, or bring a later one to it.
    const held = rowOf(pointedAt);
    if (held?.matches(":has(button.lark-button, ~ * button.lark-button)")) timeline.scrollTop += held.getBoundingClientRect().top - top;
    else if (behind) scrollToEnd();
  });
  shown = { view, ownID: own?.id };
}

/** Lets no message shrink while the pointer is among them, since the others would close up. @param {() => void} redraw */
function keepingHeights(redraw) {
  const rows = timeline.matches(":hover") ? [...timeline.querySelectorAll("[data-message-id]")] : [];
  const heights = new Map(rows.map((row) => [row.dataset.messageId, row.getBoundingClientRect().height]));
  redraw();
  for (const row of timeline.children) {
    const height = heights.get(row.dataset.messageId);
    row.style.minHeight = height ? `${height}px` : "";
  }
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
  const mentions = fromBot ? {} : { ...message.mentions, "@_all": say("everyone") };
  const content = message.forwarded ? forwarded(state, message.forwarded) : renderMessage({ ...message, mentions }, {
    onAction: (click) => act("click", { message: id, ...click }),
    memory: memories.get(memoryKey),
    download: `/chat/files/${id}`,
    pictures: "/chat/pictures/",
  });

  return el("article.message", { "data-message-id": id, "data-from": from, "data-mine": from === me, "data-bot": fromBot, "data-chosen": isChosen(id) },
    avatar(state, from),
    el("div.byline", {},
      nameOf(state, from),
      fromBot && el("span.tag.bot", {}, say("bot")),
      el("time", { datetime: message.at }, clock(message.at)),
      message.thread && el("span.tag", {}, say("thread")),
      el("button", { type: "button", "data-reply": true, onclick: () => replyTo(id) }, say("reply")),
      el("button", { type: "button", "data-forward": true, "aria-pressed": String(isChosen(id)), onclick: () => choose(id) }, say("forward")),
      from === me && el("button", { type: "button", "data-recall": true, onclick: () => act("recall", { message: id }) }, say("recall"))),
    el("div.exchange", {},
      el("div.said", {},
        quote && el("div.quote", {}, say("replyTo", nameOf(state, quote.from)), gist(quote)),
        content),
      insight && renderInsight(insight)));
}

/** @param {State} state @param {import("./api.js").Excerpt[]} excerpts */
function forwarded(state, excerpts) {
  return el("div.lark-bubble.forwarded", {}, el("b", {}, say("type.merge_forward")),
    ...excerpts.map((excerpt) => el("p", {}, `${nameOf(state, excerpt.from)}: ${gist(excerpt)}`)));
}
