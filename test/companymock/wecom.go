package companymock

import (
	"net/http"
	"strings"
	"testing"
)

// The pages of WeCom that a log-in can start at.
const (
	WeComQRCodePath = "/wwlogin/sso/login"
	WeComInAppPath  = "/connect/oauth2/authorize"
)

// WeComUserAgent is the User-Agent header of the browser inside WeCom.
const WeComUserAgent = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Mobile/15E148 wxwork/4.1.20 MicroMessenger/7.0.1"

var weComStatuses = map[Status]int{Active: 1, Disabled: 2, NotActivated: 4, Left: 5}

type weCom struct{ *Server }

// StartWeCom starts a WeCom that stops when the test ends.
func StartWeCom(t testing.TB) *Server {
	router := http.NewServeMux()
	s := weCom{start(t, "wecom", router)}
	s.AppTokenPath = "/cgi-bin/gettoken"
	s.env = []string{
		"WENJI_WECOM_URL=" + s.URL,
		"WENJI_WECOM_CORP_ID=" + CorpID,
		"WENJI_WECOM_AGENT_ID=" + AgentID,
		"WENJI_WECOM_SECRET=" + AppSecret,
	}
	router.HandleFunc("GET "+WeComQRCodePath, s.serveQRCode)
	router.HandleFunc("GET "+WeComInAppPath, s.serveInApp)
	router.Handle("GET "+s.AppTokenPath, endpoint(s.getToken))
	router.Handle("GET /cgi-bin/auth/getuserinfo", s.asApp(s.getVisitor))
	router.Handle("GET /cgi-bin/user/get", s.asApp(s.getUser))
	router.Handle("GET /cgi-bin/department/simplelist", s.asApp(s.listDepartments))
	router.Handle("GET /cgi-bin/agent/get", s.asApp(s.getApp))
	return s.Server
}

func namesWeComApp(r *http.Request) bool {
	return r.FormValue("appid") == CorpID && r.FormValue("agentid") == AgentID
}

func (s weCom) serveQRCode(w http.ResponseWriter, r *http.Request) {
	if !namesWeComApp(r) || r.FormValue("login_type") != "CorpApp" {
		http.Error(w, "参数错误", http.StatusBadRequest)
		return
	}
	s.redirectBack(w, r, "code")
}

func (s weCom) serveInApp(w http.ResponseWriter, r *http.Request) {
	if !strings.Contains(r.UserAgent(), "wxwork/") {
		http.Error(w, "请在企业微信客户端打开链接", http.StatusBadRequest)
		return
	}
	if !namesWeComApp(r) || r.FormValue("response_type") != "code" || r.FormValue("scope") != "snsapi_base" {
		http.Error(w, "参数错误", http.StatusBadRequest)
		return
	}
	s.redirectBack(w, r, "code")
}

func (s weCom) getToken(r *http.Request, _ map[string]string) response {
	if r.FormValue("corpid") != CorpID {
		return errcodeFailure(40013, "invalid corpid")
	}
	if !s.acceptsSecret(r.FormValue("corpsecret")) {
		return errcodeFailure(40001, "invalid credential")
	}
	token, lifetime := s.issueAppToken()
	return errcodeSuccess(object{"access_token": token, "expires_in": lifetime})
}

func (s weCom) asApp(next func(*http.Request) response) endpoint {
	return func(r *http.Request, _ map[string]string) response {
		switch {
		case !s.acceptsAppToken(r.FormValue("access_token")):
			return errcodeFailure(42001, "access_token expired")
		case s.fault == NoPermission:
			return errcodeFailure(60020, "not allow to access from your ip")
		case s.fault == Busy:
			return errcodeFailure(-1, "system busy")
		default:
			return next(r)
		}
	}
}

func (s weCom) getVisitor(r *http.Request) response {
	granted, isValid := s.useCode(r.FormValue("code"))
	person := s.people[granted.personID]
	switch {
	case !isValid:
		return errcodeFailure(40029, "invalid code")
	case person.Status == Partner:
		return errcodeSuccess(object{"userid": "wwpartner/" + person.ID})
	case !person.isInDirectory():
		return errcodeSuccess(object{"openid": "open-" + person.ID})
	default:
		return errcodeSuccess(object{"userid": person.ID})
	}
}

func (s weCom) getUser(r *http.Request) response {
	for id, person := range s.people {
		isMatch := strings.EqualFold(id, r.FormValue("userid")) && person.isInDirectory()
		if !isMatch || s.fault == NobodyVisible {
			continue
		}
		user := object{"userid": id, "name": person.Name}
		if s.fault != FieldsHidden {
			user["department"] = person.Departments
			user["status"] = weComStatuses[person.Status]
			user["email"] = id + "@corp.example"
		}
		if s.fault == DepartmentsHidden {
			delete(user, "department")
		}
		return errcodeSuccess(user)
	}
	return errcodeFailure(60111, "userid not found")
}

func (s weCom) listDepartments(*http.Request) response {
	var departments []object
	for id, parent := range s.parents {
		departments = append(departments, object{"id": id, "parentid": parent})
	}
	return errcodeSuccess(object{"department_id": departments})
}

func (s weCom) getApp(r *http.Request) response {
	if r.FormValue("agentid") != AgentID {
		return errcodeFailure(301002, "not allow operate another agent with this accesstoken")
	}
	visibleTo := []int{RootDepartment}
	if s.fault == NobodyVisible {
		visibleTo = []int{}
	}
	return errcodeSuccess(object{"close": 0, "allow_partys": object{"partyid": visibleTo}})
}
