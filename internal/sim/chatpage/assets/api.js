import { say } from "./words.js";

/**
 * @typedef {{id: string, name: string}} Person
 * @typedef {{from: string, type: string, text: string, at: string, recalled: boolean}} Excerpt
 * @typedef {{id: string, name: string, direct: boolean, members: string[], log: {id: string, from: string}[], last?: Excerpt}} Chat
 * @typedef {{outcome: string, requestedLevel: string, effectiveLevel: string, downgradedFrom: string,
 *   blockedLevels?: string[], blockedWorkflows?: string[], operations?: string[], words?: string[], link?: string}} Insight
 * @typedef {import("./message.js").Content &
 *   {id: string, from: string, at: string, recalled: boolean, thread: boolean, excerpt: Excerpt, forwarded?: Excerpt[],
 *   quote?: Excerpt, insight?: Insight}} Message
 * @typedef {{bot: Person, users: Person[], chats: Chat[], messages: Message[], suggestions: {label: string, text: string, triggers?: boolean}[]}} State
 * @typedef {{status: number, toastType?: string, toast?: string, error?: string, message?: string}} Result
 */

/** @param {string} chat @param {string} language @returns {Promise<State>} */
export async function fetchState(chat, language) {
  const response = await fetch(`/chat/state?${new URLSearchParams({ chat, language })}`);
  // Go encodes an empty list as null.
  return JSON.parse(await response.text(), (_, value) => value ?? []);
}

/**
 * @param {"say" | "attach" | "forward" | "click" | "recall" | "trigger"} action
 * @param {object} body
 * @returns {Promise<Result>} with status 0 if the server gave no answer
 */
export async function post(action, body) {
  try {
    const response = await fetch(`/chat/${action}`, {
      method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  } catch (error) {
    console.warn(action, error);
    return { status: 0, error: say("unreachable") };
  }
}

/**
 * Listens for changes while the tab is visible: a browser allows a host only
 * six connections, and hidden tabs would use them up.
 * @param {() => void} onChange
 * @param {() => void} onLost
 */
export function watch(onChange, onLost) {
  let source;
  const listen = () => {
    source?.close();
    if (document.hidden) return;
    source = Object.assign(new EventSource("/chat/events"), { onmessage: onChange, onerror: onLost });
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}
