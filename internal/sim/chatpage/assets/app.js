// Holds who you are and which chat is open, and redraws from the server's state.
import { fetchState, post, watch } from "./api.js";
import { drawComposer } from "./composer.js";
import { el } from "./dom.js";
import { chatAvatar } from "./people.js";
import { drawShowing, takeQuote } from "./showing.js";
import { chatsOf, drawChats, drawPeople, markRead, waitingChat } from "./sidebar.js";
import { drawTimeline } from "./timeline.js";
import { language, say, toggleLanguage, translatePage } from "./words.js";

const TOAST_MS = 4000;
const BOT_UNREACHABLE = 502;

const byID = (id) => document.getElementById(id);
const address = new URLSearchParams(location.hash.slice(1));
const view = { user: address.get("user") ?? "", chat: address.get("chat") ?? "" };

/** @type {import("./api.js").State} */
let state;
let fetching = false;
let stale = false;
let toastTimer;

/** Fetches and draws, one request at a time, until nothing more has changed. */
async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  try {
    while (stale) {
      stale = false;
      const asked = view.chat;
      state = await fetchState(asked, language);
      byID("offline").hidden = true;
      const chat = settleView();
      if (view.chat !== asked) stale = true;
      else if (chat) draw(chat);
    }
  } catch (error) {
    byID("offline").hidden = false;
    console.warn("refreshing", error);
  } finally {
    fetching = false;
  }
}

/** Falls back to the first person, and to their first chat. */
function settleView() {
  if (!state.users.some(({ id }) => id === view.user)) view.user = state.users[0]?.id ?? "";
  const chats = chatsOf(state, view.user);
  const chat = chats.find(({ id }) => id === view.chat) ?? chats[0];
  view.chat = chat?.id ?? "";
  const hash = `#${new URLSearchParams(view)}`;
  if (location.hash !== hash) history.replaceState(null, "", hash);
  return chat;
}

/** @param {import("./api.js").Chat} chat */
function draw(chat) {
  const { user } = view;
  const actAs = (action, body) => act(action, { user, language, ...body });
  if (byID("timeline").offsetParent) markRead(user, chat);
  drawPeople(state, user, become);
  drawChats(state, user, chat.id, open);
  byID("title").replaceChildren(chatAvatar(state, chat), el("h2", {}, chat.name),
    el("span.about", {}, chat.direct ? say("directChat") : say("members", chat.members.length)));
  drawComposer(state, user, chat, async (text, mentionBot) => {
    const { error, status } = await actAs("say", { chat: chat.id, text, mentionBot, ...takeQuote() });
    return !error || status === BOT_UNREACHABLE;
  }, () => actAs("trigger"));
  drawShowing(state, user, chat, { act: actAs, open, redraw: refresh, warn: (text) => toast("error", text) });
  drawTimeline(state, user, chat.id, actAs);
  Object.assign(document.body.dataset, { viewer: user, openChat: chat.id });
}

/** @param {string} user */
function become(user) {
  view.user = user;
  const waiting = waitingChat(state, user);
  if (waiting) open(waiting.id);
  else refresh();
}

/** @param {string} chat */
function open(chat) {
  view.chat = chat;
  document.body.dataset.pane = "conversation";
  refresh();
}

async function act(action, body) {
  const result = await post(action, body);
  if (result.status === BOT_UNREACHABLE) toast("error", say("noAnswer", result.error));
  else if (result.error) toast("error", result.error);
  else if (result.toast) toast(result.toastType, result.toast);
  refresh();
  return result;
}

function toast(type, text) {
  byID("toast").replaceChildren(el("p", { "data-toast": type }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byID("toast").replaceChildren(), TOAST_MS);
}

byID("back").addEventListener("click", () => { document.body.dataset.pane = "list"; });
byID("language").addEventListener("click", () => { toggleLanguage(); refresh(); });
translatePage();
watch(refresh, () => { byID("offline").hidden = false; });
