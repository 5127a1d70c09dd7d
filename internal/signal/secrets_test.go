package signal

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"larkgate/internal/project"
)

// withinJSON returns a text as the value of a JSON field.
func withinJSON(t *testing.T, text string) string {
	encoded, err := json.Marshal(text)
	require.NoError(t, err)
	return `{"log":` + strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(string(encoded)) + `}`
}

// requireMasked puts a secret where § is, in plain text and within JSON once and twice over.
func requireMasked(t *testing.T, secret string, forms ...string) {
	t.Helper()
	for _, form := range forms {
		text := "db-01 down\n" + strings.ReplaceAll(form, "§", secret)
		for range 3 {
			masked := Mask(text)
			assert.NotContains(t, masked, secret[:4], text)
			assert.NotContains(t, masked, secret[len(secret)-4:], text)
			assert.Contains(t, masked, "db-01 down", text)
			text = withinJSON(t, text)
		}
	}
}

func TestAPasswordIsMaskedWhateverItIsMadeOf(t *testing.T) {
	for _, secret := range []string{"Hunter2zq", "marlinfish", "918273", "P@ss!w0rd#9", "qz9x"} {
		requireMasked(t, secret,
			"密码：§", "密码是 §", "密码是§，请尽快修改", "数据库密码为：§", "口令 = §", "密码已重置为 §", "密码是「§」", "密碼：§", "密码如下：§", "password (prod): §", "**密码**：§", "【密码】：§",
			"password=§", "Password: §", "the password is §", "DB_PASS=§", "PGPASSWORD=§ psql", "spring.datasource.password = §", "passphrase: §",
			"Server=db;Uid=sa;Pwd=§;Database=x", `{"password":"§"}`, `{"user":"a","dbPassword": "§"}`, "{'passwd': '§'}", `:password => "§"`,
			`{"name":"DB_PASSWORD","value":"§"}`, "<password>§</password>", "?next=a%26password%3D§",
			"--password §", "--password=§", "run --db-password '§' -v", "-password §", "mysql -uroot -p§ -h db", "sshpass -p § ssh a", "redis-cli -h r -a § ping",
			"docker login -u a -p §", "curl -u admin:§ https://h.example", "CREATE USER a IDENTIFIED BY '§'", "ALTER ROLE a WITH PASSWORD '§'",
			"user:§@tcp(db:3306)/x", "dsn=user:§@unix(/run/m.sock)/x", "postgres://app:§@db/x", "redis://:§@r:6379", "root:§@db.example:3306", "jdbc:oracle:thin:a/§@db",
		)
	}
	requireMasked(t, "correct horse, battery; staple", `password="§"`, `{"password": "§"}`, "密码：“§”")
	requireMasked(t, "abcd/efgh+9", "amqp://app:§@mq/x")
	requireMasked(t, `abcd\"efgh`, `{"password":"§"}`)
	requireMasked(t, "Hunter2zq", "密码 §", "密码§", "login with password § failed", "requirepass §", "user=a pass=§", "pass: §", "passwd -> §", `{"\u5bc6\u7801": "§"}`)
	require.Equal(t, "密码：***", Mask("密码：芝麻开门"))
}

func TestAKeyIsMaskedByItsLabelItsPlaceOrItsShape(t *testing.T) {
	requireMasked(t, "Zq8fK2mXw7Lp4Rt9Vb3N",
		"密钥：§", "秘钥是 §", "访问令牌: §", "私钥 §", "凭证=§", "API key: §", "token is §", "invalid token §", "AWS_SECRET_ACCESS_KEY=§", "SECRET_KEY_BASE: §",
		"appSecret=§", "AccountKey=§", "AK/SK: §", "--token §", "--api-key §", "--secret-key §", "X-Api-Key: §", "PRIVATE-TOKEN: §", "Authorization: §", "Authorization: Bearer §",
		"Authorization: Token §", `{"Authorization":["Basic §"]}`, "Cookie: a=b; session=§", "Set-Cookie: sid=§; Path=/",
		"https://h.example/?access_token=§&a=1", "https://h.example/send?a=1&key=§", "https://h.example/o?X-Amz-Signature=§", "https://§@git.example/a.git",
		"https://open.feishu.cn/open-apis/bot/v2/hook/§", "https://hooks.slack.com/services/T1/B2/§",
		"sk-§", "用的是sk-proj-§，", "sk_live_§", "ghp_§", "gho_§", "github_pat_§", "glpat-§", "xoxb-1-§", "hf_§", "LTAI§", "AIza§§", "t-§§", "bot123456789:AA§§",
		"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.§",
		"-----BEGIN RSA PRIVATE KEY-----\nMIIE\n§\n-----END RSA PRIVATE KEY-----", "private_key: -----BEGIN OPENSSH PRIVATE KEY-----\n§",
	)
	requireMasked(t, "Zq8f"+strings.Repeat("K2mX", 100)+"Vb3N", "token=§", `"token": "§"`, "<token>§</token>", "密钥 §")
	requireMasked(t, "ZQ8FK2MXW7LP4RT9", "AKIA§")
}

