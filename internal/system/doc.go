// Package system is the folder of what any program needs: files, locks,
// progress, shards and the version. Nothing in it knows checkers.
package system
