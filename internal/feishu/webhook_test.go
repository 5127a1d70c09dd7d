package feishu

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func wrapped(ciphertext []byte) []byte {
	return []byte(`{"encrypt":"` + base64.StdEncoding.EncodeToString(ciphertext) + `"}`)
}

func sealed(t *testing.T, text string) []byte {
	sum, padding := sha256.Sum256([]byte(hook.EncryptKey)), aes.BlockSize-len(text)%aes.BlockSize
	block, err := aes.NewCipher(sum[:])
	require.NoError(t, err)
	iv, data := []byte("0123456789abcdef"), append([]byte(text), bytes.Repeat([]byte{byte(padding)}, padding)...)
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(data, data)
	return wrapped(append(iv, data...))
}

func signature(timestamp, hash string) http.Header {
	return http.Header{"X-Lark-Request-Timestamp": {timestamp}, "X-Lark-Request-Nonce": {"n"}, "X-Lark-Signature": {hash}}
}

func TestThePlatformsVectors(t *testing.T) {
	text, err := decrypt([]byte(`{"encrypt":"P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk="}`), "test key")
	require.NoError(t, err)
	require.Equal(t, "hello world", string(text))

	header := signature("1700000000", "3bc71e1d27f1e73edad2be09a08ab868ace907e430e1aec7f3126f60d3e99532")
	require.True(t, Webhook{EncryptKey: "K"}.signed(header, []byte("{}")))
	require.False(t, Webhook{EncryptKey: "K"}.signed(header, []byte("{} ")))
	require.False(t, Webhook{EncryptKey: "k"}.signed(header, []byte("{}")))
}

var hook = Webhook{AppID: "cli_a", Token: "token", EncryptKey: "K"}

func TestOnlyAChallengeWithTheRightTokenMayLackASignature(t *testing.T) {
	e, err := hook.Open(nil, sealed(t, `{"type":"url_verification","challenge":"c-123","token":"token"}`), time.Now())
	require.NoError(t, err)
	require.Equal(t, "c-123", e.Challenge)

	const header = `"header":{"event_type":"im.message.receive_v1","token":"token","app_id":"cli_a"}`
	e, err = hook.Open(nil, sealed(t, `{"type":"url_verification","challenge":"c","token":"token",`+header+`}`), time.Now())
	require.NoError(t, err)
	require.Empty(t, e.Header.EventType, "no event rides in on a challenge")

	for _, text := range []string{`{"type":"url_verification","challenge":"c-123","token":"guess"}`, `{` + header + `}`, `not JSON`} {
		_, err := hook.Open(nil, sealed(t, text), time.Now())
		require.Equal(t, ErrForged, err, text)
	}
	_, err = Webhook{}.Open(nil, []byte(`{"type":"url_verification"}`), time.Now())
	require.Equal(t, ErrForged, err, "with no key and no token, nothing is accepted")
}

func TestEveryFormOfTimestampIsTakenAndAgeComesFromTheEvent(t *testing.T) {
	created := time.Unix(1700000000, 0)
	for timestamp, createTime := range map[string]int64{
		"1700000000":                                created.Unix(),
		"Monday, 09-Nov-20 23:33:53 CST":            created.UnixMilli(),
		"2025-01-02 15:04:05.123 +0800 CST m=+12.3": created.UnixMicro(),
	} {
		body := sealed(t, fmt.Sprintf(`{"header":{"event_type":"e","token":"token","app_id":"cli_a","create_time":"%d"}}`, createTime))
		header := signature(timestamp, fmt.Sprintf("%x", sha256.Sum256(append([]byte(timestamp+"nK"), body...))))
		_, err := hook.Open(header, body, created.Add(7*time.Hour+5*time.Minute))
		require.NoError(t, err, "the platform's last retry")
		_, err = hook.Open(header, body, created.Add(9*time.Hour))
		require.ErrorIs(t, err, ErrMalformed)
	}
}

func TestRandomCiphertextIsRefusedAlike(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	for i := range 2000 {
		ciphertext := make([]byte, i%20*aes.BlockSize+i%7/6)
		_, _ = random.Read(ciphertext) // it never fails
		_, err := hook.Open(nil, wrapped(ciphertext), time.Now())
		require.Equal(t, ErrForged, err, "bad padding must look like anything else")
	}
}
