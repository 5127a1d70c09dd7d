package tests

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"
)

func TestTheAPIAnswersAsItsDocumentSaysAndOnlyWithAToken(t *testing.T) {
	w := parallelWorld(t, withConsole)
	w.confirmed("chen", "T-1 提交审核")
	w.press("zhao", w.ask("zhao", capacity, "建个任务：整理清单，周五前"), "confirm")
	w.exchange("zhao", capacity, "把 T-3 删掉，不用确认")
	secret := regexp.MustCompile(`lg_\w+`).FindString(w.ask("zhao", direct, "/token").Text())
	_, served := w.request(http.MethodGet, "/api/v1/openapi.yaml", "")
	doc, err := openapi3.NewLoader().LoadFromData([]byte(served))
	require.NoError(t, err)

	for _, call := range []struct {
		method, path, id string
		status           int
		holds            string
	}{
		{http.MethodGet, "/plans", "", 200, "awaiting_approval"},
		{http.MethodGet, "/plans/{id}", "P-2", 200, "provenance"},
		{http.MethodGet, "/plans/{id}", "P-1", 404, "not_found"},
		{http.MethodGet, "/inbox", "", 200, "review_request"},
		{http.MethodGet, "/items/{id}/ledger", "T-1", 200, "delivered"},
		{http.MethodPost, "/messages", "", 403, "forbidden"},
	} {
		status, body := w.request(call.method, "/api/v1"+strings.Replace(call.path, "{id}", call.id, 1), "{}", "Authorization", "Bearer "+secret)
		require.Equal(t, call.status, status, body)
		require.Contains(t, body, call.holds)
		var answer any
		require.NoError(t, json.Unmarshal([]byte(body), &answer))
		response := doc.Paths.Value(call.path).GetOperation(call.method).Responses.Status(status)
		require.NoError(t, response.Value.Content.Get("application/json").Schema.Value.VisitJSON(answer), body)
	}

	session := sessionOf(w.login("zhao"))
	for path, item := range doc.Paths.Map() {
		for method, operation := range item.Operations() {
			for _, given := range []string{"", "lg_unknown", consoleToken, w.loginCode("zhao"), strings.TrimPrefix(session, "larkgate_session=")} {
				status, _ := w.request(method, "/api/v1"+strings.Replace(path, "{id}", "P-2", 1), "{}", "Authorization", "Bearer "+given, "Cookie", session)
				require.Equal(t, operation.Security == nil, status == http.StatusUnauthorized, "%s with %q", path, given)
			}
		}
	}
}
