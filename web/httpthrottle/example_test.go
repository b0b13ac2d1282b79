package httpthrottle_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/wenji-forum/wenji/domain/throttling"
	"github.com/wenji-forum/wenji/web/httpthrottle"
)

func Example() {
	limiter, err := throttling.New(throttling.Memory{}, []throttling.Rule{
		{Name: "api", By: throttling.ByAddress, Bucket: &throttling.Bucket{Rate: 1.0 / 3600, Burst: 2}},
	}, throttling.Options{})
	if err != nil {
		panic(err)
	}
	limits, err := httpthrottle.New(limiter, []httpthrottle.Route{{Rule: "api", Paths: []string{"/api/"}}}, httpthrottle.Options{})
	if err != nil {
		panic(err)
	}
	handler := limits.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))

	for range 3 {
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequestWithContext(context.Background(), http.MethodGet, "/api/things", nil))
		fmt.Println(reply.Code, reply.Header().Get("RateLimit-Policy"))
	}
	// Output:
	// 200 "api";q=2;w=7200
	// 200 "api";q=2;w=7200
	// 429 "api";q=2;w=7200
}
