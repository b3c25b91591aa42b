// Package protocol lets other programs, and people, drive an engine through
// lines of text. It speaks UCI with checkers notation, UGI, Hub, and the
// exchange with the CheckerBoard plug-in whose source is in the plugin folder.
//
// One session keeps the position, the order of commands and the running
// search. A dialect only translates lines to and from it.
//
// docs/reference/protocols.md is the reference.
package protocol
