// Package book is the folder behind the public package of that name: the
// opening book's file, its growth, and the ballots with their names.
package book
