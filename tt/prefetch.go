//go:build (amd64 || arm64) && !purego

package tt

//go:noescape
func prefetch(b *bucket)
