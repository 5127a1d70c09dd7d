// The page's own wording, as [Chinese, English].
const WORDS = {
  otherLanguage: ["EN", "中文"],
  who: ["我是", "I am"],
  identity: ["以 {} 的身份", "as {}"],
  messages: ["消息", "Chats"],
  fictional: ["虚构团队", "Fictional team"],
  disclaimer: [
    "这是本机上的飞书模拟器。团队、成员和项目均为虚构。",
    "A Feishu simulator on this machine. The team, its people and its projects are fictional.",
  ],
  offline: ["与演示服务的连接已断开，正在重试…", "Lost the connection to the demo. Retrying…"],
  unreachable: [
    "连不上演示服务，这一步可能没有送到。请确认它还在运行，再试一次。",
    "The demo cannot be reached, so that may not have arrived. Check that it is running, and try again.",
  ],
  back: ["返回会话列表", "Back to chats"],
  bot: ["机器人", "Bot"],
  everyone: ["所有人", "All"],
  members: ["{} 位成员", "Members: {}"],
  directChat: ["单聊", "Direct chat"],
  noMessages: ["暂无消息", "No messages yet"],
  unread: ["{} 条未读", "{} unread"],
  emptyTitle: ["和 {} 说点什么", "Say something to {}"],
  emptyHint: [
    "点一条下方的示例，或直接输入。每条回复都会标出它走到了哪一级、拦下了什么。",
    "Pick a suggestion below, or type. Each reply shows the level it reached and what was blocked.",
  ],
  tryThis: ["试试", "Try"],
  write: ["输入消息", "Write a message"],
  sendTo: ["发送给 {}", "Message {}"],
  send: ["发送", "Send"],
  mention: ["提及成员", "Mention someone"],
  mentionHint: ["群里只有 @ 机器人，它才会回应", "In a group, the bot answers only when mentioned"],
  replyTo: ["回复 {}：", "Reply to {}: "],
  reply: ["回复", "Reply"],
  inThread: ["在话题中", "In a topic"],
  thread: ["话题", "Topic"],
  forward: ["转发", "Forward"],
  chosen: ["已选 {} 条", "{} chosen"],
  forwardTo: ["转发到", "Forward to"],
  mergeForward: ["合并转发", "Forward"],
  cancel: ["取消", "Cancel"],
  attach: ["发送文件或图片", "Send a file or a picture"],
  dropHere: ["松手发送文件或图片", "Drop to send a file or a picture"],
  fileSize: ["文件不能为空，也不能超过 {} MiB", "A file cannot be empty, or over {} MiB"],
  fileUnreadable: ["读不了 {}", "{} cannot be read"],
  unheard: ["文件、图片和转发没法 @ 机器人。回复它，说要做什么。", "A file, a picture or a forward cannot mention the bot. Reply to it, and say what to do."],
  "type.image": ["图片", "Picture"],
  "type.merge_forward": ["聊天记录", "Chat history"],
  recall: ["撤回", "Recall"],
  recalled: ["{} 撤回了一条消息", "{} recalled a message"],
  wasRecalled: ["消息已撤回", "Message recalled"],
  noAnswer: ["机器人没有应答：{}", "The bot did not answer: {}"],

  boundary: ["本轮边界", "Boundary"],
  console: ["打开控制台", "Open the console"],
  inConsole: ["在控制台评审", "Review in the console"],
  reached: ["到达", "reached"],
  blocked: ["已拦下", "blocked"],
  words: ["依据", "Words"],
  requested: ["要求", "Asked"],
  downgraded: ["降级", "Lowered"],
  workflows: ["拦下", "Blocked"],
  operations: ["操作", "Steps"],
  "level.status": ["状态", "Status"],
  "level.recommendation": ["建议", "Recommend"],
  "level.draft": ["草稿", "Draft"],
  "level.execute": ["执行", "Execute"],
  "outcome.answer": ["已回答", "Answered"],
  "outcome.clarify": ["追问", "Asked back"],
  "outcome.draft": ["已出草稿", "Drafted"],
  "outcome.awaiting_approval": ["待审批", "Awaiting approval"],
  "outcome.executed": ["已执行", "Executed"],
  "outcome.cancelled": ["已取消", "Cancelled"],
  "outcome.denied": ["已拒绝", "Denied"],
  "outcome.unchanged": ["无变化", "Unchanged"],
};

/** @type {"zh-CN" | "en"} */
export let language = localStorage.getItem("language") === "en" ? "en" : "zh-CN";

/**
 * Returns the wording for a key. An unknown "kind.name" is shown as its name.
 * @param {string} key
 * @param {string | number} [value] takes the place of "{}"
 */
export function say(key, value = "") {
  const wording = WORDS[key]?.[language === "en" ? 1 : 0] ?? key.slice(key.indexOf(".") + 1);
  return wording.replace("{}", () => String(value));
}

/** Returns a message's first line, or its type where it has no words. @param {import("./api.js").Excerpt} excerpt */
export const gist = ({ text, type, recalled }) => (recalled ? say("wasRecalled") : text || `[${say(`type.${type}`)}]`);

/** @param {string} timestamp */
export const clock = (timestamp) =>
  new Date(timestamp).toLocaleTimeString(language, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

/** Fills in the wording of the static page. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
}

export function toggleLanguage() {
  language = language === "en" ? "zh-CN" : "en";
  localStorage.setItem("language", language);
  translatePage();
}
