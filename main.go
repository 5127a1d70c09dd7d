// Larkgate is a Feishu/Lark bot gateway that goes exactly as far as a person allows.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"larkgate/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(cli.Run(ctx, os.Args[1:], cli.System{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Env: os.Getenv}))
}
