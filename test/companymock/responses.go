package companymock

import (
	"encoding/json"
	"net/http"

	"github.com/wenji-forum/wenji/test/mockserver"
)

// response is the status and the JSON body that an endpoint returns.
type response struct {
	status int
	body   object
}

// endpoint handles a request to an API. The body has the fields of the request's JSON object, if it has one.
type endpoint func(r *http.Request, body map[string]string) response

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body map[string]string
	if r.Method == http.MethodPost {
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
	}
	result := e(r, body)
	mockserver.WriteJSON(w, result.status, result.body)
}

// errcodeSuccess is a success of WeCom, or of DingTalk's older API.
func errcodeSuccess(body object) response {
	body["errcode"] = 0
	body["errmsg"] = "ok"
	return response{status: http.StatusOK, body: body}
}

// errcodeFailure is a failure of WeCom, or of DingTalk's older API. It has the status 200 too.
func errcodeFailure(code int, message string) response {
	return response{status: http.StatusOK, body: object{"errcode": code, "errmsg": message}}
}