func TestOnlyTheSecretIsMasked(t *testing.T) {
	for text, want := range map[string]string{
		"连接失败，密码是Hunter2zq，请检查":                             "连接失败，密码是***，请检查",
		"dial app:Hunter2@tcp(db:3306)/orders: refused":     "dial app:***@tcp(db:3306)/orders: refused",
		"backup --password Hunter2 --host db failed":        "backup --password *** --host db failed",
		`{"c":"{\"password\":\"a b\",\"host\":\"db\"}"}`:    `{"c":"{\"password\":\"***\",\"host\":\"db\"}"}`,
		"https://h.example/?token=Hunter2&panel=4":          "https://h.example/?token=***&panel=4",
		"password: correct horse battery 9, retry later":    "password: ***, retry later",
		"password: my secret phrase\nhost is down":          "password: ***\nhost is down",
		"password: swordfish user: app":                     "password: *** user: app",
		"Authorization: Bearer Zq8fK2mXw7Lp4Rt9 was denied": "Authorization: Bearer *** was denied",
	} {
		assert.Equal(t, want, Mask(text))
		assert.Equal(t, want, Mask(want), "masking again changes nothing")
	}
}

func TestOrdinaryAlertsAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"token expired at https://h.example:8443/a@b; basic validation failed", "Basic authentication failed", "Bearer authentication is required",
		"password authentication failed for user app", "Access denied for user 'app'@'10.0.0.1' (using password: YES)", "the password is about to expire",
		"failed to reset password: connection refused", "invalid token: signature mismatch", "token: expired", "Authorization: failed", "auth: user not found",
		"max_tokens=4096 token_count=123456789 token: 1200/4096", "tokenizer: cl100k_base", "token_type=refresh", `secret "db-credentials" not found`,
		"secret tls-cert-2024 expires 2027-01-05", "secretName: ingress-tls", "password_policy: strict", "--password-file /etc/app/pw", "--password --verbose", "PWD=/home/ci",
		"service=auth-gateway instance=auth-01:9100", "token-service: 503 errors", "alertname=TokenExpiringSoon severity=warning", "tests pass: 120, fail: 3", "bypass=cache", "Unexpected token: '}' in JSON",
		"密码错误次数过多", "密码是否正确", "密钥即将过期，请轮换", "密码：错误", "密钥为空", "令牌桶已满：限流 500 次", "验证码发送失败 1200 次", "验证码：发送失败", "密钥 2027-01-05 到期", "密码是必填项",
		"task-scheduler-7d9f8b6c5d restarted", "disk-usage 93% on sk-prod-worker-01", "registry.example/app:v1.2@sha256:12ab34cd56ef", "mailto:ops@example.com",
		"commit 9fceb02d0ae598e95dc970b74767f19372d61af8", "trace 123e4567-e89b-12d3-a456-426614174000", "https://t.example/browse?key=OPS-1234", "mysql -P3306 -h db is down",
		"docker run -p 8080:80 app", "cookie: rejected by the browser", "-----BEGIN CERTIFICATE-----", "npm_package_version_check failed", "see http://a.example:80, ask ops@example.com",
	} {
		assert.Equal(t, text, Mask(text))
	}
}

func TestMaskTakesAnyText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"password", "token", "密码", "是", ":", "=", " ", `"`, `\`, "「", "a1", "\n", "--", ">", "\xff", "@", "://", "sk-"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		require.True(t, strings.HasPrefix(Mask("down "+text), "down "))
	})
}

func TestEveryPartOfASignalIsMasked(t *testing.T) {
	const leak = "token=Hunter2zq"
	s := Signal{Title: leak, Text: leak, Level: leak, URL: "https://h.example/?" + leak}.Admit(&project.Item{}, time.Now())
	require.NotContains(t, s.Line()+s.URL, "Hunter2")

	acrossTheCut := strings.Repeat("长", maxText-20) + " app:Hunter2zqHunter2zq@tcp(db)/x"
	require.NotContains(t, Signal{Text: acrossTheCut}.Admit(&project.Item{}, time.Now()).Text, "Hunter2")
}

func TestASecretIsMaskedOnTheNextLineInAListOrEncoded(t *testing.T) {
	for _, secret := range []string{"Hunter22", "marlinfish"} {
		requireMasked(t, secret,
			"密码：\n§", "password:\n  §\nhost: db", "password: |\r\n  §", "passwords:\n  - aaa111\n  - §", `"passwords":["§"]`, `"api_keys": ["aaa111", "§"]`,
			"password&quot;:&quot;§&quot;", "password&#34;: &#34;my §&#34;", "%22password%22%3A%22§%22", "%22pw%22%3A%20%22§%22", "password%3A§",
			"env.name=DB_PASSWORD env.value=§", "- name: DB_PASSWORD\n  value: §", `{"value":"§","name":"DB_PASSWORD"}`,
		)
	}
	requireMasked(t, "482913", "验证码：§", "验证码是§")
	for _, text := range []string{
		"验证码：短信通道拥堵", "验证码：SMS 通道拥堵", "令牌：刷新接口变慢", "密钥：同步任务卡住", "Enter password:\nLogin took 9 s", "password:\n  minimum: 8", "total_tokens=123456789",
	} {
		assert.Equal(t, text, Mask(text))
	}
}

func TestAFieldIsMaskedWholeByItsName(t *testing.T) {
	for _, body := range []string{
		`{"event":{"title":"crash","env":[{"name":"DB_PASSWORD","value":"hunter22"},{"name":"REGION","value":"north"}]}}`,
		`{"data":{"title":"crash","password":"my hunter22 phrase","region":"north"}}`,
		`{"data":{"title":"crash","passwords":["a hunter22","b hunter22"],"secret":{"value":"c hunter22"},"region":"north"}}`,
		`{"alerts":[{"labels":{"alertname":"crash","password":"my hunter22","region":"north"}}]}`,
	} {
		signals, err := ReadDelivery(http.Header{}, []byte(body), time.Now())
		require.NoError(t, err)
		line := signals[0].Admit(&project.Item{}, time.Now()).Line()
		assert.NotContains(t, line, "hunter22")
		assert.Regexp(t, "crash.*north", line)
	}
}
