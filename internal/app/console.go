package app

import "context"

// wireConsole adds the console's routes and chores.
func (a *App) wireConsole(context.Context) error { return nil }
