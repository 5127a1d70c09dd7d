package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that zones work where the system has none

	"go.yaml.in/yaml/v3"
)

// List is values with commas between them. In the file it may be a YAML list.
type List string

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	values := []string{node.Value}
	if node.Kind != yaml.ScalarNode {
		if err := node.Decode(&values); err != nil {
			return err
		}
	}
	*l = List(strings.Join(values, ","))
	return nil
}

// Values returns the list's values.
func (l List) Values() []string {
	return strings.FieldsFunc(string(l), func(r rune) bool { return strings.ContainsRune(",，;； ", r) })
}

// extraBody is a JSON object of a provider's own request fields. In the file it may be a YAML mapping.
type extraBody string

// UnmarshalYAML implements yaml.Unmarshaler.
func (b *extraBody) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*b = extraBody(node.Value)
		return nil
	}
	var fields map[string]any
	if err := node.Decode(&fields); err != nil {
		return err
	}
	text, err := json.Marshal(fields)
	*b = extraBody(text)
	return err
}

// ownFields are those that make a request what the gateway means it to be.
var ownFields = []string{"model", "messages", "tools", "stream"}

// fields returns the object's fields. An error says how to mend it, and quotes no value.
func (b extraBody) fields() (map[string]json.RawMessage, error) {
	var fields map[string]json.RawMessage
	err := json.Unmarshal([]byte(b), &fields)
	isObject := err == nil && fields != nil
	if b != "" && !isObject {
		return nil, errors.New(`use a JSON object, such as {"temperature":0}`)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		// Some servers read a field's name in any case.
		if slices.Contains(ownFields, strings.ToLower(name)) {
			return nil, fmt.Errorf("take %q out: the gateway sets %s itself", name, strings.Join(ownFields, ", "))
		}
	}
	return fields, nil
}

// BaseURL returns the address of Feishu's or Lark's open platform.
func (s Settings) BaseURL() string {
	switch strings.ToLower(s.Domain) {
	case "feishu":
		return "https://open.feishu.cn"
	case "lark":
		return "https://open.larksuite.com"
	}
	return strings.TrimRight(s.Domain, "/")
}

func isURL(text string, schemes ...string) bool {
	u, err := url.Parse(text)
	return err == nil && slices.Contains(schemes, u.Scheme) && (u.Host != "" || !strings.HasPrefix(u.Scheme, "http"))
}

func isWebURL(text string) bool { return isURL(text, "http", "https") }

func isAddress(text string) bool {
	_, port, addressErr := net.SplitHostPort(text)
	_, portErr := strconv.ParseUint(port, 10, 16)
	return addressErr == nil && portErr == nil
}

// parser reads settings' texts, and notes each wrong one. An empty text gives zero.
type parser struct{ errs []error }

// check never quotes the value, which may be a secret.
func (p *parser) check(ok bool, key, fix string) {
	if !ok {
		p.errs = append(p.errs, fmt.Errorf("%s (%s in larkgate.yaml): %s", variable(key), key, fix))
	}
}

// checkInFile is check for what no variable can set.
func (p *parser) checkInFile(ok bool, key, fix string) {
	if !ok {
		p.errs = append(p.errs, fmt.Errorf("%s in larkgate.yaml: %s", key, fix))
	}
}

func (p *parser) onOrOff(key, text string) bool {
	text = strings.ToLower(text)
	on := slices.Contains([]string{"on", "true", "yes", "1"}, text)
	off := slices.Contains([]string{"off", "false", "no", "0"}, text)
	p.check(on || off, key, "use on or off")
	return on
}

func (p *parser) number(key, text string, least, most int, fix string) int {
	n, _ := strconv.Atoi(text) // what is no number is out of range too
	p.check(text == "" || least <= n && n <= most, key, fix)
	return n
}

func (p *parser) duration(key, text string, least, most time.Duration, fix string) time.Duration {
	d, _ := time.ParseDuration(text) // what is no duration is out of range too
	p.check(least <= d && d <= most, key, fix)
	return d
}

