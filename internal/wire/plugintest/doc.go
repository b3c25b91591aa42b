// Package plugintest holds the integration tests of the CheckerBoard plug-in's
// C library. They cannot lie beside it, because Go would take its source for cgo.
package plugintest
