package intent

import (
	"fmt"
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"larkgate/boundary"
)

func vocabulary(t *testing.T, text string) (v Vocabulary) {
	t.Helper()
	require.NoError(t, yaml.Unmarshal([]byte(text), &v))
	return v
}

func TestATeamsFileExtendsTheVocabulary(t *testing.T) {
	builtIn, extended := newPlanner(t), newPlanner(t, vocabulary(t, `
words:
  task: 锅，story
  close: [核销]
  deferral: 从长计议
roles:
  developer: 攻城狮
`))
	for text, want := range map[string]string{
		"建个锅：补文档":           "draft task.create[title:补文档]",
		"add a Story: docs": "draft task.create[title:docs]",
		"核销T-1":             "draft task.update[status:done task:T-1]",
		"让林悦当攻城狮":           "draft role.grant[person:lin role:developer]",
		"T-1标完成，从长计议":       "recommendation !task.update",
	} {
		require.Equal(t, want, converse(extended, text), text)
		require.NotEqual(t, want, converse(builtIn, text), text)
	}
	require.Equal(t, "draft task.create[title:补文档]", converse(extended, "建个任务：补文档"), "the built-in words stay")
}

func TestAFaultyVocabularyIsRefusedByName(t *testing.T) {
	_, err := NewPlanner(vocabulary(t, "words: {tsak: 锅}"))
	require.ErrorContains(t, err, `no part called "tsak"`)
}

// The rules name parts and phrases as text, so a misspelt one would silently match nothing.
func TestEveryPartAndPhraseThatTheRulesNameExistsAndIsUsed(t *testing.T) {
	g := newPlanner(t).grammar
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	partTakers := []string{"is", "has", "only", "without", "all", "first", "index", "take", "playing"}
	named := map[string]bool{}
	check := func(args []ast.Expr, exists func(string) bool) {
		for _, arg := range args {
			if literal, ok := arg.(*ast.BasicLit); ok && literal.Kind == gotoken.STRING {
				name := strings.Trim(literal.Value, `"`)
				named[name] = true
				require.True(t, exists(name), "nothing is called %q", name)
			}
		}
	}
	isPart := func(name string) bool {
		quoted := g.words.meaning(strings.Trim(name, "'")).parts
		return slices.Contains(g.parts, name) || slices.Contains(lexerParts, part(name)) || slices.Contains(quoted, part(name))
	}
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(gotoken.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CompositeLit:
				if list, ok := node.Type.(*ast.ArrayType); ok && fmt.Sprint(list.Elt) == "part" {
					check(node.Elts, isPart)
				}
			case *ast.CallExpr:
				if method, ok := node.Fun.(*ast.SelectorExpr); ok && slices.Contains(partTakers, method.Sel.Name) {
					check(node.Args, isPart)
				} else if ok && slices.Contains([]string{"phrase", "takePhrase", "says"}, method.Sel.Name) {
					check(node.Args, func(name string) bool { return g.phrases[phraseName(name)] != nil })
				}
			}
			return true
		})
	}
	for _, topic := range namedTopics {
		named[string(topic)] = true
	}
	for _, edge := range entryEdges {
		named[string(edge.name)] = true
	}
	for name := range g.phrases {
		assert.True(t, named[string(name)] || slices.Contains(cueKinds, boundary.CueKind(name)), "no rule uses the phrase %s", name)
	}

	all := slices.Concat(slices.Collect(maps.Values(g.phrases))...)
	for _, f := range g.fields {
		all = append(all, f.openings...)
		for _, s := range f.sayings {
			all = append(all, s.patterns...)
		}
	}
	for _, op := range g.operations {
		for _, s := range op.sayings {
			all = append(all, s.patterns...)
		}
	}
	for _, f := range g.filters {
		all = append(all, f.patterns...)
	}
	for _, pattern := range all {
		for _, e := range pattern.elements {
			for _, p := range slices.Concat(e.parts, e.unless) {
				named[string(p)] = true
			}
		}
	}
	for _, name := range g.parts {
		assert.True(t, named[name] || name == "plain", "no rule uses the part %s", name)
	}
}
