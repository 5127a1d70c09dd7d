// Package config reads and validates the settings: flags first, then LARKGATE_*
// variables (a .env file too), then larkgate.yaml.
package config

import (
	"encoding/json"
	"log/slog"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// Settings are everything that an operator can set. docs/settings.md describes them.
type Settings struct {
	AppID             string `yaml:"app_id"`
	AppSecret         string `yaml:"app_secret"`
	Domain            string `yaml:"domain"`
	Transport         string `yaml:"transport"`
	VerificationToken string `yaml:"verification_token"`
	EncryptKey        string `yaml:"encrypt_key"`
	Listen            string `yaml:"listen"`
	PublicURL         string `yaml:"public_url"`
	Owners            List   `yaml:"owners"`
	Creators          List   `yaml:"project_creators"`
	DataDir           string `yaml:"data_dir"`
	DatabaseURL       string `yaml:"database_url"`
	RedisURL          string `yaml:"redis_url"`
	Workspace         string `yaml:"workspace"`
	SignalCatalog     string `yaml:"signal_catalog"`
	Vocabulary        string `yaml:"vocabulary"`
	LLMBaseURL        string `yaml:"llm_base_url"`
	LLMAPIKey         string `yaml:"llm_api_key"`
	LLMModel          string `yaml:"llm_model"`
	ConsoleToken      string `yaml:"console_token"`
	MetricsToken      string `yaml:"metrics_token"`
	LogFormat         string `yaml:"log_format"`
	FetchAllow        List   `yaml:"fetch_allow"`
	SearchURL         string `yaml:"search_url"`

	// These are parsed from text. One that is unset and has no default is zero.
	Timezone          *time.Location             `yaml:"-"`
	SendLimit         bool                       `yaml:"-"`
	MonthlyQuota      int                        `yaml:"-"`
	LLMStream         bool                       `yaml:"-"`
	LLMConcurrency    int                        `yaml:"-"`
	LLMContext        int                        `yaml:"-"`
	TaskPoll          time.Duration              `yaml:"-"`
	LLMTimeout        time.Duration              `yaml:"-"`
	LogLevel          slog.Level                 `yaml:"-"`
	RetentionDays     int                        `yaml:"-"`
	ReviewDirectChats bool                       `yaml:"-"`
	SignalDays        int                        `yaml:"-"`
	LLMExtraBody      map[string]json.RawMessage `yaml:"-"`

	Batch      Batch       `yaml:"batch"`
	Actions    []Action    `yaml:"actions"`
	MCPServers []MCPServer `yaml:"mcp_servers"`
	Relays     []Relay     `yaml:"relays"`
	Diagnosis  Diagnosis   `yaml:"diagnosis"`
}

// written is the settings as an operator writes them, with text in place of each parsed field.
type written struct {
	Settings `yaml:",inline"`

	Timezone          string    `yaml:"timezone"`
	SendLimit         string    `yaml:"send_limit"`
	MonthlyQuota      string    `yaml:"monthly_quota"`
	LLMStream         string    `yaml:"llm_stream"`
	LLMConcurrency    string    `yaml:"llm_concurrency"`
	LLMContext        string    `yaml:"llm_context"`
	TaskPoll          string    `yaml:"task_poll"`
	LLMTimeout        string    `yaml:"llm_timeout"`
	LogLevel          string    `yaml:"log_level"`
	RetentionDays     string    `yaml:"retention_days"`
	ReviewDirectChats string    `yaml:"review_direct_chats"`
	SignalDays        string    `yaml:"signal_days"`
	LLMExtraBody      extraBody `yaml:"llm_extra_body"`
}

// Batch is the roll-out of multi-step plans: a default, and projects' own by ID.
type Batch struct {
	Policy   `yaml:",inline"`
	Projects map[int64]Policy `yaml:"projects"`
}

// Policy is one project's roll-out.
type Policy struct {
	Tier         string   `yaml:"tier"`
	Operations   []string `yaml:"operations"`
	MinAdoption  float64  `yaml:"min_adoption"`
	MaxAbandoned float64  `yaml:"max_abandoned"`
	MaxResent    float64  `yaml:"max_resent"`
}

// Setting is one setting that is a single text.
type Setting struct {
	// Key is its name in the file. Its flag has dashes for underscores.
	Key, Default, Help string
	value              *string
}

// Variable returns the setting's environment variable.
func (s Setting) Variable() string { return variable(s.Key) }

func variable(key string) string { return "LARKGATE_" + strings.ToUpper(key) }

// All lists the settings that flags and variables can give.
func All() []Setting { return new(written).all() }

func (s *written) all() []Setting {
	return []Setting{
		{"app_id", "", "the app's ID", &s.AppID},
		{"app_secret", "", "the app's secret", &s.AppSecret},
		{"domain", "feishu", "feishu, lark or a base URL", &s.Domain},
		{"transport", "websocket", "websocket or webhook", &s.Transport},
		{"verification_token", "", "the app's Verification Token", &s.VerificationToken},
		{"encrypt_key", "", "the app's Encrypt Key", &s.EncryptKey},
		{"listen", "127.0.0.1:8080", "the address to serve HTTP on", &s.Listen},
		{"public_url", "", "where others reach this gateway", &s.PublicURL},
		{"owners", "", "the owners' open IDs, with commas between", (*string)(&s.Owners)},
		{"project_creators", "", "who else may create projects", (*string)(&s.Creators)},
		{"timezone", "", "the time zone, if not the workspace's", &s.Timezone},
		{"data_dir", "./data", "the folder of the embedded database", &s.DataDir},
		{"database_url", "", "a PostgreSQL URL", &s.DatabaseURL},
		{"redis_url", "", "a Redis URL; with master_name it is Sentinel's, and with addr alone a cluster's", &s.RedisURL},
		{"workspace", "", "a workspace file to import at start", &s.Workspace},
		{"signal_catalog", "", "a file that replaces the catalog of signal sources", &s.SignalCatalog},
		{"vocabulary", "", "a file of further words for the grammar", &s.Vocabulary},
		{"send_limit", "on", "on to keep to Feishu's rates, off for benchmarks", &s.SendLimit},
		{"monthly_quota", "", "how many calls to Feishu a month allows, if there is a limit", &s.MonthlyQuota},
		{"llm_base_url", "", "an OpenAI-compatible endpoint", &s.LLMBaseURL},
		{"llm_api_key", "", "the model's API key", &s.LLMAPIKey},
		{"llm_model", "", "the model's name", &s.LLMModel},
		{"llm_timeout", "45s", "how long to wait for the model", &s.LLMTimeout},
		{"llm_concurrency", "16", "how many calls the model gets at once", &s.LLMConcurrency},
		{"llm_context", "", "how many tokens the model's context holds", &s.LLMContext},
		{"llm_extra_body", "", "a JSON object of the provider's own request fields", (*string)(&s.LLMExtraBody)},
		{"llm_stream", "on", "on to let a model's answer grow in a card", &s.LLMStream},
		{"task_poll", "30m", "how often to look for tasks completed in Feishu", &s.TaskPoll},
		{"fetch_allow", "", "private hosts or ranges that feeds may be on, with commas between", (*string)(&s.FetchAllow)},
		{"search_url", "", "a SearXNG-compatible search, for outside evidence", &s.SearchURL},
		{"signal_days", "30", "how many days signals are kept", &s.SignalDays},
		{"console_token", "", "the operator's token", &s.ConsoleToken},
		{"retention_days", "180", "how many days conversations are kept", &s.RetentionDays},
		{"review_direct_chats", "off", "on to show reviewers the direct chats that nobody flagged", &s.ReviewDirectChats},
		{"metrics_token", "", "the bearer token for /metrics, if not the console's", &s.MetricsToken},
		{"log_level", "info", "debug, info, warn or error", &s.LogLevel},
		{"log_format", "text", "text or json", &s.LogFormat},
	}
}

// File returns a settings file with the values that are not empty, each under its explanation.
func File(values map[string]string) []byte {
	root := yaml.Node{Kind: yaml.MappingNode}
	for _, setting := range All() {
		if value := strings.TrimSpace(values[setting.Key]); value != "" {
			var key, text yaml.Node
			key.SetString(setting.Key)
			text.SetString(value)
			key.HeadComment = setting.Help
			root.Content = append(root.Content, &key, &text)
		}
	}
	data, _ := yaml.Marshal(&root) // texts always encode
	return data
}
