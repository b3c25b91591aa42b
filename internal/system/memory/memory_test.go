package memory

import (
	"fmt"
	"testing"
)

func TestTheLimitThatIsPassedIsNamed(t *testing.T) {
	for _, test := range []struct {
		bytes, physical, container uint64
		want                       string
	}{
		{900, 0, 0, "<nil>"},
		{900, 1000, 0, "<nil>"},
		{1001, 1000, 0, "more than this machine's 1000 MiB of memory"},
		{400, 1000, 512, "<nil>"},
		{512, 1000, 512, "more than fits in this container's 512 MiB of memory"},
	} {
		if got := fmt.Sprint(checkTotals(test.bytes*mebibyte, test.physical*mebibyte, test.container*mebibyte)); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestTheLowestLimitHolds(t *testing.T) {
	for want, limits := range map[uint64][]uint64{0: {0, 0, 0}, 24: {24, 0, 0}, 2: {24, 2, 0}, 3: {0, 8, 3}} {
		if got := least(limits...); got != want {
			t.Errorf("%v: got %d", limits, got)
		}
	}
}
