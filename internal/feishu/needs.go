package feishu

// Scope is a permission that the app needs.
type Scope struct {
	Name string
	// For is what does not work without it.
	For string
	// Essential is set if the bot cannot hold a conversation without it.
	Essential bool
}

// The scopes that a reply names when they are missing.
const (
	scopeFiles         = "im:resource"
	scopeMessages      = "im:message:readonly"
	scopeMembers       = "im:chat.members:read"
	scopeSharing       = "docs:permission.setting:read"
	scopeCollaborators = "docs:permission.member:retrieve"
	scopeDocx          = "docx:document:readonly"
	scopeWiki          = "wiki:node:read"
	scopeMinutes       = "minutes:minutes.basic:read"
	scopeTranscript    = "minutes:minutes.transcript:export"
	scopeBase          = "base:app:read"
	scopeTables        = "base:table:read"
	scopeFields        = "base:field:read"
	scopeRecords       = "base:record:retrieve"
)

// Scopes lists the permissions that init asks for.
var Scopes = []Scope{
	{"im:message.p2p_msg:readonly", "direct messages", true},
	{"im:message.group_at_msg:readonly", "mentions in groups", true},
	{"im:message:send_as_bot", "replies", true},
	{scopeMessages, "quoted, forwarded and recalled messages, reactions, and the pictures and files in messages", false},
	{"im:chat.members:bot_access", "the greeting in a new group", false},
	{scopeMembers, "enrolling a group's members", false},
	{"contact:user.basic_profile:readonly", "people's names", false},
	{"contact:user.id:readonly", "finding people by email or mobile", false},
	{"contact:contact.base:readonly", "noticing who has left", false},
	{"cardkit:card:write", "streamed answers", false},
	{scopeFiles, "sending lists, reports and evidence as files", false},
	{scopeSharing, "checking whom a document's link admits", false},
	{scopeCollaborators, "checking whom a document is shared with", false},
	{scopeDocx, "reading a linked document", false},
	{scopeWiki, "following a wiki link", false},
	{scopeMinutes, "the title of linked minutes", false},
	{scopeTranscript, "the transcript of linked minutes", false},
	{scopeBase, "opening a linked Bitable", false},
	{scopeTables, "a Bitable's tables", false},
	{scopeFields, "a Bitable's columns", false},
	{scopeRecords, "a Bitable's rows", false},
	{"task:task:write", "Feishu Tasks", false},
	{"task:tasklist:write", "Feishu Tasks", false},
	{"application:application:self_manage", "doctor's check of these scopes", false},
}

// GroupMessages is left to the operator to grant, since it sends the app every message of its groups.
var GroupMessages = Scope{Name: "im:message.group_msg", For: "reading a quoted message, a file, a forward or a topic in a group"}

// coveredBy lists the broader or older scopes that the platform takes in place of ours.
var coveredBy = map[string][]string{
	"im:message.p2p_msg:readonly": {"im:message.p2p_msg"},
	"im:message.group_at_msg:readonly": {
		"im:message.group_at_msg", "im:message.group_at_msg.include_bot:readonly", "im:message.group_msg", "im:message.group_msg:readonly",
	},
	"im:message.group_msg":                {"im:message.group_msg:readonly"},
	"im:message:send_as_bot":              {"im:message", "im:message:send"},
	scopeFiles:                            {"im:resource:upload"},
	"im:message:readonly":                 {"im:message"},
	"im:chat.members:bot_access":          {"im:chat", "im:chat:readonly"},
	"im:chat.members:read":                {"im:chat", "im:chat:readonly", "im:chat.group_info:readonly"},
	"contact:contact.base:readonly":       {"contact:contact:readonly", "contact:contact:readonly_as_app", "contact:contact:access_as_app"},
	"application:application:self_manage": {"admin:app.info:readonly"},
	scopeSharing:                          {"docs:permission.setting", "drive:drive", "drive:drive:readonly"},
	scopeCollaborators:                    {"docs:permission.member", "drive:drive"},
	scopeDocx:                             {"docx:document"},
	scopeWiki:                             {"wiki:wiki", "wiki:wiki:readonly"},
	scopeMinutes:                          {"minutes:minutes", "minutes:minutes:readonly"},
	scopeBase:                             {"bitable:app", "bitable:app:readonly"},
	scopeTables:                           {"bitable:app", "bitable:app:readonly"},
	scopeFields:                           {"bitable:app", "bitable:app:readonly"},
	scopeRecords:                          {"bitable:app", "bitable:app:readonly"},
}

// Events and Callbacks list what the app must subscribe to.
var (
	Events    = []string{eventMessage, eventRecalled, eventBotAdded, eventJoined, eventResigned, eventReacted, eventUnreacted}
	Callbacks = []string{eventClick}
)
