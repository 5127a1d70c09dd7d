package feishu

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"github.com/larksuite/oapi-sdk-go/v3/ws"
)

const (
	defaultPing  = 2 * time.Minute
	pongGrace    = 5 * time.Second
	writeTimeout = 10 * time.Second

	// maxFrame leaves room to acknowledge a delivery that is too large to take.
	maxFrame = 8 * MaxDelivery
	// An event comes in at most maxParts frames, each within partLife of the last.
	maxParts = 1024
	partLife = 5 * time.Second
)

// link is one long connection. It speaks the SDK's frames without the SDK's
// client, which answers 500 to any type of event that it was not told of by name.
type link struct {
	socket  *websocket.Conn
	service int32
	// pingEvery is a time.Duration, which a pong may change.
	pingEvery atomic.Int64
	writing   sync.Mutex
	// split holds the events that still lack parts, by their transport ID.
	split map[string]splitEvent
}

type splitEvent struct {
	parts  [][]byte
	lastAt time.Time
}

func newLink(socket *websocket.Conn, service int32, config *ws.ClientConfig) *link {
	l := &link{socket: socket, service: service, split: map[string]splitEvent{}}
	l.pingEvery.Store(int64(defaultPing))
	l.configure(config)
	socket.SetReadLimit(maxFrame)
	return l
}

func (l *link) configure(config *ws.ClientConfig) {
	if config != nil && config.PingInterval > 0 {
		l.pingEvery.Store(int64(time.Duration(config.PingInterval) * time.Second))
	}
}

// serve answers events, side by side, until the connection breaks or falls silent, or ctx ends.
func (l *link) serve(ctx context.Context, answer func(ctx context.Context, body []byte, acknowledge func(ws.Response) error)) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	running.Go(func() { l.keepAlive(ctx) })
	running.Go(func() {
		<-ctx.Done()
		_ = l.socket.Close() // this ends the read, and nothing more can be done with it
	})
	for {
		data, err := l.read()
		if err != nil {
			return err
		}
		var frame ws.Frame
		if frame.Unmarshal(data) != nil {
			continue // it cannot be acknowledged, so it comes again
		}
		switch ws.MessageType(ws.Headers(frame.Headers).GetString(ws.HeaderType)) {
		case ws.MessageTypePong:
			var config ws.ClientConfig
			if json.Unmarshal(frame.Payload, &config) == nil {
				l.configure(&config)
			}
		case ws.MessageTypeEvent:
			if body, whole := l.join(frame); whole {
				started := time.Now()
				running.Go(func() {
					answer(ctx, body, func(ack ws.Response) error { return l.acknowledge(frame, ack, started) })
				})
			}
		default:
		}
	}
}

func (l *link) read() ([]byte, error) {
	silence := 2*time.Duration(l.pingEvery.Load()) + pongGrace
	if err := l.socket.SetReadDeadline(time.Now().Add(silence)); err != nil {
		return nil, err
	}
	_, data, err := l.socket.ReadMessage()
	return data, err
}

func (l *link) keepAlive(ctx context.Context) {
	for {
		_ = l.write(ws.NewPingFrame(l.service)) // a failure ends serve
		select {
		case <-time.After(time.Duration(l.pingEvery.Load())):
		case <-ctx.Done():
			return
		}
	}
}

// join returns an event once all its parts have come.
func (l *link) join(frame ws.Frame) (body []byte, whole bool) {
	headers := ws.Headers(frame.Headers)
	id, count, n := headers.GetString(ws.HeaderMessageID), headers.GetInt(ws.HeaderSum), headers.GetInt(ws.HeaderSeq)
	if count <= 1 {
		return frame.Payload, true
	}
	if count > maxParts || n < 0 || n >= count {
		return nil, false
	}
	maps.DeleteFunc(l.split, func(_ string, e splitEvent) bool { return time.Since(e.lastAt) > partLife })
	parts := l.split[id].parts
	if len(parts) != count {
		parts = make([][]byte, count)
	}
	parts[n] = frame.Payload
	if slices.ContainsFunc(parts, func(part []byte) bool { return part == nil }) {
		l.split[id] = splitEvent{parts, time.Now()}
		return nil, false
	}
	delete(l.split, id)
	return bytes.Join(parts, nil), true
}

// acknowledge sends the event's frame back, with the answer in place of the event.
func (l *link) acknowledge(frame ws.Frame, answer ws.Response, started time.Time) error {
	frame.Headers = append(frame.Headers, ws.Header{Key: ws.HeaderBizRt, Value: strconv.FormatInt(time.Since(started).Milliseconds(), 10)})
	frame.Payload, _ = json.Marshal(answer) // plain data always encodes
	return l.write(&frame)
}

// write closes the connection if it fails, and serve then returns.
func (l *link) write(frame *ws.Frame) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	data, err := frame.Marshal()
	if err == nil {
		err = l.socket.SetWriteDeadline(time.Now().Add(writeTimeout))
	}
	if err == nil {
		err = l.socket.WriteMessage(websocket.BinaryMessage, data)
	}
	if err != nil {
		_ = l.socket.Close()
	}
	return err
}
