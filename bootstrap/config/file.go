package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	defaultFile = "wenji.yaml"
	// rulesKey holds the rate-limit rules, which only the file can set.
	rulesKey = "throttle_rules"
)

// sections are the prefixes that the file may write once, with the rest of each key indented below.
// For example, "enabled" below "throttle" is the key "throttle_enabled".
var sections = []string{
	"throttle", "stripe", "search", "tls", "smtp", "smtp_oauth",
	"github", "oidc", namedIssuersKey, "oauth", "wecom", "dingtalk", "feishu", "ldap",
}

// fileReader reads the configuration file.
type fileReader struct {
	options map[string]option
	// throttle receives the file's rate-limit rules.
	throttle *Throttle
	path     string
	// values has an entry for each key that has been read, including the keys of sections.
	values map[string]givenValue
}

func newFileReader(options []option, throttle *Throttle) *fileReader {
	reader := &fileReader{options: map[string]option{}, throttle: throttle, values: map[string]givenValue{}}
	for _, opt := range options {
		reader.options[opt.key] = opt
	}
	return reader
}

// read reads the file that the operator has named. If they have named none, it reads the default file, which need
// not exist.
func (r *fileReader) read(path string) error {
	if path != "" {
		return r.readFile(path)
	}
	err := r.readFile(defaultFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (r *fileReader) readFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("read the settings file: %w", err)
	}
	defer file.Close()
	r.path = path

	decoder := yaml.NewDecoder(file)
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		const noPrefix = ""
		if err := r.readMapping(noPrefix, document.Content[0]); err != nil {
			return err
		}
	}
}

// readMapping reads the entries of a document or a section. The prefix is added to each of their keys.
func (r *fileReader) readMapping(prefix string, mapping *yaml.Node) error {
	if !isMappingOrNull(mapping) {
		return fmt.Errorf(`%s: want lines of the form "key: value"`, r.position(mapping))
	}
	for keyNode, valueNode := range entries(mapping) {
		key := prefix + normalizeKey(keyNode)
		// The source reads like "wenji.yaml, line 2: tls.cert_file".
		source := r.position(keyNode) + ": " + strings.ReplaceAll(prefix, "_", ".") + keyNode.Value
		if _, isSet := r.values[key]; isSet {
			return fmt.Errorf("%s is set twice", source)
		}
		r.values[key] = givenValue{source: source} // This marks the key as read. readEntry adds any text.

		if err := r.readEntry(key, source, valueNode); err != nil {
			return err
		}
	}
	return nil
}

// readEntry reads the value of one key, which is the rate-limit rules, a section or an option.
func (r *fileReader) readEntry(key, source string, value *yaml.Node) error {
	if key == rulesKey {
		return r.readRules(value)
	}
	opt, isOption := r.options[key]
	if !isOption {
		_, opt, isOption = parseNamedIssuerKey(key)
	}
	isNamedIssuer := !isOption && strings.HasPrefix(key, namedIssuersKey+"_") && value.Kind == yaml.MappingNode
	if slices.Contains(sections, key) || isNamedIssuer {
		return r.readMapping(key+"_", value)
	}
	if !isOption {
		return fmt.Errorf("%s is not a setting", source)
	}

	text, err := decodeValue(opt, value)
	if err != nil {
		return fmt.Errorf("%s takes one plain value; put it in quotes", source)
	}
	r.values[key] = givenValue{text: text, source: source}
	return nil
}

// decodeValue returns a value as it would be written in a flag.
func decodeValue(opt option, value *yaml.Node) (string, error) {
	if !opt.isList || value.Kind != yaml.SequenceNode {
		var text string
		if err := value.Decode(&text); err != nil {
			return "", fmt.Errorf("decode text: %w", err)
		}
		return text, nil
	}

	var items []string
	if err := value.Decode(&items); err != nil {
		return "", fmt.Errorf("decode list: %w", err)
	}
	text := strings.Join(items, ",")
	if text == "" && opt.defaultValue != "" {
		return emptyList, nil // An empty text would select the default.
	}
	return text, nil
}

// readRules applies the file's rate-limit rules to the default rules.
func (r *fileReader) readRules(rules *yaml.Node) error {
	if !isMappingOrNull(rules) {
		return fmt.Errorf(`%s: want rules of the form "name: 5/1m"`, r.position(rules))
	}
	seen := map[string]bool{}
	for nameNode, rule := range entries(rules) {
		name := normalizeKey(nameNode)
		if seen[name] {
			return fmt.Errorf("%s: rule %q: it is set twice", r.position(nameNode), name)
		}
		seen[name] = true

		if rule.Alias != nil {
			rule = rule.Alias // A YAML alias such as "*strict" stands for the node with that anchor.
		}
		if err := r.throttle.applyRule(name, rule); err != nil {
			return fmt.Errorf("%s: rule %q: %w", r.position(nameNode), name, err)
		}
	}
	return nil
}

func (r *fileReader) position(node *yaml.Node) string {
	return fmt.Sprintf("%s, line %d", r.path, node.Line)
}

func isMappingOrNull(node *yaml.Node) bool {
	return node.Kind == yaml.MappingNode || node.Tag == "!!null"
}

// entries yields the keys and values of a mapping, which its node stores alternately.
func entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}

// normalizeKey returns a key in lower case and with underscores for hyphens, so that the file may use either form.
func normalizeKey(key *yaml.Node) string {
	return strings.ToLower(strings.ReplaceAll(key.Value, "-", "_"))
}
