package config

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
)

var (
	appIDPattern   = regexp.MustCompile(`^[\w-]+$`)
	agentIDPattern = regexp.MustCompile(`^\d+$`)
)

func (l *LoginProviders) weComOptions() []option {
	return []option{
		{
			key:  "wecom_corp_id",
			help: "the company's ID at WeCom, to sign in with WeCom (default none)",
			set:  setMatching(&l.WeCom.CorpID, appIDPattern, "an ID such as ww1234567890abcdef"),
		},
		{
			key:  "wecom_agent_id",
			help: "AgentId of the company's WeCom app",
			set:  setMatching(&l.WeCom.AgentID, agentIDPattern, "a number such as 1000002"),
		},
		{
			key:      "wecom_secret",
			help:     "secret of the WeCom app",
			isSecret: true,
			set:      setString(&l.WeCom.Secret),
		},
		{
			key:          "wecom_name",
			defaultValue: "企业微信 WeCom",
			help:         "name of WeCom on the log-in page",
			set:          setString(&l.WeCom.Label),
		},
		{
			key:  "wecom_url",
			help: "address that replaces all of WeCom's, such as a mock's (default none)",
			set:  setParsed(&l.WeCom.URL, parseProviderURL),
		},
	}
}

func (l *LoginProviders) dingTalkOptions() []option {
	return []option{
		{
			key:  "dingtalk_client_id",
			help: "client ID (AppKey) of the company's DingTalk app, to sign in with DingTalk (default none)",
			set:  setMatching(&l.DingTalk.ClientID, appIDPattern, "an ID such as dingabcdef1234567890"),
		},
		{
			key:      "dingtalk_client_secret",
			help:     "client secret (AppSecret) of the DingTalk app",
			isSecret: true,
			set:      setString(&l.DingTalk.ClientSecret),
		},
		{
			key:          "dingtalk_name",
			defaultValue: "钉钉 DingTalk",
			help:         "name of DingTalk on the log-in page",
			set:          setString(&l.DingTalk.Label),
		},
		{
			key:  "dingtalk_url",
			help: "address that replaces all of DingTalk's, such as a mock's (default none)",
			set:  setParsed(&l.DingTalk.URL, parseProviderURL),
		},
	}
}

func (l *LoginProviders) feishuOptions() []option {
	return []option{
		{
			key:  "feishu_app_id",
			help: "App ID of the company's Feishu or Lark app, to sign in with it (default none)",
			set:  setMatching(&l.Feishu.ClientID, appIDPattern, "an ID such as cli_1234567890abcdef"),
		},
		{
			key:      "feishu_app_secret",
			help:     "App Secret of the Feishu or Lark app",
			isSecret: true,
			set:      setString(&l.Feishu.ClientSecret),
		},
		{
			key:  "feishu_lark",
			help: "whether the company is on Lark, not Feishu (default false)",
			set:  setParsed(&l.Feishu.IsLark, parseBool),
		},
		{
			key:  "feishu_name",
			help: "name of Feishu or Lark on the log-in page (default the product's)",
			set:  setString(&l.Feishu.Label),
		},
		{
			key:  "feishu_url",
			help: "address that replaces all of Feishu's, such as a mock's (default none)",
			set:  setParsed(&l.Feishu.URL, parseProviderURL),
		},
	}
}

func (l *LoginProviders) validateCompanyApps() error {
	if !areAllOrNoneSet(l.WeCom.CorpID, l.WeCom.AgentID, l.WeCom.Secret) {
		return errors.New("wecom_corp_id, wecom_agent_id and wecom_secret must be set together")
	}
	if !areAllOrNoneSet(l.DingTalk.ClientID, l.DingTalk.ClientSecret) {
		return errors.New("dingtalk_client_id and dingtalk_client_secret must be set together")
	}
	if !areAllOrNoneSet(l.Feishu.ClientID, l.Feishu.ClientSecret) {
		return errors.New("feishu_app_id and feishu_app_secret must be set together")
	}
	return nil
}

// parseProviderURL returns an address to which an API's paths can be added.
func parseProviderURL(value string) (string, error) {
	invalid := errors.New("want an address such as https://example.com, with no query or credentials")
	address, err := url.Parse(value)
	if err != nil {
		return "", invalid
	}
	isHTTP := address.Scheme == "https" || address.Scheme == "http"
	if !isHTTP || address.Host == "" || address.User != nil || strings.ContainsAny(value, "?#") {
		return "", invalid
	}
	return strings.TrimRight(value, "/"), nil
}
