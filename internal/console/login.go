package console

import (
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"

	"larkgate/internal/auth"
	"larkgate/internal/chat"
)

type loginView struct {
	// Code is a login link's. It is spent only by the form, since chats and mail scanners open links.
	Code    string
	Problem string
}

func (v *visit) loginPage() error {
	code := v.r.FormValue("code")
	if code == "" && v.access != Anyone {
		return v.redirect("/console/")
	}
	return v.showBare(http.StatusOK, "login", loginView{Code: code})
}

func (v *visit) login() error {
	code, problem := v.r.PostFormValue("code"), "login.wrong_token"
	var pass auth.Pass
	var err error
	if code == "" {
		err = v.checkToken(v.r.PostFormValue("token"))
	} else {
		problem = "login.spent"
		pass, err = v.useLoginLink(code)
	}
	if errors.Is(err, auth.ErrUnknown) {
		return v.showBare(http.StatusUnauthorized, "login", loginView{Problem: problem})
	}
	if err != nil {
		return err
	}
	return v.openSession(pass.Person, pass.Tenant, v.rememberedPage())
}

// nextCookie holds the page that someone was sent a link to, while they log in.
const nextCookie = "larkgate_next"

// inConsole reports whether an address is the path of a console page, with any query. A
// redirect is cleaned, and a browser reads a backslash as a slash: either could lead out.
func inConsole(address string) bool {
	route, _, _ := strings.Cut(address, "?")
	plain := path.Clean(route) == route && !strings.ContainsFunc(route, func(r rune) bool { return r == '\\' || r <= ' ' })
	return route == "/console/" || plain && strings.HasPrefix(route, "/console/")
}

// rememberPage keeps the page that was asked for, or for a form the one that it was on.
func (v *visit) rememberPage() {
	address := v.r.URL.RequestURI()
	if v.r.Method != http.MethodGet {
		from, err := url.Parse(v.r.Referer())
		if err != nil {
			return
		}
		address = from.RequestURI()
	}
	// The front page is where a login leads anyway, and an open page's stream is no page.
	if inConsole(address) && address != "/console/" && v.r.Header.Get("Accept") != "text/event-stream" {
		v.setCookie(v.w, v.r, nextCookie, url.QueryEscape(address), int(auth.LinkLife.Seconds()))
	}
}

// rememberedPage returns where a login leads, once.
func (v *visit) rememberedPage() string {
	cookie, err := v.r.Cookie(nextCookie)
	if err != nil {
		return "/console/"
	}
	v.setCookie(v.w, v.r, nextCookie, "", -1)
	address, err := url.QueryUnescape(cookie.Value)
	if err != nil || !inConsole(address) {
		return "/console/"
	}
	return address
}

func (v *visit) useLoginLink(code string) (pass auth.Pass, err error) {
	err = v.read(func(tx Tx) error {
		pass, err = auth.CheckPass(v.ctx(), tx, code, v.Now)
		return err
	})
	if err == nil && !pass.Link {
		err = auth.ErrUnknown
	}
	if err != nil {
		return pass, err
	}
	return pass, v.write(func(tx Tx) error { return auth.SpendPass(v.ctx(), tx, code) })
}

// openSession logs a person in, or with none the operator.
func (v *visit) openSession(person chat.PersonID, tenant, next string) error {
	secret, pass := auth.NewSecret(), auth.Pass{Person: person, Tenant: tenant, Expires: v.Now.Add(auth.SessionLife)}
	if person == "" {
		pass.Operator = v.operatorProof(secret)
	}
	if err := v.write(func(tx Tx) error { return auth.KeepPass(v.ctx(), tx, secret, pass) }); err != nil {
		return err
	}
	v.setCookie(v.w, v.r, sessionCookie, secret, int(auth.SessionLife.Seconds()))
	return v.redirect(next)
}

func (v *visit) logout() error {
	err := v.write(func(tx Tx) error { return auth.SpendPass(v.ctx(), tx, v.secret) })
	if err != nil && !errors.Is(err, auth.ErrUnknown) {
		return err
	}
	v.setCookie(v.w, v.r, sessionCookie, "", -1)
	return v.redirect("/console/login")
}

// DemoTenant is the tenant of the demo's people.
const DemoTenant = "demo"

// impersonate lets the demo's visitor be one of the sample team.
func (v *visit) impersonate() error {
	if !v.Demo {
		return refusal{http.StatusNotFound, "refused.not_found"}
	}
	next := "/console/"
	if v.r.PostFormValue("from") == "plans" {
		next += "plans"
	}
	return v.openSession(chat.PersonID(v.r.PostFormValue("person")), DemoTenant, next)
}
