package shard

import (
	"fmt"
	"testing"
)

func TestEachItemHasOneOwner(t *testing.T) {
	for count := 1; count <= 7; count++ {
		owners := make([]int, 50)
		for index := 1; index <= count; index++ {
			var share Shard
			text := fmt.Sprintf("%d/%d", index, count)
			if err := share.Set(text); err != nil || share.String() != text {
				t.Fatalf("%s was read as %v, %v", text, share, err)
			}
			for item := range owners {
				if share.Owns(item) {
					owners[item]++
				}
			}
		}
		for item, n := range owners {
			if n != 1 {
				t.Errorf("item %d has %d owners among %d shards", item, n, count)
			}
		}
	}
}

func TestZeroValueIsTheWhole(t *testing.T) {
	if whole, _ := Parse("1/1"); whole != (Shard{}) {
		t.Errorf("1/1 is %#v", whole)
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{"", "3", "0/4", "5/4", "-1/4", "1/0", "a/b", "1/2/3"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
