package signal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// ReadDelivery reads a webhook's body: Alertmanager's, GitHub's, GitLab's, or
// any JSON object or list of objects.
func ReadDelivery(header http.Header, body []byte, now time.Time) ([]Signal, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	var objects []object
	if !bytes.HasPrefix(body, []byte("[")) {
		body = slices.Concat([]byte("["), body, []byte("]"))
	}
	if json.Unmarshal(body, &objects) != nil || len(objects) == 0 || slices.ContainsFunc(objects, func(o object) bool { return len(o) == 0 }) {
		return nil, errors.New("the body must be a JSON object, or a list of them, and not empty; send application/json")
	}

	var signals []Signal
	for _, o := range objects {
		switch alerts := o.list("alerts"); {
		case header.Get("X-GitHub-Event") == "ping":
		case header.Get("X-GitHub-Event") != "":
			signals = append(signals, gitHub(header, o))
		case header.Get("X-Gitlab-Event") != "" || o.text("object_kind") != "":
			signals = append(signals, gitLab(o))
		case len(alerts) > 0 && alerts[0].at("labels") != nil:
			for _, alert := range alerts {
				signals = append(signals, alertmanager(alert))
			}
		default:
			signals = append(signals, plain(o, now))
		}
	}
	if len(signals) > MaxAtOnce {
		return nil, fmt.Errorf("it holds %d signals; send at most %d at once", len(signals), MaxAtOnce)
	}
	return signals, nil
}

// object is JSON whose shape is the sender's to choose.
type object map[string]json.RawMessage

func (o object) at(keys ...string) object {
	for _, key := range keys {
		var inner object
		if json.Unmarshal(o[key], &inner) == nil && inner != nil {
			return inner
		}
	}
	return nil
}

func (o object) list(key string) (list []object) {
	_ = json.Unmarshal(o[key], &list) // anything else is no list
	return list
}

// text returns the first of these fields that is a text or a number.
func (o object) text(keys ...string) string {
	for _, key := range keys {
		var text string
		var number json.Number
		if json.Unmarshal(o[key], &text) != nil && json.Unmarshal(o[key], &number) == nil {
			text = number.String()
		}
		if text = strings.TrimSpace(text); text != "" {
			return text
		}
	}
	return ""
}

func (o object) String() string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(o) // it was JSON
	return strings.TrimSpace(out.String())
}

func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// alertmanager keys an alert so that its repeats are one signal, and its end another.
func alertmanager(alert object) Signal {
	labels, notes := alert.at("labels"), alert.at("annotations")
	s := Signal{
		Key:   words(labels.String(), alert.text("startsAt"), alert.text("status")),
		Title: cmp.Or(notes.text("summary", "title"), labels.text("alertname"), "alert"), Text: notes.text("description", "message"),
		Level: cmp.Or(labels.text("severity"), alert.text("status")), URL: alert.text("generatorURL"), At: readTime(alert.text("startsAt")),
	}
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		if name != "severity" {
			s.Text = words(s.Text, name+"="+labels.text(name))
		}
	}
	if alert.text("status") == "resolved" {
		s.Level, s.At = "resolved", readTime(alert.text("endsAt"))
	}
	return s
}

func gitHub(header http.Header, o object) Signal {
	about := o.at("workflow_run", "workflow_job", "check_run", "check_suite", "deployment_status", "pull_request", "issue", "release", "alert", "head_commit")
	if about == nil {
		about = o // a commit's status has its fields at the top
	}
	title, _, _ := strings.Cut(about.text("title", "context", "name", "tag_name", "message", "description"), "\n")
	return Signal{
		Key:   cmp.Or(header.Get("X-GitHub-Delivery"), o.String()),
		Title: words(o.at("repository").text("full_name"), header.Get("X-GitHub-Event"), o.text("action"), title),
		Text:  words(cmp.Or(about.text("head_branch"), o.text("ref")), cmp.Or(o.at("comment").text("body"), about.text("body", "display_title", "description"))),
		Level: about.text("conclusion", "state"), URL: about.text("html_url", "target_url", "url"),
		At: readTime(about.text("updated_at", "published_at", "timestamp")),
	}
}

func gitLab(o object) Signal {
	about := o.at("object_attributes")
	if commits := o.list("commits"); about == nil && len(commits) > 0 {
		about = commits[len(commits)-1]
	} else if about == nil {
		about = o
	}
	var failed []string
	for _, job := range o.list("builds") {
		if job.text("status") == "failed" {
			failed = append(failed, "failed:"+job.text("name"))
		}
	}
	return Signal{
		Key:   o.String(),
		Title: words(o.at("project").text("path_with_namespace"), o.text("object_kind"), about.text("action"), about.text("title", "name", "build_name", "environment", "ref")),
		Text:  words(append(failed, about.text("note", "description", "message", "build_failure_reason"))...),
		Level: about.text("status", "state", "build_status"), URL: about.text("url"),
		At: readTime(about.text("finished_at", "updated_at", "timestamp")),
	}
}

// plain takes an object with no ID for a repeat only if it came within the same
// hour: a source may well say the same thing again tomorrow.
func plain(o object, now time.Time) Signal {
	s := Signal{
		Title: o.text("title", "summary", "name", "subject", "message", "msg", "text"),
		Text:  o.text("description", "text", "body", "content", "detail", "message"),
		Level: o.text("level", "severity", "status"), URL: o.text("url", "link"), At: readTime(o.text("time", "timestamp", "at")),
	}
	if s.Title == "" {
		s.Title, s.Text = cmp.Or(s.Text, o.String()), o.String()
	}
	if s.Key = o.text("id", "key"); s.Key == "" {
		s.Key = fmt.Sprint(o, now.Unix()/3600)
	}
	return s
}

// readTime returns zero for a time in none of the spellings that sources use.
func readTime(text string) time.Time {
	for _, layout := range []string{
		time.RFC3339, "Mon, 2 Jan 2006 15:04:05 -0700", "Mon, 2 Jan 2006 15:04:05 MST", "2 Jan 2006 15:04:05 -0700", time.RFC822Z,
		"2006-01-02 15:04:05 MST", "2006-01-02 15:04:05 -0700", "2006-01-02T15:04:05", time.DateTime, "2006/01/02 15:04:05", time.DateOnly,
	} {
		if t, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return t
		}
	}
	return time.Time{}
}
