//go:build (!amd64 && !arm64) || purego

package tt

func prefetch(*bucket) {}
