// Package endgame is the folder behind the public package of that name: the
// tables' index, files, cache and probing, and their builder and verifier.
package endgame
