//go:build unix && !linux

package faults

// Only Linux can limit the files of a process that is running.
var diskFaults []fault
