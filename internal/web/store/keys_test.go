package store

import (
	"slices"
	"testing"
)

func TestDeletedRecordsStayGoneAndAreNoDamage(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	must(t, s.Put(numberedUpTo(13)...))
	must(t, s.Put(Record{Bucket: "games", Key: "key11"}, Record{Bucket: "games", Key: "absent"}))
	must(t, s.Close())

	s = open(t, folder)
	defer s.Close()
	keys, err := s.Keys("games", "key1")
	if want := []string{"", "0", "2"}; err != nil || !slices.Equal(keys, want) {
		t.Errorf("keys %q and %v, want %q", keys, err, want)
	}
}
