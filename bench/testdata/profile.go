// This file is laid over the program by the benchmark's -profiles flag. It is in no release.
package main

import (
	"log"
	"net/http"
	_ "net/http/pprof"
	"os"
)

func init() {
	go func() { log.Print(http.ListenAndServe(os.Getenv("PROFILE_LISTEN"), nil)) }()
}
