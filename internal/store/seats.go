package store

import (
	"context"
	"sync"

	"larkgate/internal/project"
	"larkgate/internal/quickjson"
	"larkgate/internal/work"
	"larkgate/session"
)

type seatKey struct {
	conversation string
	person       project.PersonID
}

// seatRow has the expectation apart, since JSON within JSON is slow to read and write.
type seatRow struct{ body, expectation string }

// Seat implements work.Tx.
func (tx *Tx) Seat(ctx context.Context, conversation string, person project.PersonID) (work.Seat, error) {
	row, known := tx.db.seats.get(seatKey{conversation, person})
	if !known || tx.writing {
		found, err := rows(ctx, tx, func(r *seatRow) []any { return []any{&r.body, &r.expectation} },
			`SELECT body, expectation FROM seats WHERE conversation = $1 AND person = $2`, conversation, person)
		if len(found) == 0 || err != nil {
			return work.Seat{}, err
		}
		row = found[0]
	}
	seat := work.Seat{Expectation: session.Ref(row.expectation)}
	err := quickjson.Unmarshal([]byte(row.body), &seat)
	return seat, err
}

// SaveSeat implements work.Tx.
func (tx *Tx) SaveSeat(ctx context.Context, conversation string, person project.PersonID, seat work.Seat) error {
	body, err := quickjson.Marshal(&seat)
	if err != nil {
		return err
	}
	row := seatRow{string(body), string(seat.Expectation)}
	tx.afterCommit(func() { tx.db.seats.put(seatKey{conversation, person}, row) })
	return tx.exec(ctx, `INSERT INTO seats (conversation, person, body, expectation) VALUES ($1, $2, $3, $4)
		ON CONFLICT (conversation, person) DO UPDATE SET body = excluded.body, expectation = excluded.expectation`,
		conversation, string(person), row.body, row.expectation)
}

// clearSeats forgets what the person was talking about. A lasting limit stands, without its words.
func (tx *Tx) clearSeats(ctx context.Context, person project.PersonID) error {
	type row struct {
		conversation string
		seat         work.Seat
	}
	seats, err := rows(ctx, tx, func(r *row) []any { return []any{&r.conversation, jsonOf(&r.seat)} }, `SELECT conversation, body FROM seats WHERE person = $1`, person)
	for i := 0; err == nil && i < len(seats); i++ {
		seat := seats[i].seat
		seat.Expectation, seat.Turn = "", ""
		for j := range seat.Standing.Cues {
			seat.Standing.Cues[j].Words = ""
		}
		err = tx.SaveSeat(ctx, seats[i].conversation, person, seat)
	}
	return err
}

// maxCachedSeats bounds, in bytes, the seats that are kept in memory.
const maxCachedSeats = 4 << 20

// seatCache holds the seats last committed. It is on where no other process writes any.
type seatCache struct {
	on    bool
	mu    sync.Mutex
	rows  map[seatKey]seatRow
	bytes int
}

func (r seatRow) size() int { return len(r.body) + len(r.expectation) }

func (c *seatCache) get(key seatKey) (seatRow, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	row, known := c.rows[key]
	return row, known
}

func (c *seatCache) put(key seatKey, row seatRow) {
	if !c.on {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rows == nil || c.bytes > maxCachedSeats {
		c.rows, c.bytes = map[seatKey]seatRow{}, 0
	}
	c.bytes += row.size() - c.rows[key].size()
	c.rows[key] = row
}
