package appapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Error is a failure that a server has reported. Many come with the status 200.
type Error struct {
	Status int
	// Code is the provider's own. It is empty if the response has none.
	Code    string
	Message string
}

func (e *Error) Error() string {
	if e.Code == "" {
		return fmt.Sprintf("status %d", e.Status)
	}
	return fmt.Sprintf("code %s: %s", e.Code, e.Message)
}

// HasCode reports whether err is an [*Error] with one of the codes.
func HasCode(err error, codes ...string) bool {
	failure, isReported := errors.AsType[*Error](err)
	return isReported && slices.Contains(codes, failure.Code)
}

// ClassifyExchangeError turns the failure of an OAuth token endpoint into [identity.ErrProviderRefused] if the endpoint
// has rejected the request, and otherwise into [identity.ErrProviderDown].
func ClassifyExchangeError(err error) error {
	failure, isReported := errors.AsType[*Error](err)
	if isReported && (failure.Status == http.StatusBadRequest || failure.Status == http.StatusUnauthorized) {
		return fmt.Errorf("%w: %w", identity.ErrProviderRefused, err)
	}
	return auth.ProviderDown(err)
}

// errorCode is a number or a string in JSON. It is empty for the code 0, which means success.
type errorCode string

func (c *errorCode) UnmarshalJSON(data []byte) error {
	if text := strings.Trim(string(data), `"`); text != "0" && text != "null" {
		*c = errorCode(text)
	}
	return nil
}

// errorFields are the fields in which the providers report a failure.
type errorFields struct {
	// WeCom and DingTalk's older API have these.
	ErrCode errorCode `json:"errcode"`
	ErrMsg  string    `json:"errmsg"`
	// SubCode is the real cause, where DingTalk's code only says that authorisation has failed.
	SubCode errorCode `json:"sub_code"`

	// Feishu and DingTalk's newer API have these.
	Code        errorCode `json:"code"`
	Msg         string    `json:"msg"`
	Message     string    `json:"message"`
	Description string    `json:"error_description"`
}

// readError returns the failure that a response reports, or nil.
func readError(status int, body []byte) *Error {
	var fields errorFields
	_ = json.Unmarshal(body, &fields) // A proxy's error page is not JSON, and has only its status.
	code := cmp.Or(fields.SubCode, fields.ErrCode, fields.Code)
	if code == "" && status == http.StatusOK {
		return nil
	}
	message := cmp.Or(fields.ErrMsg, fields.Msg, fields.Message, fields.Description)
	return &Error{Status: status, Code: string(code), Message: message}
}
