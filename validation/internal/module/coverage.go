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

func (s sighting) name() sighting {
	s.code, _, _ = rule.SplitCode(s.code)
	return s
}

func (c Coverage) judge(rules []*listedRule) map[*listedRule]evidence {
	inFull := map[sighting][]*listedRule{}
	computed := map[sighting][]*listedRule{}
	patterns := map[*listedRule]*regexp.Regexp{}
	for _, r := range rules {
		own := sighting{r.Severity, r.code}
		// Its own code counts as a line, so that rules which no line could tell apart are named at once.
		c[own] |= 0
		if !strings.Contains(r.code, gap) {
			inFull[own] = append(inFull[own], r)
		} else {
			computed[own.name()] = append(computed[own.name()], r)
			patterns[r] = regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(r.code), gap, ".*") + "$")
		}
	}
	shown := map[*listedRule]evidence{}
	for seen, ways := range c {
		fitting := inFull[seen]
		if fitting == nil {
			misses := func(r *listedRule) bool { return !patterns[r].MatchString(seen.code) }
			fitting = slices.DeleteFunc(slices.Clone(computed[seen.name()]), misses)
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
	return shown
}

// lacks says why a rule is untested and what to do, or returns "".
func (r *listedRule) lacks(shown evidence) string {
	name, _, _ := rule.SplitCode(r.code)
	switch {
	case name == "":
		return "It has no code. Give it one."
	case strings.Contains(name, gap):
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
