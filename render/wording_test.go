package render

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"larkgate/internal/action"
	_ "larkgate/internal/reminder" // for its operations
	"larkgate/render/phrase"
)

func loaded(t *testing.T) *Catalog {
	c, err := Load()
	require.NoError(t, err)
	return c
}

var placeholder = regexp.MustCompile(`\{([^{}|*]*)(?:\*([^{}|]*))?(?:\|[^{}]*)?\}`)

func placeholdersOf(text string) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestBothLanguagesHaveTheSameKeysAndPlaceholders(t *testing.T) {
	c := loaded(t)
	zh, en := c.texts[phrase.Chinese], c.texts[phrase.English]
	for key, text := range zh {
		if assert.Contains(t, keysLike(en, key), key, "English lacks it") {
			assert.Equal(t, placeholdersOf(text), placeholdersOf(en[key]), key)
		}
	}
	for key := range en {
		assert.Contains(t, keysLike(zh, key), key, "Chinese lacks it")
	}
}

// keysLike keeps a failure's message to the keys that start the same way.
func keysLike(texts map[string]string, prefix string) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(texts)), func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

func TestEveryPlaceholderIsClosedAndItsSeparatorExists(t *testing.T) {
	for _, texts := range loaded(t).texts {
		for key, text := range texts {
			assert.NotContains(t, placeholder.ReplaceAllString(text, ""), "{", key)
			for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
				assert.True(t, match[2] == "" || texts[match[2]] != "", "%s: no separator %q", key, match[2])
			}
		}
	}
}

func TestNoKeyIsDefinedInTwoFiles(t *testing.T) {
	for _, lang := range []string{"zh", "en"} {
		files, err := fs.Glob(wording, "wording/*."+lang+".yaml")
		require.NoError(t, err)
		require.NotEmpty(t, files)
		home := map[string]string{}
		for _, file := range files {
			data, err := wording.ReadFile(file)
			require.NoError(t, err)
			var texts map[string]string
			require.NoError(t, yaml.Unmarshal(data, &texts))
			for key := range texts {
				assert.Empty(t, home[key], "%s is also in %s", key, file)
				home[key] = file
			}
		}
	}
}

// literalKeys lists the texts in a file that are given to phrase.Of, or that
// look like keys of one of the catalog's families. Constants are left out:
// events and operations are named in the same way.
func literalKeys(file *ast.File, texts map[string]string) (keys []string) {
	dotted := regexp.MustCompile(`^([a-z_]+\.)[a-z_.]*$`)
	unquote := func(n ast.Node) string {
		if literal, ok := n.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			return text
		}
		return ""
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.GenDecl:
			return n.Tok != token.CONST
		case *ast.CallExpr:
			if callee, ok := n.Fun.(*ast.SelectorExpr); ok && callee.Sel.Name == "DeclareEvent" {
				return false
			}
			if callee, ok := n.Fun.(*ast.SelectorExpr); ok && callee.Sel.Name == "Of" && len(n.Args) == 1 && unquote(n.Args[0]) != "" {
				keys = append(keys, unquote(n.Args[0]))
			}
		case *ast.BasicLit:
			match := dotted.FindStringSubmatch(unquote(n))
			if match != nil && !slices.Contains(extensions, filepath.Ext(match[0])) && len(keysLike(texts, match[1])) > 0 {
				keys = append(keys, match[0])
			}
		}
		return true
	})
	return keys
}

var extensions = []string{".html", ".css", ".js", ".json", ".jsonl", ".csv", ".txt", ".md", ".yaml"}

func TestEveryKeyInTheSourceHasItsWording(t *testing.T) {
	texts, checked := loaded(t).texts[phrase.Chinese], 0
	require.NoError(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil || !slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return i.Path.Value == `"larkgate/render/phrase"` }) {
			return err
		}
		for _, key := range literalKeys(file, texts) {
			_, known := texts[key]
			if _, onPage := texts["page."+key]; onPage && strings.Contains(filepath.ToSlash(path), "/console/") {
				known = true // the console's templates add the prefix
			}
			_, isOperation := action.Lookup(action.Code(key))
			assert.True(t, known || isOperation || strings.HasSuffix(key, ".") && len(keysLike(texts, key)) > 0, "%s: no wording for %q", path, key)
			checked++
		}
		return nil
	}))
	require.Greater(t, checked, 300, "the source was found")
}

func TestArgumentsAreLiteralAndAGapIsMarked(t *testing.T) {
	texts := map[string]string{"separator.list": ", ", "and": " and ", "k": "{n} {n|task|tasks} for {who*and}: {what}"}
	v := (&Catalog{texts: map[phrase.Lang]map[string]string{phrase.Chinese: texts}}).Voice("fr", nil, time.Time{})
	p := phrase.Of("k").Nest("who", phrase.Text("{n}"), phrase.Text("Bo"))
	require.Equal(t, "1 task for {n} and Bo: a, b", v.Say(p.Count("n", 1).Nest("what", phrase.Texts([]string{"a", "b"})...)))
	require.Equal(t, "2 tasks for {n} and Bo: ⟦k what⟧", v.Say(p.Count("n", 2)))
	require.Equal(t, "⟦absent⟧", v.Say(phrase.Of("absent")))
}
