// The message box, its "@" menu and the suggested messages.
import { el, reconcile } from "./dom.js";
import { avatar, nameOf } from "./people.js";
import { language, say } from "./words.js";

const [form, box, menu, toggle, sendButton] =
  ["compose", "composer", "candidates", "mention-bot", "send"].map((id) => document.getElementById(id));

/** Safari reports the Enter that ends an IME composition only by this code. */
const IME_KEY_CODE = 229;

/** @type {{state: import("./api.js").State, chat: import("./api.js").Chat, send: Send, seat: string} | undefined} */
let current;
/** @type {import("./api.js").Person[]} */
let candidates = [];
let highlighted = 0;
/** What each person has typed in each other chat, and not sent. @type {Map<string, string>} */
const unsent = new Map();

/** @typedef {(text: string, mentionBot: boolean) => Promise<boolean>} Send resolves to whether the message was posted */

/** @param {import("./api.js").State} state @param {string} user @param {import("./api.js").Chat} chat @param {Send} send @param {() => void} trigger */
export function drawComposer(state, user, chat, send, trigger) {
  const left = current?.seat;
  current = { state, chat, send, seat: `${user} ${chat.id}` };
  if (left && left !== current.seat) {
    unsent.set(left, box.value);
    box.value = unsent.get(current.seat) ?? "";
    edited();
    offer([]);
  }
  box.placeholder = say("sendTo", chat.name);
  Object.assign(toggle.parentElement, { hidden: chat.direct, title: say("mentionHint") });
  toggle.nextElementSibling.textContent = `@${state.bot.name}`;

  const readable = (text) => text.replace(/@\{([\w-]+)\}/g, (_, id) => `@${nameOf(state, id)}`);
  const chips = state.suggestions.map(({ label, text, triggers }, i) => ({
    key: [i, label, text],
    draw: () => el("button", { type: "button", title: readable(text), "data-suggestion": i, "data-triggers": triggers, onclick: () => (triggers ? trigger() : post(text)) },
      label || readable(text)),
  }));
  const heading = { key: language, draw: () => el("span", {}, say("tryThis")) };
  reconcile(document.getElementById("suggestions"), chips.length ? [heading, ...chips] : []);
}

/** Turns each "@name" into the simulator's "@{open id}", longer names first. */
function withMentions(text) {
  const { bot, users } = current.state;
  const people = [bot, ...users].sort((a, b) => b.name.length - a.name.length);
  return people.reduce((result, { id, name }) => result.replaceAll(`@${name}`, `@{${id}}`), text);
}

function post(text) {
  const { state, chat, send } = current;
  return send(text, !chat.direct && toggle.checked && !text.includes(`@{${state.bot.id}}`));
}

/** Returns what follows an "@" just before the caret. */
const mentionQuery = () => /(?<![\w.])@([^\s@]*)$/.exec(box.value.slice(0, box.selectionStart))?.[1];

function offer(people, index = 0) {
  [candidates, highlighted] = [people, index];
  menu.hidden = people.length === 0;
  menu.replaceChildren(...people.map((person, i) => el("div", {
    id: `candidate-${i}`, role: "option", "aria-selected": String(i === index), "data-mention": person.id,
    onmousedown: (event) => { event.preventDefault(); choose(person); },
  }, avatar(current.state, person.id), person.name)));
  box.setAttribute("aria-activedescendant", people.length ? `candidate-${index}` : "");
  menu.children[index]?.scrollIntoView({ block: "nearest" });
}

function choose({ name }) {
  box.setRangeText(`${name} `, box.selectionStart - (mentionQuery()?.length ?? 0), box.selectionStart, "end");
  edited();
}

function edited() {
  sendButton.dataset.ready = String(box.value.trim() !== "");
  const query = mentionQuery()?.toLowerCase();
  if (!current || query === undefined) return offer([]);
  const { state, chat } = current;
  const people = state.users.filter(({ id }) => chat.direct || chat.members.includes(id));
  offer(people.filter(({ id, name }) => `${name} ${id.slice("ou_".length)}`.toLowerCase().includes(query)));
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function command({ key, shiftKey }) {
  if (!candidates.length) return key === "Enter" && !shiftKey ? () => form.requestSubmit() : undefined;
  const move = (step) => () => offer(candidates, (highlighted + step + candidates.length) % candidates.length);
  const pick = () => choose(candidates[highlighted]);
  return { ArrowDown: move(1), ArrowUp: move(-1), Enter: pick, Tab: pick, Escape: () => offer([]) }[key];
}

box.addEventListener("input", edited);
box.addEventListener("blur", () => offer([]));
box.addEventListener("keydown", (event) => {
  const run = !event.isComposing && event.keyCode !== IME_KEY_CODE && command(event);
  if (!run) return;
  event.preventDefault();
  run();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value.trim();
  if (!text || !current) return;
  const { seat } = current;
  box.value = "";
  edited();
  if (await post(withMentions(text))) return;
  if (seat === current.seat) box.value ||= text;
  else unsent.set(seat, unsent.get(seat) || text);
  edited();
});
