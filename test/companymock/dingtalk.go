package companymock

import (
	"net/http"
	"strings"
	"testing"
)

// dingTalkUserIDPrefix turns a person's union id into their user id within the company.
const dingTalkUserIDPrefix = "staff-"

type dingTalk struct{ *Server }

// StartDingTalk starts a DingTalk that stops when the test ends.
func StartDingTalk(t testing.TB) *Server {
	router := http.NewServeMux()
	s := dingTalk{start(t, "dingtalk", router)}
	s.AppTokenPath = "/v1.0/oauth2/accessToken"
	s.env = []string{
		"WENJI_DINGTALK_URL=" + s.URL,
		"WENJI_DINGTALK_CLIENT_ID=" + AppID,
		"WENJI_DINGTALK_CLIENT_SECRET=" + AppSecret,
	}
	router.HandleFunc("GET /oauth2/auth", s.serveAuthorize)
	router.Handle("POST "+s.AppTokenPath, endpoint(s.getAppToken))
	router.Handle("POST /v1.0/oauth2/userAccessToken", endpoint(s.getUserToken))
	router.Handle("GET /v1.0/contact/users/me", endpoint(s.getVisitor))
	router.Handle("POST /topapi/user/getbyunionid", s.asApp(s.getContact))
	router.Handle("POST /topapi/v2/user/get", s.asApp(s.aboutEmployee(s.getUser)))
	router.Handle("POST /topapi/v2/department/listparentbyuser", s.asApp(s.aboutEmployee(s.listDepartments)))
	return s.Server
}

// dingTalkFailure is a failure of the newer API.
func dingTalkFailure(code string) response {
	return response{status: http.StatusBadRequest, body: object{"code": code, "message": "请求无效"}}
}

// dingTalkAuthFailure is the older API's code 88, with the real cause as its sub-code.
func dingTalkAuthFailure(subCode, message string) response {
	failure := errcodeFailure(88, "ding talk error[subcode="+subCode+",submsg="+message+"]")
	failure.body["sub_code"] = subCode
	failure.body["sub_msg"] = message
	return failure
}

func (s dingTalk) serveAuthorize(w http.ResponseWriter, r *http.Request) {
	isValid := r.FormValue("client_id") == AppID && r.FormValue("response_type") == "code" &&
		r.FormValue("scope") == "openid" && r.FormValue("prompt") == "consent"
	if !isValid {
		http.Error(w, "参数错误", http.StatusBadRequest)
		return
	}
	s.redirectBack(w, r, "authCode")
}

func (s dingTalk) getAppToken(_ *http.Request, body map[string]string) response {
	if body["appKey"] != AppID || !s.acceptsSecret(body["appSecret"]) {
		return dingTalkFailure("invalidClientIdOrSecret")
	}
	token, lifetime := s.issueAppToken()
	return response{status: http.StatusOK, body: object{"accessToken": token, "expireIn": lifetime}}
}

func (s dingTalk) getUserToken(_ *http.Request, body map[string]string) response {
	if body["clientId"] != AppID || !s.acceptsSecret(body["clientSecret"]) {
		return dingTalkFailure("invalidClientIdOrSecret")
	}
	granted, isValid := s.useCode(body["code"])
	if !isValid || body["grantType"] != "authorization_code" {
		return dingTalkFailure("invalidAuthCode")
	}
	token := s.issueUserToken(granted.personID)
	return response{status: http.StatusOK, body: object{"accessToken": token, "expireIn": 7200}}
}

func (s dingTalk) getVisitor(r *http.Request, _ map[string]string) response {
	id, isValid := s.userTokens[r.Header.Get("x-acs-dingtalk-access-token")]
	if !isValid {
		return dingTalkFailure("InvalidAuthentication")
	}
	return response{status: http.StatusOK, body: object{"unionId": id, "nick": "昵称", "email": id + "@corp.example"}}
}

func (s dingTalk) asApp(next func(body map[string]string) response) endpoint {
	return func(r *http.Request, body map[string]string) response {
		switch {
		case !s.acceptsAppToken(r.URL.Query().Get("access_token")):
			return dingTalkAuthFailure("40014", "不合法的access_token")
		case s.fault == NoPermission:
			return dingTalkAuthFailure("60011", "没有调用该接口的权限")
		case s.fault == Busy:
			return errcodeFailure(-1, "系统繁忙")
		default:
			return next(body)
		}
	}
}

// isDingTalkEmployee is false for any leaver, because DingTalk's directory forgets them at once.
func isDingTalkEmployee(person Person) bool {
	return person.isInDirectory() && person.Status != Left
}

func (s dingTalk) getContact(body map[string]string) response {
	person := s.people[body["unionid"]]
	switch {
	case person.Status == Partner:
		return errcodeSuccess(object{"result": object{"contact_type": 1, "userid": "external-" + person.ID}})
	case !isDingTalkEmployee(person):
		return errcodeFailure(60121, "找不到该用户")
	default:
		return errcodeSuccess(object{"result": object{"contact_type": 0, "userid": dingTalkUserIDPrefix + person.ID}})
	}
}

// aboutEmployee returns a handler for an endpoint that describes the employee whose user id it is given.
func (s dingTalk) aboutEmployee(describe func(Person) object) func(map[string]string) response {
	return func(body map[string]string) response {
		id, isUserID := strings.CutPrefix(body["userid"], dingTalkUserIDPrefix)
		switch {
		case !isUserID || !isDingTalkEmployee(s.people[id]):
			return errcodeFailure(33012, "无效的userId")
		case s.fault == NobodyVisible:
			return errcodeFailure(50002, "企业员工不在授权范围")
		default:
			return errcodeSuccess(object{"result": describe(s.people[id])})
		}
	}
}

func (s dingTalk) getUser(person Person) object {
	user := object{"name": person.Name}
	if s.fault != FieldsHidden {
		user["dept_id_list"] = person.Departments
		user["active"] = person.Status != NotActivated
		user["disable_status"] = person.Status == Disabled
	}
	return user
}

func (s dingTalk) listDepartments(person Person) object {
	if s.fault == DepartmentsHidden {
		return object{}
	}
	var paths []object
	for _, department := range person.Departments {
		paths = append(paths, object{"parent_dept_id_list": s.pathToRoot(department)})
	}
	return object{"parent_list": paths}
}
