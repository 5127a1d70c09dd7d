package fetch

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// This checks addresses alone. Nothing connects to them.
func TestOnlyPublicAddressesPassTheCheck(t *testing.T) {
	for address := range strings.FieldsSeq(`127.0.0.1 0.0.0.0 0.1.2.3 10.0.0.8 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1
		224.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1`) {
		require.ErrorIs(t, Allowed{}.Check(netip.MustParseAddr(address)), ErrPrivate, address)
	}
	for _, address := range []string{"93.184.216.34", "172.32.0.1", "::ffff:93.184.216.34", "2606:2800:220:1::1"} {
		require.NoError(t, Allowed{}.Check(netip.MustParseAddr(address)), address)
	}
	allowed := Allowed{"10.1.0.0/16", "192.168.1.7"}
	require.NoError(t, allowed.Check(netip.MustParseAddr("10.1.2.3")))
	require.NoError(t, allowed.Check(netip.MustParseAddr("::ffff:192.168.1.7")))
	require.ErrorIs(t, allowed.Check(netip.MustParseAddr("10.2.0.1")), ErrPrivate)
}

func serve(t *testing.T, handle http.HandlerFunc) (url, host string) {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL, server.Listener.Addr().String()
}

func TestAPrivateHostIsNotReachedByNameOrByRedirect(t *testing.T) {
	var reached atomic.Int32
	private, privateHost := serve(t, func(http.ResponseWriter, *http.Request) { reached.Add(1) })
	front, frontHost := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, private, http.StatusFound) })

	client := NewClient(Allowed{frontHost})
	for _, address := range []string{private, strings.Replace(private, "127.0.0.1", "localhost", 1), front} {
		_, err := client.Get(t.Context(), address, Version{})
		require.ErrorIs(t, err, ErrPrivate, address)
	}
	_, err := NewWeb(nil, private).Visit(t.Context(), private)
	require.ErrorIs(t, err, ErrPrivate, "the search engine's host is open to searches alone")
	require.Zero(t, reached.Load())

	_, err = NewClient(Allowed{frontHost, privateHost}).Get(t.Context(), front, Version{})
	require.NoError(t, err)
	require.EqualValues(t, 1, reached.Load())
}

func TestLimitsAndConditionalRequests(t *testing.T) {
	url, host := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/big":
			_, _ = w.Write(bytes.Repeat([]byte("x"), MaxBody+1))
		case r.URL.Path == "/loop":
			http.Redirect(w, r, "/loop?key=secret", http.StatusFound)
		case r.Header.Get("If-None-Match") == `"1"`:
			w.WriteHeader(http.StatusNotModified)
		default:
			w.Header().Set("ETag", `"1"`)
			_, _ = w.Write([]byte("page"))
		}
	})
	client := NewClient(Allowed{host})
	page, err := client.Get(t.Context(), url, Version{})
	require.NoError(t, err)
	require.Equal(t, "page", string(page.Body))
	again, err := client.Get(t.Context(), url, page.Version)
	require.NoError(t, err)
	require.Equal(t, Page{Version: page.Version}, again)

	_, err = client.Get(t.Context(), url+"/big", Version{})
	require.EqualError(t, err, "it is over 2 MiB")
	_, err = client.Get(t.Context(), url+"/loop", Version{})
	require.EqualError(t, err, "more than 5 redirects")
}
