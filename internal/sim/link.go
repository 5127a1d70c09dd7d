package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"github.com/larksuite/oapi-sdk-go/v3/ws"
)

const (
	// The SDK joins the parts of an event in unsynchronised goroutines, and
	// loses one if two arrive together.
	partGap      = 50 * time.Millisecond
	writeTimeout = 3 * time.Second
)

// link is one long connection.
type link struct {
	conn    *websocket.Conn
	closed  chan struct{}
	stalled atomic.Bool
	acks    sync.Map // by transport id, the chan []byte that awaits its ack

	writeMu sync.Mutex
	lastSeq uint64
}

// listen answers pings and passes on acks until the connection ends.
func (l *link) listen(pong []byte) {
	defer close(l.closed)
	defer func() { _ = l.conn.Close() }()
	l.conn.SetReadLimit(maxRequestBytes)
	for {
		var frame ws.Frame
		if _, data, err := l.conn.ReadMessage(); err != nil || frame.Unmarshal(data) != nil {
			return
		}
		headers := ws.Headers(frame.Headers)
		if headers.GetString(ws.HeaderType) == string(ws.MessageTypePing) {
			if l.write(ws.FrameTypeControl, ws.Headers{{Key: ws.HeaderType, Value: string(ws.MessageTypePong)}}, pong) != nil {
				return
			}
		} else if ack, ok := l.acks.LoadAndDelete(headers.GetString(ws.HeaderMessageID)); ok {
			ack.(chan []byte) <- frame.Payload
		}
	}
}

// push sends an event and returns the data in its ack.
func (l *link) push(ctx context.Context, id string, payload []byte, frameBytes int) ([]byte, error) {
	ack := make(chan []byte, 1)
	l.acks.Store(id, ack)
	defer l.acks.Delete(id)

	parts := slices.Collect(slices.Chunk(payload, cmp.Or(frameBytes, len(payload))))
	for i, part := range parts {
		if i > 0 {
			pause(ctx, partGap)
		}
		headers := ws.Headers{
			{Key: ws.HeaderType, Value: string(ws.MessageTypeEvent)},
			{Key: ws.HeaderMessageID, Value: id},
			{Key: ws.HeaderTraceID, Value: id},
			{Key: ws.HeaderSum, Value: strconv.Itoa(len(parts))},
			{Key: ws.HeaderSeq, Value: strconv.Itoa(i)},
		}
		if err := l.write(ws.FrameTypeData, headers, part); err != nil {
			return nil, err
		}
	}
	select {
	case body := <-ack:
		return readAck(body)
	case <-l.closed:
		if len(ack) > 0 {
			return readAck(<-ack)
		}
		return nil, errors.New("the connection closed before the ack")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func readAck(body []byte) ([]byte, error) {
	var ack ws.Response
	if err := json.Unmarshal(body, &ack); err != nil {
		return nil, fmt.Errorf("reading the ack: %w", err)
	}
	if ack.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%w: status %d", ErrRefused, ack.StatusCode)
	}
	if ack.Data == nil {
		return []byte("{}"), nil
	}
	return ack.Data, nil
}

func (l *link) write(method ws.FrameType, headers ws.Headers, payload []byte) error {
	if l.stalled.Load() {
		return nil
	}
	l.writeMu.Lock()
	defer l.writeMu.Unlock()
	l.lastSeq++
	frame := ws.Frame{SeqID: l.lastSeq, LogID: l.lastSeq, Service: serviceID, Method: int32(method), Headers: headers, Payload: payload}
	data, err := frame.Marshal()
	if err != nil {
		return err
	}
	if err := l.conn.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	return l.conn.WriteMessage(websocket.BinaryMessage, data)
}
