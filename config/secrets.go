package config

import (
	"errors"
	"regexp"
)

var reference = regexp.MustCompile(`\$\{\w+\}`)

// expand replaces each ${NAME} in the values that may be secrets, so that the file need not hold them.
func (s *Settings) expand(lookup func(string) string) error {
	var errs []error
	expanded := func(text string) string {
		return reference.ReplaceAllStringFunc(text, func(match string) string {
			value := lookup(match[2 : len(match)-1])
			if value == "" {
				errs = append(errs, wrongKey(match, "set that variable, or put it in .env"))
			}
			return value
		})
	}
	for _, e := range s.Diagnosis.Projects {
		if e.Database != nil {
			e.Database.URL = expanded(e.Database.URL)
		}
	}
	for i, a := range s.Actions {
		s.Actions[i].URL, s.Actions[i].Secret = expanded(a.URL), expanded(a.Secret)
	}
	for i, m := range s.MCPServers {
		s.MCPServers[i].URL = expanded(m.URL)
		for _, values := range []map[string]string{m.Env, m.Headers} {
			for name, value := range values {
				values[name] = expanded(value)
			}
		}
	}
	return errors.Join(errs...)
}
