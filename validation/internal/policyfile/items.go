package policyfile

import (
	"cmp"
	"fmt"
	"strings"

	"terraform-provider-validation/validation/internal/policy"

	"go.yaml.in/yaml/v4"
)

var (
	documentShape = &shape{
		[]string{"enforce", "waivers", "baseline", "contact"},
		"The file's keys are enforce, waivers, baseline and contact.",
	}
	enforceShape = &shape{
		[]string{"rule", "stack", "from", "contact"},
		"An item of enforce is a pattern, or has rule and may have stack, from and contact. " +
			`If a pattern has ": " in it, put it in quotes.`,
	}
	waiverShape = &shape{
		[]string{"rule", "stack", "reason", "expires", "quiet", "contact"},
		"Each item of waivers has rule, stack, reason and expires, and may have quiet and contact. " +
			`"*" is every stack, and never is no end.`,
	}
	baselineShape = &shape{
		[]string{"rule", "stack", "reason", "expires", "contact"},
		"Each item of baseline has rule, stack, reason and expires, and may have contact.",
	}
)

func (r *reader) readDocument(node *yaml.Node) {
	faults := r.faults
	doc := r.fields(node, documentShape)
	if cmp.Or(doc["enforce"], doc["waivers"], doc["baseline"]) == nil && r.faults == faults {
		r.fault(node, "the policy has no enforce, waivers or baseline. If the file is not needed, delete it.")
	}
	contact := r.freeTextOf(doc["contact"], "contact")
	r.readEnforce(doc["enforce"], contact)
	for place, item := range r.list(doc["waivers"], "waivers") {
		r.readWaiver(item, place, contact)
	}
	for place, item := range r.list(doc["baseline"], "baseline") {
		r.readBaseline(item, place, contact)
	}
}

func (r *reader) readEnforce(node *yaml.Node, contact string) {
	if node != nil && isNull(node) {
		r.fault(node, "enforce is null. To enforce nothing, write enforce: []")
	}
	start, faults := len(r.items), r.faults
	for _, item := range r.list(node, "enforce") {
		f, parse := fields{"rule": item}, parseListed
		if resolved(item).Kind == yaml.MappingNode {
			f, parse = r.complete(item, enforceShape, "the item of enforce", "rule"), policy.ParseInclusion
		} else if isList(item) {
			r.fault(item, "an item of enforce is a list. %s", enforceShape.hint)
		}
		from, _ := parsed(r, f["from"], "from", policy.ParseDate)
		r.add(policy.Item{Kind: policy.PolicyEnforce, From: from, End: policy.Never()}, item, f, contact, parse)
	}
	list, items := policy.List{Name: "enforce"}, r.items[start:]
	for _, item := range items {
		list.Patterns = append(list.Patterns, item.Pattern)
	}
	if list.OnlyExcludes() && r.faults == faults {
		r.fault(node, "every pattern of enforce starts with !, so it matches no rule. "+
			`An exclusion acts only in its own file. Add a pattern for what to include, such as "*".`)
	}
	for _, doubt := range list.Doubts(policy.InFile, policy.Enforce) {
		r.report(EnforceDoubt, items[doubt.Index].Source.Line, "%s", doubt.Text)
	}
}

// parseListed reads a pattern that is an item of enforce by itself, and so may be an exclusion.
func parseListed(text string) (policy.Pattern, string) {
	pattern, ok := policy.ParsePattern(text)
	switch {
	case ok:
		return pattern, ""
	case strings.Contains(text, " - "):
		return pattern, fmt.Sprintf("is %.80q. %s", text, policy.LineDashesUp)
	default:
		return policy.ParseInclusion(text)
	}
}

func (r *reader) readWaiver(node *yaml.Node, place int, contact string) {
	f := r.complete(node, waiverShape, "the waiver", "rule", "stack", "reason", "expires")
	var quiet bool
	if value := f["quiet"]; value != nil && (resolved(value).Kind != yaml.ScalarNode || value.Load(&quiet) != nil) {
		r.fault(value, "quiet is neither true nor false.")
	}
	end, _ := parsed(r, f["expires"], "expires", policy.ParseEnd)
	reason := r.freeTextOf(f["reason"], "reason")
	waiver := policy.Item{Kind: policy.PolicyWaiver, Reason: reason, End: end, Quiet: quiet, Place: place}
	if quiet && end.Equal(policy.Never()) {
		r.fault(f["quiet"], "quiet %s", policy.QuietForever)
	}
	r.add(waiver, node, f, contact, policy.ParseInclusion)
}

func (r *reader) readBaseline(node *yaml.Node, place int, contact string) {
	f := r.complete(node, baselineShape, "the item of baseline", "rule", "stack", "reason", "expires")
	end, _ := parsed(r, f["expires"], "expires", policy.ParseDate)
	item := policy.Item{Kind: policy.PolicyBaseline, Reason: r.freeTextOf(f["reason"], "reason"), End: end, Place: place}
	r.add(item, node, f, contact, policy.ParseInclusion)
}

// complete returns the fields of an item, and refuses it for each of these keys that it lacks.
func (r *reader) complete(node *yaml.Node, s *shape, name string, required ...string) fields {
	f := r.fields(node, s)
	for _, key := range required {
		if f != nil && f[key] == nil {
			r.fault(node, "%s lacks %s. %s", name, key, s.hint)
		}
	}
	return f
}

// add completes an item with the fields that every list has, and makes one of it for each pattern of its rule.
func (r *reader) add(item policy.Item, node *yaml.Node, f fields, contact string, parse parser[policy.Pattern]) {
	rules := r.notEmpty(f, "rule")
	r.pairs += max(len(rules), 1) * max(len(oneOrMore(f["stack"])), 1)
	if limit := r.LimitOn(0, 0, 0); limit != "" {
		r.stop(node.Line, limit)
	}
	if r.stopped {
		return
	}
	item.Source, item.IsListed = policy.Source{File: r.file, Line: node.Line}, len(rules) > 1
	item.Contact = cmp.Or(r.freeTextOf(f["contact"], "contact"), contact)
	item.Stacks = r.readStacks(f, item.Kind)
	level := Doubt
	if item.Tightens() {
		level = EnforceDoubt
	}
	for _, rule := range rules {
		name, ok := "rule", false
		if rule == node {
			name = "an item of enforce"
		}
		item.Pattern, ok = parsed(r, rule, name, parse)
		if !ok {
			continue
		}
		item.Pattern.Unquoted = isUnquoted(rule)
		if item.Pattern.HasFreeText() {
			r.doubtComment(rule, name, level)
		}
		r.items = append(r.items, new(item))
		if item.Kind == policy.PolicyBaseline && item.Pattern.HasWildcard() {
			r.report(Doubt, rule.Line, wildBaseline, "rule", item.Pattern.Text)
		}
	}
}

const wildBaseline = "the baseline's %s %.80q has a wildcard, " +
	"so it also covers violations that are still to come. Name each one."

func (r *reader) notEmpty(f fields, key string) []*yaml.Node {
	values := oneOrMore(f[key])
	if f[key] != nil && len(values) == 0 {
		r.fault(f[key], "%s is an empty list, so the item would apply to nothing.", key)
	}
	return values
}
