package sqlite

import (
	"database/sql/driver"
	"strconv"
	"strings"
)

// maxLifted is above the values of any statement that is run often.
const maxLifted = 120

// lift moves a statement's values into arguments, so that all statements of one shape have one text. It leaves
// in place what SQLite plans by: zeros, lower-case words, and the numbers of ORDER BY, GROUP BY and LIMIT.
// It reports false for anything but one plain statement.
func lift(query string) (text string, args []driver.NamedValue, ok bool) {
	var out strings.Builder
	out.Grow(len(query))
	depth, clause := 0, -1 // the depth of the ORDER BY or the like that we are in
	for query != "" {
		token := query[:tokenEnd(query)]
		query = query[len(token):]
		var value driver.Value
		switch first := token[0]; {
		case first == ';' || first == '?' || first == '-' && strings.HasPrefix(query, "-") || first == '/' || len(args) > maxLifted:
			return "", nil, false
		case first == '\'' && strings.Trim(token, "'abcdefghijklmnopqrstuvwxyz") != "" && len(token) > 1 && token[len(token)-1] == first:
			value = strings.ReplaceAll(token[1:len(token)-1], "''", "'")
		case first >= '1' && first <= '9' && clause < 0:
			if n, err := strconv.ParseInt(token, 10, 64); err == nil {
				value = n
			}
		case (token == "BY" || token == "LIMIT") && clause < 0:
			clause = depth
		case first == '(':
			depth++
		case first == ')':
			if depth--; depth < clause {
				clause = -1
			}
		case strings.HasPrefix(query, "'") && (token == "X" || token == "x"):
			return "", nil, false
		}
		if value != nil {
			token, args = "?", append(args, driver.NamedValue{Ordinal: len(args) + 1, Value: value})
		}
		out.WriteString(token)
	}
	return out.String(), args, true
}

// tokenEnd is the length of the quoted text, word, number or single sign that a query starts with.
func tokenEnd(query string) int {
	end := 1
	if quote := query[0]; quote == '\'' || quote == '"' {
		for {
			closing := strings.IndexByte(query[end:], quote)
			if closing < 0 {
				return len(query)
			} else if end += closing + 1; end == len(query) || query[end] != quote {
				return end
			}
			end++
		}
	}
	for end < len(query) && wordy(query[0]) && wordy(query[end]) {
		end++
	}
	return end
}

func wordy(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '.' || c == '$' || c >= 0x80
}
