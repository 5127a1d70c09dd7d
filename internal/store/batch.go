package store

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// batchRows is how many rows one statement takes. The rest go one by one, so that a query has only two texts to prepare.
const batchRows = 50

// batches returns statements that together take all the arguments. In the query, {rows} becomes a list of
// rows such as "(?, ?, {now})", and each ? is one argument. The arguments must be of the driver's own types.
func (tx *Tx) batches(query, row string, args []any) []statement {
	width := strings.Count(row, "?")
	spell := func(rows int) string {
		list := strings.Repeat(", "+row, rows)[2:]
		if tx.db.dialect.name == postgres.name { // SQLite binds numbered arguments far more slowly
			parts := strings.Split(list, "?")
			for i := 1; i < len(parts); i++ {
				parts[i] = "$" + strconv.Itoa(i) + parts[i]
			}
			list = strings.Join(parts, "")
		}
		return strings.Replace(query, "{rows}", list, 1)
	}
	var statements []statement
	for _, rows := range []int{batchRows, 1} {
		size := rows * width
		whole := len(args) / size * size
		if whole == 0 {
			continue
		}
		text := spell(rows)
		for some := range slices.Chunk(args[:whole], size) {
			statements = append(statements, statement{query: text, args: some})
		}
		args = args[whole:]
	}
	return statements
}

// execBatches queues a statement for many rows. If touched is set, it is told how many each batch changed.
func (tx *Tx) execBatches(query, row string, args []any, touched func(rows int64) error) error {
	if !tx.writing {
		return errReadOnly
	}
	for _, s := range tx.batches(query, row, args) {
		s.touched = touched
		tx.pending = append(tx.pending, s)
	}
	return nil
}

// rowsAmong runs a query whose {rows} is a list of these keys.
func rowsAmong[T any, K ~string](ctx context.Context, tx *Tx, into func(*T) []any, query string, keys []K) (all []T, err error) {
	args := make([]any, len(keys))
	for i, key := range keys {
		args[i] = storable(string(key))
	}
	const few = 3
	for len(args) > few && len(args)%batchRows != 0 { // a repeated key finds nothing more, and spares round trips
		args = append(args, args[len(args)-1])
	}
	for _, s := range tx.batches(query, "?", args) {
		some, err := rows(ctx, tx, into, s.query, s.args...)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}
