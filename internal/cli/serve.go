package cli

import (
	"context"
	"fmt"
	"net"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/spf13/cobra"

	"larkgate/internal/app"
	"larkgate/internal/sim/demo"
)

func listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("LARKGATE_LISTEN: %w; choose a free address", err)
	}
	return listener, nil
}

func (sys System) serve() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run the gateway for a Feishu or Lark app", Args: takes(0, 0)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		if err := in.settings.CheckServing(); err != nil {
			return err
		}
		return in.withApp(ctx, app.Options{Serving: true}, func(gateway *app.App) error {
			if path := in.settings.Workspace; path != "" {
				if err := sys.importAtStart(ctx, gateway.Importer(), path); err != nil {
					return fmt.Errorf("LARKGATE_WORKSPACE: %w", err)
				}
			}
			code, err := gateway.Bot.ClaimCode(ctx)
			if err != nil {
				return err
			}
			listener, err := listen(ctx, in.settings.Listen)
			if err != nil {
				return err
			}
			if code != "" {
				sys.printf("This installation has no owner. To become it, send the bot this in direct chat:\n\n    /claim %s\n\n", code)
			}
			sys.tuneMemory()
			in.log.Info("serving", "address", listener.Addr().String(), "transport", in.settings.Transport, "version", version())
			return gateway.Serve(ctx, listener, nil)
		})
	})
}

// heapRoom is how much garbage may gather between collections. Go would allow
// only as much as is live, which here is a few megabytes, and so collect every
// hundred messages.
const heapRoom = 36 << 20

// tuneMemory gives back what starting up used and, unless GOGC is set, keeps the heap its room.
func (sys System) tuneMemory() {
	debug.FreeOSMemory()
	if sys.Env("GOGC") == "" {
		keepHeapRoom(0)
	}
}

// keepHeapRoom runs again after each collection. A large heap gets Go's own rule.
func keepHeapRoom(int) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"}}
	metrics.Read(samples)
	live := samples[0].Value.Uint64() + samples[1].Value.Uint64() + samples[2].Value.Uint64()
	debug.SetGCPercent(max(100, int(100*heapRoom/live)))
	runtime.AddCleanup(new(*int), keepHeapRoom, 0)
}

func (sys System) demo() *cobra.Command {
	cmd := &cobra.Command{Use: "demo", Short: "Try the gateway in a browser, with a simulated Feishu and a sample team", Args: takes(0, 0)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		if err := demo.CheckAddress(in.settings.Listen); err != nil {
			return err
		}
		listener, err := listen(ctx, in.settings.Listen)
		if err != nil && in.settings.Listen == "127.0.0.1:8080" {
			listener, err = listen(ctx, "127.0.0.1:0") // the usual port is taken, and any will do
		}
		if err != nil {
			return err
		}
		defer listener.Close()
		return demo.Run(ctx, in.settings, listener, in.log, func() {
			sys.printf("The demo is at http://%s/\nPress Ctrl-C to stop; its data is then thrown away.\n", listener.Addr())
		})
	})
}
