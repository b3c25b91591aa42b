// Package wire is the folder of the UCI, Hub and CheckerBoard codecs. Each is
// written once, and serves Kelso both as the engine and as the host.
package wire
