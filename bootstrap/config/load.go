package config

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

const (
	// fileFlag and fileVariable name the configuration file.
	fileFlag     = "config"
	fileVariable = "WENJI_CONFIG"

	variablePrefix = "WENJI_"
	// testVariablePrefix starts the variables that only the tests read.
	testVariablePrefix = "WENJI_TEST_"
)

// option is one key of the configuration. The key "base_url" is base_url in wenji.yaml, WENJI_BASE_URL in the
// environment, and --base-url on the command line.
type option struct {
	key          string
	defaultValue string
	help         string
	// isSecret keeps an invalid value out of the error message.
	isSecret bool
	// isList lets the file give the value as a YAML list.
	isList bool
	// set validates a value, which is never empty, and stores it.
	set func(value string) error
}

func (o option) flagName() string {
	return strings.ReplaceAll(o.key, "_", "-")
}

func (o option) variableName() string {
	return variablePrefix + strings.ToUpper(o.key)
}

// options returns all options, each of which stores its value in c. They are set in this order.
func (c *Config) options() []option {
	return slices.Concat(
		c.serverOptions(),
		c.storageOptions(),
		c.siteOptions(),
		c.mailOptions(),
		c.paymentOptions(),
		c.Throttle.options(),
		c.Login.options(),
	)
}

// DeclareFlags adds a flag for each option, and one that names the configuration file.
func DeclareFlags(flags *pflag.FlagSet) {
	flags.String(fileFlag, "", "settings file (default ./"+defaultFile+", if it is there)")
	for _, opt := range new(Config).options() {
		flags.String(opt.flagName(), opt.defaultValue, opt.help)
	}
}

// Load takes each option from the first of these that has a value: the flags, the environment, the file, and the
// option's default. An empty value counts as none.
//
// The flags must have been declared by [DeclareFlags], and parsed. The environment has the form of [os.Environ].
// Unknown WENJI_ variables are reported to warnings. An error says where the invalid value was given.
func Load(flags *pflag.FlagSet, environment []string, warnings io.Writer) (*Config, error) {
	c := &Config{Throttle: defaultThrottle()}
	options := c.options()
	variables := readVariables(environment, options, warnings)

	path := flags.Lookup(fileFlag).Value.String()
	if path == "" {
		path = variables[fileVariable]
	}
	file := newFileReader(options, &c.Throttle)
	if err := file.read(path); err != nil {
		return nil, err
	}

	namedOptions, err := c.Login.addNamedIssuers(givenKeys(variables, file))
	if err != nil {
		return nil, err
	}
	for _, opt := range slices.Concat(options, namedOptions) {
		err := opt.setFirst(
			flagValue(flags, opt),
			givenValue{text: variables[opt.variableName()], source: opt.variableName()},
			file.values[opt.key],
			givenValue{text: opt.defaultValue, source: opt.key},
		)
		if err != nil {
			return nil, err
		}
	}

	if err := c.finishMail(); err != nil {
		return nil, err
	}
	if err := errors.Join(c.Login.validate(), c.validatePayments()); err != nil {
		return nil, err
	}
	return c, nil
}

// givenKeys returns the keys that have a value in the environment or in the file.
func givenKeys(variables map[string]string, file *fileReader) []string {
	var keys []string
	for name, text := range variables {
		if strings.TrimSpace(text) != "" {
			keys = append(keys, keyOfVariable(name))
		}
	}
	for key, value := range file.values {
		if strings.TrimSpace(value.text) != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

func keyOfVariable(name string) string {
	return strings.ToLower(strings.TrimPrefix(name, variablePrefix))
}

// givenValue is an option's value in one source.
type givenValue struct {
	text string
	// source says where the value was given, for error messages.
	source string
}

// flagValue returns an option's value on the command line. It is empty if the flag was not given, even if the flag has
// a default.
func flagValue(flags *pflag.FlagSet, opt option) givenValue {
	if !flags.Changed(opt.flagName()) {
		return givenValue{}
	}
	return givenValue{text: flags.Lookup(opt.flagName()).Value.String(), source: "--" + opt.flagName()}
}

// setFirst sets the option to the first value that is not empty, if there is one.
func (o option) setFirst(values ...givenValue) error {
	for _, value := range values {
		text := strings.TrimSpace(value.text)
		if text == "" {
			continue
		}
		if err := o.set(text); err != nil {
			if o.isSecret {
				return fmt.Errorf("%s is not valid: %w", value.source, err)
			}
			return fmt.Errorf("%s is %q: %w", value.source, text, err)
		}
		return nil
	}
	return nil
}

// readVariables returns the environment variables that are options. It warns of other WENJI_ variables, which are
// probably misspelled.
func readVariables(environment []string, options []option, warnings io.Writer) map[string]string {
	known := []string{fileVariable}
	for _, opt := range options {
		known = append(known, opt.variableName())
	}

	variables := map[string]string{}
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		_, named, isNamed := parseNamedIssuerKey(keyOfVariable(name))
		switch {
		case slices.Contains(known, name), isNamed && named.variableName() == name:
			variables[name] = value
		case strings.HasPrefix(name, variablePrefix) && !strings.HasPrefix(name, testVariablePrefix):
			fmt.Fprintf(warnings, "wenji: warning: %s is not a setting, and is ignored\n", name)
		}
	}
	return variables
}
