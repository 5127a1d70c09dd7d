//go:build !unix

package testenv

import "os/exec"

func unprivileged(*exec.Cmd) error { return nil }
