package companymock

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/oauth2"
)

const feishuTenantKey = "tenant"

type feishu struct{ *Server }

// StartFeishu starts a Feishu that stops when the test ends.
func StartFeishu(t testing.TB) *Server {
	router := http.NewServeMux()
	s := feishu{start(t, "feishu", router)}
	s.AppTokenPath = "/open-apis/auth/v3/tenant_access_token/internal"
	s.groupID = feishuDepartmentID
	s.env = []string{
		"WENJI_FEISHU_URL=" + s.URL,
		"WENJI_FEISHU_APP_ID=" + AppID,
		"WENJI_FEISHU_APP_SECRET=" + AppSecret,
	}
	router.HandleFunc("GET /open-apis/authen/v1/authorize", s.serveAuthorize)
	router.Handle("POST "+s.AppTokenPath, endpoint(s.getAppToken))
	router.Handle("POST /open-apis/authen/v2/oauth/token", endpoint(s.getUserToken))
	router.Handle("GET /open-apis/authen/v1/user_info", endpoint(s.getVisitor))
	router.Handle("GET /open-apis/tenant/v2/tenant/query", s.asApp(s.getTenant))
	router.Handle("GET /open-apis/contact/v3/scopes", s.asApp(s.getScope))
	router.Handle("GET /open-apis/contact/v3/users/{id}", s.asApp(s.getUser))
	router.Handle("GET /open-apis/contact/v3/departments/parent", s.asApp(s.listParents))
	return s.Server
}

func feishuDepartmentID(department int) string {
	if department == RootDepartment {
		return "0"
	}
	return "od-" + strconv.Itoa(department)
}

func feishuSuccess(data object) response {
	return response{status: http.StatusOK, body: object{"code": 0, "msg": "success", "data": data}}
}

func feishuFailure(code int, message string) response {
	return response{status: http.StatusBadRequest, body: object{"code": code, "msg": message}}
}

// feishuOAuthFailure is a failure of the endpoint for user tokens, which follows RFC 6749.
func feishuOAuthFailure(code int, name, description string) response {
	body := object{"code": code, "error": name, "error_description": description}
	return response{status: http.StatusBadRequest, body: body}
}

func bearerToken(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func (s feishu) serveAuthorize(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("client_id") != AppID || r.FormValue("response_type") != "code" {
		http.Error(w, "请求不合法", http.StatusBadRequest)
		return
	}
	s.redirectBack(w, r, "code")
}

func (s feishu) getAppToken(_ *http.Request, body map[string]string) response {
	if body["app_id"] != AppID || !s.acceptsSecret(body["app_secret"]) {
		return response{status: http.StatusOK, body: object{"code": 10015, "msg": "wrong app secret"}}
	}
	token, lifetime := s.issueAppToken()
	return response{status: http.StatusOK, body: object{"code": 0, "tenant_access_token": token, "expire": lifetime}}
}

func (s feishu) getUserToken(_ *http.Request, body map[string]string) response {
	if body["client_id"] != AppID || !s.acceptsSecret(body["client_secret"]) {
		return feishuOAuthFailure(20002, "invalid_client", "the secret is invalid")
	}
	granted, isValid := s.useCode(body["code"])
	switch {
	case !isValid:
		return feishuOAuthFailure(20003, "invalid_grant", "the code is unknown")
	case body["redirect_uri"] != granted.request.Get("redirect_uri"):
		return feishuOAuthFailure(20071, "invalid_grant", "the redirect URI differs")
	case oauth2.S256ChallengeFromVerifier(body["code_verifier"]) != granted.request.Get("code_challenge"):
		return feishuOAuthFailure(20049, "invalid_grant", "the verifier is wrong")
	case s.people[granted.personID].Status == Deleted:
		return feishuOAuthFailure(20008, "invalid_grant", "the user does not exist")
	default:
		token := s.issueUserToken(granted.personID)
		return response{status: http.StatusOK, body: object{"code": 0, "access_token": token, "token_type": "Bearer"}}
	}
}

func (s feishu) getVisitor(r *http.Request, _ map[string]string) response {
	id, isValid := s.userTokens[bearerToken(r)]
	if !isValid {
		return feishuFailure(99991668, "invalid access token")
	}
	tenantKey := feishuTenantKey
	if !s.people[id].isInDirectory() {
		tenantKey = "another tenant"
	}
	return feishuSuccess(object{"union_id": id, "tenant_key": tenantKey, "email": id + "@corp.example"})
}

func (s feishu) asApp(next func(*http.Request) response) endpoint {
	return func(r *http.Request, _ map[string]string) response {
		switch {
		case !s.acceptsAppToken(bearerToken(r)):
			return feishuFailure(99991663, "invalid access token")
		case s.fault == NoPermission:
			return feishuFailure(99991672, "access denied: a scope is required")
		case s.fault == Busy:
			return feishuFailure(40003, "internal error")
		default:
			return next(r)
		}
	}
}

func (feishu) getTenant(*http.Request) response {
	return feishuSuccess(object{"tenant": object{"tenant_key": feishuTenantKey}})
}

func (s feishu) getScope(*http.Request) response {
	if s.fault == NobodyVisible {
		return feishuSuccess(object{"has_more": false})
	}
	return feishuSuccess(object{"has_more": false, "user_ids": []string{"ou_founder"}})
}

func (s feishu) getUser(r *http.Request) response {
	person := s.people[r.PathValue("id")]
	if r.FormValue("user_id_type") != "union_id" || person.ID == "" || person.Status == Deleted {
		return feishuFailure(41012, "user id invalid error")
	}
	if s.fault == NobodyVisible || !person.isInDirectory() {
		return feishuFailure(41050, "no user authority")
	}

	user := object{"union_id": person.ID, "name": person.Name}
	if s.fault != FieldsHidden {
		var departments []string
		for _, department := range person.Departments {
			departments = append(departments, feishuDepartmentID(department))
		}
		user["department_ids"] = departments
		user["status"] = object{
			"is_activated": person.Status != NotActivated,
			"is_unjoin":    person.Status == NotActivated,
			"is_frozen":    person.Status == Disabled,
			"is_resigned":  person.Status == Left,
			"is_exited":    false,
		}
	}
	return feishuSuccess(object{"user": user})
}

// listParents leaves out the department itself, and the root.
func (s feishu) listParents(r *http.Request) response {
	department, err := strconv.Atoi(strings.TrimPrefix(r.FormValue("department_id"), "od-"))
	if err != nil {
		return feishuFailure(40001, "invalid parameter")
	}
	var items []object
	for _, parent := range s.pathToRoot(s.parents[department]) {
		if parent != RootDepartment {
			items = append(items, object{"open_department_id": feishuDepartmentID(parent)})
		}
	}
	return feishuSuccess(object{"has_more": false, "items": items})
}
