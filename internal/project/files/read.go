package files

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"larkgate/internal/quickjson"
	"larkgate/internal/text/fold"
	"larkgate/internal/text/textfile"
)

// Limits on a workspace file. YAML has a far lower one of its own, [textfile.MaxValues].
const (
	MaxSize = 256 << 20
	// MaxRecords counts the objects of a JSON file: people, projects, items, comments and so on.
	MaxRecords = 1_000_000
)

// Source is a workspace file's bytes.
type Source struct {
	path, digest string
	data         []byte
}

// Open reads a workspace file without parsing it.
func Open(path string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return Source{}, fmt.Errorf("%s: %w", path, err)
	}
	defer file.Close()
	data, err := textfile.ReadUpTo(file, MaxSize)
	if err != nil {
		return Source{}, fmt.Errorf("%s: %w", path, err)
	}
	return Source{path: path, digest: fmt.Sprintf("%x", sha256.Sum256(data)), data: data}, nil
}

// Parse reads it as YAML or JSON.
func (s Source) Parse() (f File, err error) {
	text, err := textfile.Decode(s.data)
	if err == nil {
		f, err = Parse(text)
	}
	if err != nil {
		return f, fmt.Errorf("%s: %w", s.path, err)
	}
	f.digest = s.digest
	return f, nil
}

// Read opens and parses a workspace file.
func Read(path string) (File, error) {
	source, err := Open(path)
	if err != nil {
		return File{}, err
	}
	return source.Parse()
}

// Parse reads a workspace file's text.
func Parse(text string) (f File, err error) {
	// YAML's reader takes JSON too, forgives more and names the line, but it needs a hundred times the text's size.
	// It also refuses the pair of escapes in which JSON may write an emoji.
	const small = 2 << 20
	err = textfile.ErrTooManyValues
	isJSON := strings.HasPrefix(strings.TrimSpace(text), "{")
	if isJSON && (len(text) > small || strings.Contains(strings.ToLower(text), `\ud83`)) {
		f, err = parseJSON(text)
	}
	if err != nil {
		f = File{}
		if yamlErr := textfile.YAML(text, &f); !isJSON || !errors.Is(yamlErr, textfile.ErrTooManyValues) {
			err = yamlErr
		}
	}
	if err == nil {
		err = checkNoNUL(text, f)
	}
	if err != nil {
		return f, brief(err)
	}
	if len(f.People)+len(f.Projects) == 0 {
		return f, errors.New("it has no people and no projects")
	}
	for _, p := range f.Projects {
		for _, items := range p.inOrder() {
			for i := range items {
				if err := items[i].checkValues(); err != nil {
					return f, brief(err)
				}
			}
		}
	}
	return f, nil
}

// checkNoNUL refuses a value that spells a NUL with an escape. Only a text that may have one is searched.
func checkNoNUL(text string, f File) error {
	if !fold.HasAny(text, `\0`, `\x00`, `\u0000`, `\U00000000`, "!!binary") {
		return nil
	}
	data, err := json.Marshal(f)
	if at := quickjson.IndexNUL(data); at >= 0 {
		return fmt.Errorf("a value holds the control character NUL, after %s: take it out", strings.ToValidUTF8(string(data[max(0, at-60):at]), ""))
	}
	return err
}

func (p Project) inOrder() [][]Item { return [][]Item{p.Tasks, p.Requirements, p.Sources} }

// CheckSize refuses JSON that is over the limits.
func CheckSize(text string) error {
	if len(text) > MaxSize || strings.Count(text, "{") > MaxRecords {
		return fmt.Errorf("it is over %d MiB or %d records: put its projects into several files", MaxSize>>20, MaxRecords)
	}
	return nil
}

func parseJSON(text string) (f File, err error) {
	if err := CheckSize(text); err != nil {
		return f, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&f)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return f, fmt.Errorf("line %d: %w", 1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"), err)
	}
	if err == nil && strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		err = errors.New("something follows the end of its JSON")
	}
	return f, err
}

// brief leaves out the middle of an error that quotes a huge value. Its place comes first, and its cause last.
func brief(err error) error {
	const head, tail = 200, 200
	text := []rune(err.Error())
	if len(text) <= head+tail {
		return err
	}
	return errors.New(string(slices.Concat(text[:head], []rune(" … "), text[len(text)-tail:])))
}
