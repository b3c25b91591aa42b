//go:build !purego

package tt

//go:noescape
func prefetch(b *bucket)
