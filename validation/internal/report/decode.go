package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// errLaterType is for a line to pass over, so that a later version can add a type.
var errLaterType = errors.New("the line is of a type that this version does not know")

func isKnownType(name string) bool {
	_, isAValidator := rule.Types[name]
	return isAValidator || name == PatternType || name == StartType || name == RunType
}

// decode refuses text that is not UTF-8.
func decode(text []byte) (line Line, err error) {
	if err = json.Unmarshal(text, &line, jsontext.AllowDuplicateNames(true)); err == nil {
		err = line.complete()
	}
	switch {
	case err == nil:
		return line, nil
	case isOfALaterType(text):
		return line, errLaterType
	default:
		return line, causeOf(text, err)
	}
}

// complete gives the line just the parts that its kind has. A line with an outcome is a rule, whatever its type.
func (l *Line) complete() error {
	if l.Rule == nil || l.Outcome == "" {
		l.Rule, l.Judgement = nil, nil
		switch l.Type {
		case PatternType:
			return unless(l.Setting != nil && l.Pattern != "", "it lacks its setting or its pattern")
		case StartType:
			return unless(l.Run != nil, "it lacks run")
		case RunType:
			return unless(l.Run != nil && l.Succeeded != nil, "it lacks run or succeeded")
		}
	}
	if l.Rule == nil || l.Severity != rule.Error && l.Severity != rule.Warning {
		return errors.New("it has no severity and outcome that a report has")
	}
	l.Judgement = cmp.Or(l.Judgement, &Judgement{})
	isTrue := l.Outcome.HasFired() && cmp.Or(l.OutcomeWithoutPolicy, &l.Outcome).HasFired()
	isNotTrue := l.Outcome == policy.Passed || l.Outcome == policy.Pending
	return unless(isTrue || isNotTrue, "it has no outcome that a report has")
}

func unless(ok bool, problem string) error {
	if ok {
		return nil
	}
	return errors.New(problem)
}

// isOfALaterType asks for the key stack, which tells such a line from the output of plan -json.
func isOfALaterType(text []byte) bool {
	var line struct {
		Type    string          `json:"type"`
		Stack   jsontext.Value  `json:"stack"`
		Outcome *jsontext.Value `json:"outcome"`
	}
	return json.Unmarshal(text, &line) == nil &&
		line.Type != "" && !isKnownType(line.Type) && line.Stack != nil && line.Outcome == nil
}

// causeOf looks for the ways in which a good report is spoilt on its way here.
func causeOf(text []byte, err error) error {
	_, isBroken := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case bytes.HasPrefix(text, []byte("\x1f\x8b")):
		return errors.New("the file is compressed with gzip. Unpack it first with gunzip")
	case bytes.HasPrefix(text, []byte("PK\x03\x04")):
		return errors.New("the file is a zip archive. Unpack it first")
	case !utf8.Valid(text):
		return errors.New("the line is not UTF-8. Give the report as it was written")
	case isBroken && bytes.LastIndex(text, []byte(`{"time":`)) > 0:
		return errors.New("two reports are joined here with no line break between them. Name each file by itself")
	case string(text) == "{":
		return errors.New(
			"the JSON is spread over several lines, and a report has one object on each line. jq -c . puts that right")
	}
	if wrong, is := errors.AsType[*json.SemanticError](err); is && wrong.Err == nil {
		kinds := map[jsontext.Kind]string{'[': "array", '{': "object", '"': "string", '0': "number"}
		err = fmt.Errorf("a JSON %s stands where a report has none", cmp.Or(kinds[wrong.JSONKind], "boolean"))
	}
	return fmt.Errorf("the line is damaged, or this is no report: %w", err)
}