// parse fills in the typed fields, and checks every setting.
func (w written) parse(lookup func(string) string) (Settings, error) {
	const days = "use a number of days from 1 to 3650"
	var p parser
	var err error
	s := w.Settings
	s.Transport = strings.ToLower(s.Transport)
	p.expand(&s, lookup)

	p.check(isWebURL(s.BaseURL()), "domain", "use feishu, lark, or a base URL such as https://open.feishu.cn")
	p.check(s.Transport == "websocket" || s.Transport == "webhook", "transport", "use websocket or webhook")
	p.check(isAddress(s.Listen), "listen", "use host:port, such as 127.0.0.1:8080")
	p.check(s.PublicURL == "" || isWebURL(s.PublicURL), "public_url", "use a URL such as https://bot.example.com")
	if w.Timezone != "" {
		s.Timezone, err = time.LoadLocation(w.Timezone)
		p.check(err == nil, "timezone", "use a zone's name, such as Asia/Shanghai")
	}
	isPostgres := isURL(s.DatabaseURL, "postgres", "postgresql") && !spillsPassword(s.DatabaseURL)
	p.check(s.DatabaseURL == "" || isPostgres, "database_url",
		"use postgres://user:password@host/database, with any / in the password as %2F, or leave it unset for the embedded database")
	p.check(s.RedisURL == "" || isURL(s.RedisURL, "redis", "rediss", "unix"), "redis_url", "use redis://host:6379/0, or leave it unset")
	p.check(s.SearchURL == "" || isWebURL(s.SearchURL), "search_url", "use the engine's base URL, such as http://127.0.0.1:8888")
	s.SignalDays = p.number("signal_days", w.SignalDays, 1, 3650, days)
	p.check(!strings.Contains(string(s.FetchAllow), "://"), "fetch_allow", "list hosts or ranges, such as feeds.internal or 10.1.0.0/16, not URLs")
	s.LLMStream = p.onOrOff("llm_stream", w.LLMStream)
	s.TaskPoll = p.duration("task_poll", w.TaskPoll, time.Minute, 24*time.Hour, "use a duration from 1m to 24h, such as 30m")
	s.SendLimit = p.onOrOff("send_limit", w.SendLimit)
	s.MonthlyQuota = p.number("monthly_quota", w.MonthlyQuota, 1, 1e9, "use a number of calls such as 10000, or leave it unset for no limit")
	s.ReviewDirectChats = p.onOrOff("review_direct_chats", w.ReviewDirectChats)
	s.RetentionDays = p.number("retention_days", w.RetentionDays, 1, 3650, days)

	noModel := s.LLMBaseURL == "" && s.LLMModel == ""
	p.check(noModel || isWebURL(s.LLMBaseURL), "llm_base_url", "a model needs its endpoint, such as http://127.0.0.1:11434/v1")
	p.check(noModel || s.LLMModel != "", "llm_model", "name the model to use at that endpoint")
	s.LLMTimeout = p.duration("llm_timeout", w.LLMTimeout, time.Nanosecond, 10*time.Minute, "use a duration up to 10m, such as 45s")
	s.LLMConcurrency = p.number("llm_concurrency", w.LLMConcurrency, 1, 1000, "use a number of calls from 1 to 1000, such as 16")
	s.LLMContext = p.number("llm_context", w.LLMContext, 2048, 1e7, "use a number of tokens from 2048 to 10000000, such as 4096")

	err = s.LogLevel.UnmarshalText([]byte(w.LogLevel))
	p.check(err == nil, "log_level", "use debug, info, warn or error")
	p.check(s.LogFormat == "text" || s.LogFormat == "json", "log_format", "use text or json")
	s.LLMExtraBody, err = w.LLMExtraBody.fields()
	if err != nil {
		p.check(false, "llm_extra_body", err.Error())
	}
	p.checkDiagnosis(s.Diagnosis)
	p.checkTools(s)
	p.checkRelays(s)
	return s, errors.Join(p.errs...)
}

// spillsPassword reports whether a password's slash has made the rest of it the URL's path, which errors quote.
func spillsPassword(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.User == nil && strings.Contains(u.Path, "@")
}

// CheckServing validates what only `serve` needs.
func (s Settings) CheckServing() error {
	var p parser
	p.check(s.AppID != "", "app_id", "set it to the App ID under Credentials in the developer console")
	p.check(s.AppSecret != "", "app_secret", "set it to the App Secret under Credentials in the developer console")
	forgeable := s.Transport == "webhook" && s.VerificationToken == "" && s.EncryptKey == ""
	p.check(!forgeable, "encrypt_key", "a webhook needs this or "+variable("verification_token")+", or anyone could forge events; both are under Events & Callbacks")
	return errors.Join(p.errs...)
}
