package visit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/visit"
)

func TestRedirectsStayOnTheSite(t *testing.T) {
	for _, prefix := range []string{"", "/qa"} {
		v := visit.Visit{Site: ports.Site{Prefix: prefix}}
		assert.Equal(t, prefix+"/tags/c%23?sort=score", v.Local(prefix+"/tags/c%23?sort=score"))
		for _, target := range []string{"", "https://other.example", "//other.example", "javascript:a", prefix + `/\other.example`, prefix + "/\t/other.example", prefix + "/.//other.example"} {
			assert.Equal(t, prefix+"/", v.Local(target), "%q", target)
		}
	}
	v := visit.Visit{Site: ports.Site{Prefix: "/qa"}}
	for _, target := range []string{"/other", "/qa/../other", "/qa/%2e%2e/other", "/qanda"} {
		assert.Equal(t, "/qa/", v.Local(target), target)
	}
}
