package project

import (
	"encoding/json"
	"errors"

	"larkgate/internal/chat"
)

// Save is what an import writes of one item. It is encoded beforehand, so that
// the transaction which others wait for has nothing left to do but store it.
type Save struct {
	// Item is nil where only comments are added. New is set if it was never stored.
	Item *Item
	New  bool
	Body string
	// Change is nil where the history has nothing to say.
	Change   *EncodedChange
	Comments []EncodedChange
}

// EncodedChange is a [Change] as it is stored.
type EncodedChange struct {
	Item ItemID
	By   chat.PersonID
	Kind ChangeKind
	// At is in milliseconds since 1970.
	At   int64
	Body string
}

// Encode returns the change as it is stored.
func (c Change) Encode() EncodedChange {
	body, _ := json.Marshal(c) // plain data always encodes
	return EncodedChange{Item: c.Item, By: c.By, Kind: c.Kind, At: c.At.UnixMilli(), Body: string(body)}
}

// SaveOf gives an item its next version, and encodes it with how it differs from the stored one, if there is one.
func SaveOf(stored, item *Item, origin Origin) Save {
	item.Version++
	s := Save{Item: item, New: stored == nil, Body: string(item.Encode())}
	if c, changed := ChangeOf(stored, item, origin); changed {
		s.Change = new(c.Encode())
	}
	return s
}

// Mark is how far a project had come when an import began to read it.
type Mark struct {
	Project           ID
	Revision, Imports int64
}

// ErrMoved says that an import must be worked out again, since what it read has changed.
var ErrMoved = errors.New("the workspace kept changing while the import was worked out: run it again")
