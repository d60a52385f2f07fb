package module

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/rule"
)

// Coverage holds what the reports of some tests show of each code.
type Coverage map[sighting]evidence

type sighting struct {
	severity rule.Severity
	code     string
}

type evidence int

const (
	shownTrue evidence = 1 << iota
	shownFalse
	// ambiguous is for a rule that shares a line with another.
	ambiguous
)

// Read takes a report, which must have the rules that were false too.
func (c Coverage) Read(name string, lines io.Reader) error {
	isFull := true
	err := report.Read(name, lines, func(_ int, line report.Line) {
		if line.Rule == nil {
			return
		}
		isFull = isFull && line.Matches != nil
		seen := sighting{line.Severity, strings.Trim(oneLine(line.AsRule().Code.V), " \t")}
		if line.Outcome.HasFired() {
			c[seen] |= shownTrue
		} else if line.Outcome == policy.Passed {
			c[seen] |= shownFalse
		}
	})
	if err == nil && !isFull {
		return fmt.Errorf("%s lacks the rules that were false. Delete it, and test with VALIDATION_REPORT_ALL=true", name)
	}
	return err
}

// gap stands for a computed piece. No text on one line has it.
const gap = "\n"

func (t template) withGaps() string {
	pieces := slices.Clone(t)
	for i := 1; i < len(t); i += 2 {
		pieces[i] = gap
	}
	return strings.Join(pieces, "")
}

// pattern matches the codes that a rule can have. It is nil unless the code is written out up to its @.
func (t template) pattern() *regexp.Regexp {
	name, _, hasAt := rule.SplitCode(t[0])
	if name == "" || len(t) > 1 && !hasAt {
		return nil
	}
	return regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(t.withGaps()), gap, ".*") + "$")
}

// judge says of each rule that is not proven tested why that is, and what to do.
func (c Coverage) judge(rules []*listedRule) map[*listedRule]string {
	patterns := map[*listedRule]*regexp.Regexp{}
	byStart := map[sighting][]*listedRule{}
	longestStart := 0
	for _, r := range rules {
		patterns[r] = r.code.pattern()
		if patterns[r] != nil {
			start := sighting{r.Severity, r.code[0]}
			byStart[start] = append(byStart[start], r)
			longestStart = max(longestStart, len(start.code))
			// Rules that no line could tell apart are named before any test is written.
			c[sighting{r.Severity, r.code.withGaps()}] |= 0
		}
	}
	shown := map[*listedRule]evidence{}
	for seen, ways := range c {
		var fitting []*listedRule
		for end := range min(len(seen.code), longestStart) {
			for _, r := range byStart[sighting{seen.severity, seen.code[:end+1]}] {
				if patterns[r].MatchString(seen.code) {
					fitting = append(fitting, r)
				}
			}
		}
		credit(shown, fitting, ways)
	}
	reasons := map[*listedRule]string{}
	for _, r := range rules {
		reasons[r] = r.lacks(shown[r], patterns[r] != nil)
	}
	return reasons
}

// credit gives a line to the rule that it belongs to.
func credit(shown map[*listedRule]evidence, fitting []*listedRule, ways evidence) {
	isComputed := func(r *listedRule) bool { return len(r.code) > 1 }
	if inFull := slices.DeleteFunc(slices.Clone(fitting), isComputed); len(inFull) > 0 {
		fitting = inFull
	}
	for _, r := range fitting {
		isRival := func(other *listedRule) bool { return other != r && other.seenBy&r.seenBy != 0 }
		if slices.ContainsFunc(fitting, isRival) {
			shown[r] |= ambiguous
		} else {
			shown[r] |= ways
		}
	}
}

func (r *listedRule) lacks(shown evidence, canBeFollowed bool) string {
	switch {
	case r.Code == "":
		return "It has no code. Give it one."
	case !canBeFollowed:
		return "Its code is computed. Write it out up to its @."
	case shown&shownTrue != 0 && (shown&shownFalse != 0 || r.isAlwaysTrue):
		return ""
	case shown&ambiguous != 0:
		return "The reports cannot tell it from another rule. Give them subjects that start differently."
	case shown&shownTrue != 0:
		return "No test shows it false. Check that the condition states the problem, and test a good input."
	case shown&shownFalse != 0 || r.isAlwaysTrue:
		return "No test shows it true. Add one that makes it fire."
	}
	return "No test shows it true or false. Add one that makes it fire, and one that does not."
}
