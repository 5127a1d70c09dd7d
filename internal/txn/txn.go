// Package txn runs transactions for packages that know no database. Each of
// them names the store methods that it uses in an interface of its own, and
// internal/app gives it a Store of that.
package txn

import "context"

// Expiring starts the keys of the stored values that are forgotten in time.
const Expiring = "idempotency/"

// Store is the database, whose transactions are seen as a T.
type Store[T any] interface {
	// Read opens no transaction: each query sees what has committed by then. It refuses any write.
	Read(ctx context.Context, read func(T) error) error
	// Write commits all that write does, or nothing. It must not call the Store.
	Write(ctx context.Context, write func(T) error) error
}

// Get reads one value.
func Get[T, V any](ctx context.Context, store Store[T], get func(T) (V, error)) (value V, err error) {
	err = store.Read(ctx, func(tx T) error {
		value, err = get(tx)
		return err
	})
	return value, err
}

// As returns the same store, with each transaction seen through convert.
func As[From, To any](store Store[From], convert func(From) To) Store[To] {
	return converted[From, To]{store, convert}
}

type converted[From, To any] struct {
	store   Store[From]
	convert func(From) To
}

func (c converted[From, To]) Read(ctx context.Context, read func(To) error) error {
	return c.store.Read(ctx, func(tx From) error { return read(c.convert(tx)) })
}

func (c converted[From, To]) Write(ctx context.Context, write func(To) error) error {
	return c.store.Write(ctx, func(tx From) error { return write(c.convert(tx)) })
}
