//go:build unix

package testenv

import (
	"os"
	"os/exec"
	"syscall"
)

// unprivileged has the command run as nobody if we are root, which PostgreSQL refuses to be.
func unprivileged(cmd *exec.Cmd) error {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return os.Chown(cmd.Dir, nobody, nobody)
}
