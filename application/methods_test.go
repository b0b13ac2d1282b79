package application_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/domain"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// otherMethodsWithActor lists, by service, the methods that take an actor and are not in [publicReads]. They are the
// writes, the reads for members or the staff, and the steps of signing in. Each checks its own permission. A read that
// is open to signed-out visitors does not belong here.
var otherMethodsWithActor = map[string][]string{
	"Limits": {
		"AcquirePermits", "Allow", "AllowWrite", "AuthorizeWrite", "DescribeLimits", "ResetAfterCaptcha",
	},
	"Captcha": {"Check", "NewChallenge", "ResetLimitsIfSolved"},
	"Auth": {
		"ChangePassword", "ConfirmPassword", "CreateToken", "DisableTwoFactor", "EnableTwoFactor", "FinishOAuth",
		"HasRecoveryCode", "IssuePasswordLink", "ListProviders", "ListTokens", "LogOut", "NewTOTPKey", "RevokeToken",
		"StartLinkingAccount", "UnlinkProvider", "IssueAccountLink", "LinkAccountWithPassword",
	},
	"Accounts": {
		"CheckEmailVerificationLink", "ClearSpammerProfile", "EditContact", "EditProfile", "EraseOwnAccount",
		"GetMemberAccount", "GetOwnAccount", "Invite", "LiftSuspension", "ListInvitations",
		"RequestEmailVerification", "RevokeInvitation", "SetLanguage", "SetRole", "Suspend", "SuspendIfUnchanged",
		"VerifyEmail", "ReadmitLeaver", "RemoveLeaver", "Rename", "FindMergeAccounts", "StartMerge",
	},
	"Groups": {
		"AddMapping", "AddMember", "Create", "Delete", "Edit", "Get", "List", "ListGroupsOf", "ListMembers",
		"ListProviderGroups", "RemoveMapping", "RemoveMember",
	},
	"UserData": {"Erase", "Export", "Merge", "PurgeSpammer"},
	"Posts": {
		"AcceptAnswer", "CreateAnswer", "CreateComment", "CreateTopic", "DeleteRevision", "Edit", "EditComment",
		"EraseComment", "ErasePost", "PrepareProfileAbout", "Preview", "PreviewComment", "PreviewEdit", "Remove",
		"RemoveComment",
		"ResolveEditConflict", "Restore", "RestoreComment", "RollBackToRevision", "SetTagDescription",
		"WithdrawAcceptance",
	},
	"Queries":       {"AudienceOf", "ListMembersForStaff", "ListRemovedPosts", "ModeratorAudienceOf"},
	"Spaces":        {"Create", "Delete", "Edit", "Get", "List"},
	"Search":        {"SetSynonyms", "Synonyms"},
	"SearchIndexer": {"DescribeEngine"},
	"Uploads": {
		"DeleteMemberUploads", "DeleteUnusedOfMember", "StoreIconThenSaveForm", "StorePictureThenSaveForm",
		"Upload",
	},
	"Avatars": {"EditProfileWithAvatar"},
	"Moderation": {
		"ApproveReviewItem", "CloseQuestion", "CountReviewItems", "ListReviewItems", "LockTopic", "MoveTopic",
		"PinTopic",
		"RejectReviewItem", "RemoveReviewedContent", "RenameTag", "ReopenQuestion", "ReportContent",
		"UndoSpammerAcceptance", "UndoSpammerEdits", "UnlockTopic", "UnpinTopic",
	},
	"Points": {"GetOwnBalance", "GetStatement", "Grant", "ImportGrants", "PreviewGrants", "SetRewardRules"},
	"Stats":  {"GetReport", "GetReportForDays"},
	"Drops": {
		"Cancel", "ChangeStock", "Create", "DefaultDraft", "Edit", "GetDashboard", "ImportRedeemCodes",
		"PreviewDraftCodes", "PreviewRedeemCodes",
	},
	"Purchase": {"Buy", "GetAttemptResult", "IssueCaptcha", "IssuePass"},
	"Orders": {
		"Cancel", "CheckIn", "ConfirmOfflinePayment", "ExportCSV", "Get", "ListOwn", "ListRefundsOwed",
		"MarkRefundedManually", "MarkShipped", "RefreshPaymentStatus", "Refund", "Search", "SetShippingDetails",
		"StartCheckout",
	},
	"Reactions": {"Bookmark", "LikeComment", "Unbookmark", "UnlikeComment", "Vote"},
	"Follows": {
		"FollowMember", "FollowTag", "FollowTopic", "ListFollowedTags", "ListFollowedTopics", "UnfollowMember",
		"UnfollowTag", "UnfollowTopic", "MuteSpace", "UnmuteSpace", "UnwatchSpace", "WatchSpace",
	},
	"Feed":     {"List"},
	"Messages": {"BlockMember", "DeleteReported", "KeepReported", "MarkRead", "Report", "Send", "UnblockMember"},
	"MessageQueries": {
		"CountReported", "GetConversationPage", "GetReceivedMessage", "ListBlockedMembers", "ListConversations",
		"ListReported",
	},
	"Notifications": {
		"CountUnreadNotificationsAndMessages", "List", "MarkAllRead", "MarkRead", "WatchUnreadCounts",
	},
	"Email":       {"EditPreferences", "Preferences", "SetPreferences"},
	"Settings":    {"ClearLogo", "Edit", "Get", "SetLogo"},
	"WordList":    {"Add", "Clear", "Import", "List", "PreviewImport", "Remove", "ScanText", "Version"},
	"Audit":       {"ListEntries"},
	"Maintenance": {"ListFailedDeliveries", "RetryAllFailedDeliveries", "RetryDelivery"},
	"Health":      {"Check"},
}

