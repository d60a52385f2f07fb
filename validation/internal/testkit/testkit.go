// Package testkit builds rules, settings and policies for the tests of several packages.
package testkit

import (
	"errors"
	"flag"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// These are the day of the tests' plans, and what is unknown in them.
var (
	Today    = time.Date(2027, 3, 5, 0, 0, 0, 0, time.UTC)
	LateBool = rule.Late[bool]()
	LateText = rule.Late[string]()
	LateRule = rule.Rule{Condition: LateBool, Summary: rule.Of("Late")}
)

// Main seeds the property tests and sets their size, unless flags do.
func Main(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "5000")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// RequireInManual asserts that a user who searches the page of messages for a headline or a note finds it.
func RequireInManual(t *testing.T, text string) {
	t.Helper()
	page, err := os.ReadFile("../../../website/docs/guides/messages.html.markdown")
	if err != nil {
		t.Fatal(err)
	}
	// The page has headlines in bold, and notes in quotes with … for what varies.
	entries := regexp.MustCompile(`\*\*([^*]+?)\.?\*\*|"([^"\n]{20,})"`)
	for _, entry := range entries.FindAllStringSubmatch(string(page), -1) {
		if regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(entry[1]+entry[2]), "…", ".*")).MatchString(text) {
			return
		}
	}
	t.Errorf("the page of messages lacks %q", text)
}

// Firing returns a true rule.
func Firing(summary, details, code string) rule.Rule {
	return rule.Rule{Condition: rule.Of(true), Summary: rule.Of(summary), Details: rule.Of(details), Code: rule.Of(code)}
}

// Passing returns a false rule.
func Passing(summary string) rule.Rule {
	return rule.Rule{Condition: rule.Of(false), Summary: rule.Of(summary)}
}

// ListOf returns a validator whose rules all have one severity.
func ListOf(severity rule.Severity, rules ...rule.Rule) rule.Validator {
	rules = slices.Clone(rules)
	for i := range rules {
		rules[i].Severity, rules[i].Index = severity, i
	}
	return rule.Validator{IsList: true, Rules: rules}
}

// On returns a switch that is true.
func On(name string) policy.Switch { return policy.Switch{Name: name, On: rule.Of(true)} }

// List returns a setting with well-formed patterns.
func List(name string, texts ...string) policy.List {
	setting := policy.List{Name: name}
	for _, text := range texts {
		pattern, ok := policy.ParsePattern(text)
		if !ok {
			panic("malformed pattern " + text)
		}
		setting.Patterns = append(setting.Patterns, pattern)
	}
	return setting
}

// Waive returns a waiver block that is well formed. With "" it has no end.
func Waive(pattern, expires string) *policy.Item {
	block := policy.WaiverBlock{Rule: rule.Of(pattern), Reason: rule.Of("Why")}
	if expires != "" {
		block.Expires = rule.Of(expires)
	}
	w, field, problem := policy.ParseWaiver(block)
	if problem != "" {
		panic(field + " " + problem)
	}
	return &w
}

// Stack is a policy.Stack that a table of cases can vary in one line.
type Stack policy.Stack

// With returns a changed copy.
func (s Stack) With(change func(*Stack)) Stack {
	change(&s)
	return s
}

// Add puts a copy of an item in the policy.
func (s *Stack) Add(kind policy.Kind, item *policy.Item, stack string) {
	added := *item
	added.Kind, added.Stacks = kind, []policy.StackPattern{policy.ParseStack(stack, false)}
	s.Policy = policy.New(append(slices.Clone(s.Policy.Items), &added))
}

// Plain returns the stack as the product takes it.
func (s Stack) Plain() *policy.Stack { return (*policy.Stack)(&s) }

// Enforces replaces the policy's enforce.
func Enforces(patterns ...string) func(*Stack) {
	return func(s *Stack) {
		items := slices.DeleteFunc(slices.Clone(s.Policy.Items), (*policy.Item).Tightens)
		for _, pattern := range List("", patterns...).Patterns {
			items = append(items, &policy.Item{Kind: policy.PolicyEnforce, Pattern: pattern, End: policy.Never()})
		}
		s.Policy = policy.New(items)
	}
}

// ShutOut sets errors_as_warnings to false in the provider block.
func ShutOut(s *Stack) { s.BlockLenient = rule.Of(false) }

// VerdictOn judges one rule in the plan of a resource.
func VerdictOn(s Stack, severity rule.Severity, r rule.Rule) policy.Verdict {
	verdicts, _ := s.Plain().Judge(ListOf(severity, r), policy.ResourcePlan)
	return verdicts[0]
}
