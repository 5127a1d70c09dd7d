package feishu

// Scope is a permission that the app needs.
type Scope struct {
	Name string
	// For is what does not work without it.
	For string
	// Essential is set if the bot cannot hold a conversation without it.
	Essential bool
}

// Scopes lists every permission that the gateway uses.
var Scopes = []Scope{
	{"im:message.p2p_msg:readonly", "direct messages", true},
	{"im:message.group_at_msg:readonly", "mentions in groups", true},
	{"im:message:send_as_bot", "replies", true},
	{"im:message:readonly", "quoted and recalled messages", false},
	{"im:chat.members:bot_access", "the greeting in a new group", false},
	{"im:chat.members:read", "enrolling a group's members", false},
	{"contact:user.basic_profile:readonly", "people's names", false},
	{"contact:user.id:readonly", "finding people by email or mobile", false},
	{"contact:contact.base:readonly", "noticing who has left", false},
	{"cardkit:card:write", "streamed answers", false},
	{"task:task:write", "Feishu Tasks", false},
	{"task:tasklist:write", "Feishu Tasks", false},
	{"application:application:self_manage", "doctor's check of these scopes", false},
}

// Events and Callbacks list what the app must subscribe to.
var (
	Events    = []string{eventMessage, eventRecalled, eventBotAdded, eventJoined, eventResigned}
	Callbacks = []string{eventClick}
)
