package client

import (
	"reflect"
	"testing"
)

func TestAnEnginesOwnKeysOutrankSharedOnes(t *testing.T) {
	for _, test := range []struct{ shared, own, want string }{
		{"", "", ""},
		{"option.Hash=1,option.Book=off,depth=3", "name=a,option.hash=2", "option.Book=off,depth=3,name=a,option.hash=2"},
		{"tc=1+1,nodes=5", "movetime=1s", "movetime=1s"},
		{"cmd=bot,proto=hub,arg=x", "proto=uci,arg=y", "cmd=bot,arg=x,arg=y"},
		{"cmd=bot,proto=hub,dir=d", "lib=cake.so", "dir=d,lib=cake.so"},
		{`"cmd=/a,b/bot"`, `name=the "best"`, `"cmd=/a,b/bot",name=the "best"`},
	} {
		got, err := ParseSpecs(test.shared, test.own)
		if want, wantErr := ParseSpec(test.want); err != nil || wantErr != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q and %q: got %+v, %v, %v", test.shared, test.own, got, err, wantErr)
		}
	}
}
