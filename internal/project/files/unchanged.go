package files

import (
	"context"
	"encoding/json"

	"larkgate/internal/txn"
)

// lastFileKey is where the last import of a workspace file leaves its lastFile.
const lastFileKey = "imported/last_file"

// lastFile is what it takes to import a file again without reading it.
type lastFile struct {
	// Digest is empty for a file that was not read from disk.
	Digest string `json:"digest"`
	// Entries counts all that it lists, but for the Unreached: the people who have no open ID yet.
	Entries   int      `json:"entries"`
	Unreached []Person `json:"unreached,omitempty"`
}

// Repeat imports a file if it is the one that was imported last, and reports whether it is.
// That could change nothing, except that Feishu may by now know people whom it did not.
func (im Importer) Repeat(ctx context.Context, source Source) (report Report, repeated bool, err error) {
	text, err := txn.Get(ctx, im.Store, func(tx Tx) (string, error) { return tx.Value(ctx, lastFileKey) })
	var last lastFile
	if err == nil && text != "" {
		err = json.Unmarshal([]byte(text), &last)
	}
	if err != nil || im.Overwrite || last.Digest != source.digest {
		return report, false, err
	}
	report, err = im.load(ctx, File{People: last.Unreached, digest: last.Digest}, last.Entries)
	return report, true, err
}