// methodsWithoutActor lists, by service, the methods that take no actor and are not system operations. They are open
// to anybody, or check a secret or a signature, or are given an audience.
var methodsWithoutActor = map[string][]string{
	"Limits":  {"AllowCaller", "AllowCallerN", "AllowPurchaseAttempt", "Reset", "WaitForBacklog"},
	"Captcha": {"IsRequiredForSignUp"},
	"Auth": {
		"Authenticate", "CheckPasswordLink", "EndBrowserSession", "FinishLogIn", "LogIn", "RequestPasswordReset",
		"SetPasswordWithLink", "StartOAuth", "CheckAccountLink",
	},
	"Accounts": {
		"CheckSetupLink", "CheckSignUpAllowed", "CreateFirstAdmin", "Register", "RequestSignUpLink",
	},
	"Posts":         {"CheckKindEnabled"},
	"Queries":       {"ExcerptFromHTML", "SummarisePosts"},
	"SearchIndexer": {"IsIndexing"},
	"Uploads":       {"OpenFavicon", "OpenLogo"},
	"Trending":      {"RecordView"},
	"Stats":         {"RecordVisit"},
	"Drops":         {"AcceptsOnlinePayment"},
	"Purchase":      {"CheckEnabled", "RejectIfSoldOut", "PublicViewOf"},
	"Orders":        {"HandlePaymentWebhook"},
	"Email":         {"CheckUnsubscribeToken", "IsEnabled", "Unsubscribe", "UnsubscribeAll"},
}

// registrationMethods are called once, when the program starts.
var registrationMethods = []string{"RegisterEventHandlers", "RegisterJobs", "RegisterUserDataSteps"}

// serviceMethods returns the names, such as "Queries.GetTag", of the methods of all services. It leaves out the
// registration methods, and the system operations, which take no actor.
func serviceMethods() (withActor, withoutActor []string) {
	for _, service := range reflect.VisibleFields(reflect.TypeFor[application.Services]()) {
		for method := range service.Type.Methods() {
			name := service.Name + "." + method.Name
			takesActor := slices.Contains(slices.Collect(method.Type.Ins()), reflect.TypeFor[domain.Actor]())
			isExempt := strings.HasSuffix(name, "AsSystem") || slices.Contains(registrationMethods, method.Name)
			if takesActor {
				withActor = append(withActor, name)
			} else if !isExempt {
				withoutActor = append(withoutActor, name)
			}
		}
	}
	return withActor, withoutActor
}

func qualifiedNames(methodsByService map[string][]string) []string {
	var names []string
	for service, methods := range methodsByService {
		for _, method := range methods {
			names = append(names, service+"."+method)
		}
	}
	return names
}

func TestEveryMethodWithAnActorIsAPublicReadOrIsListed(t *testing.T) {
	a := New(t)
	reads := publicReads(a, a.Member("ann", domain.RoleMember))
	listed := slices.AppendSeq(qualifiedNames(otherMethodsWithActor), maps.Keys(reads))

	withActor, _ := serviceMethods()
	assert.ElementsMatch(t, listed, withActor, "add a new method to publicReads or to otherMethodsWithActor")
}

func TestEveryMethodWithoutAnActorIsASystemOperationOrIsListed(t *testing.T) {
	_, withoutActor := serviceMethods()
	assert.ElementsMatch(t, qualifiedNames(methodsWithoutActor), withoutActor,
		"end a system operation's name in AsSystem, and add any other method to methodsWithoutActor")
}
