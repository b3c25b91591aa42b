// Package endgame is the folder behind the public package of that name: the
// tables' index, files and cache, and the solver, builder and verifier.
package endgame
