// The visitor's live cards. A hint from the server only says to fetch them again.
import { el, reconcile } from "./dom.js";
import { call, draw, toast } from "./shared.js";

/** @typedef {{pile: string, subject: string, message: import("./message.js").Content}} Card */

/** @param {HTMLElement} piles */
export function watchPlans(piles) {
  /** What has been typed into each card. @type {Map<string, Map<string, unknown>>} */
  const memories = new Map();
  let latest = 0;

  const onAction = "decides" in piles.dataset ? async ({ value, form = {} }) => {
    const answer = await call("/console/plans/click", { value: JSON.stringify(value), form: JSON.stringify(form) })
      .catch((error) => ({ type: "error", content: error.message }));
    toast(answer.type, answer.content);
    await refresh();
  } : undefined;

  /** @param {Card} card */
  function drawCard({ subject, message }) {
    if (!memories.has(subject)) memories.set(subject, new Map());
    return el("div", { "data-subject": subject }, draw(message, { onAction, memory: memories.get(subject) }));
  }

  async function refresh() {
    const mine = ++latest;
    /** @type {Card[] | undefined} */
    const cards = await call("/console/plans/cards").catch((error) => toast("error", error.message));
    if (!cards || mine !== latest) return;
    for (const section of piles.querySelectorAll("[data-pile]")) {
      const own = cards.filter(({ pile }) => pile === section.dataset.pile);
      reconcile(section.querySelector(".cards"), own.map((card) => ({ key: card, draw: () => drawCard(card) })));
      section.hidden = own.length === 0;
    }
    piles.querySelector("[data-nothing]").hidden = cards.length > 0;
  }

  const events = new EventSource("/console/plans/events");
  events.onmessage = events.onerror = refresh;
}
