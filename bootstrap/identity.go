package bootstrap

import (
	"github.com/google/wire"

	"github.com/wenji-forum/wenji/adapters/argon"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/accountmail"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/identity/groups"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/identity/userdata"
	"github.com/wenji-forum/wenji/bootstrap/stores"
	"github.com/wenji-forum/wenji/domain/identity"
	webemail "github.com/wenji-forum/wenji/web/email"
)

// IdentityWireSet builds the identity module.
var IdentityWireSet = wire.NewSet(
	ProvideIdentityStore,
	wire.FieldsOf(new(CachesAndQueues), "Sessions"),
	argon.New,
	wire.Bind(new(identity.PasswordHasher), new(*argon.Hasher)),
	wire.Value(accountmail.ComposeFunc(webemail.ComposeAccountMail)),

	members.NewStore,
	guard.New,

	auth.NewSessions,
	auth.NewPasswords,
	auth.NewOneTimeLinks,
	auth.NewProviderAccounts,
	auth.NewDirectoryChecker,
	auth.NewAPITokenIssuer,
	auth.NewTwoFactor,
	auth.NewLinkedAccounts,
	auth.NewOAuthStarter,
	auth.NewOAuthFinisher,
	wire.Struct(new(auth.Service), "*"),

	accounts.NewRegistrar,
	accounts.NewInviter,
	accounts.NewSelfService,
	accounts.NewAdministration,
	wire.Struct(new(accounts.Service), "*"),

	accountmail.New,
	groups.New,
	userdata.NewStepRegistry,
	userdata.New,
	wire.Struct(new(IdentityModule), "*"),
)

// IdentityModule holds the identity services that add handlers, jobs or steps to the [ModuleRegistries].
type IdentityModule struct {
	Auth        *auth.Service
	Accounts    *accounts.Service
	AccountMail *accountmail.Service
	UserData    *userdata.Service
}

func (m IdentityModule) register(r ModuleRegistries) {
	m.Auth.RegisterEventHandlers(r.Bus)
	m.Auth.RegisterJobs(r.Jobs)
	m.Accounts.RegisterJobs(r.Jobs)
	m.UserData.RegisterJobs(r.Jobs)

	m.AccountMail.RegisterEventHandlers(r.Bus)
}

// ProvideIdentityStore gives wire the identity module's store.
func ProvideIdentityStore(factory stores.Factory) identityapp.Store {
	return factory.IdentityStore()
}
